package cli

import (
	"fmt"
	"log/slog"

	"github.com/spf13/pflag"

	"aievals/internal/project/input"
	"aievals/internal/sweep"
)

// serviceFlags are those of the long-lived roles, whose log is their only output.
type serviceFlags struct {
	logFormat, logLevel string
}

func (f *serviceFlags) add(flags *pflag.FlagSet, listen *string) {
	flags.StringVar(listen, "listen", "", "serve health checks and metrics over HTTP at `ADDR`, such as :8080")
	flags.StringVar(&f.logFormat, "log-format", "text", "write the log in this `FORMAT`: text or json")
	flags.StringVar(&f.logLevel, "log-level", "info", "log from this `LEVEL` up: debug, info, warn or error")
}

// serve runs a role. With a JSON log, whatever else it has to say goes there too, so that every line can be parsed.
func (f *serviceFlags) serve(s *session, natsURL string, role func(*sweep.Runner) error) error {
	var level slog.Level
	if err := level.UnmarshalText([]byte(f.logLevel)); err != nil {
		return input.Errorf("--log-level %s: expected debug, info, warn or error", f.logLevel)
	}
	log := s.logger(level)
	if f.logFormat == "json" {
		log = slog.New(slog.NewJSONHandler(s.stderr, &slog.HandlerOptions{Level: level}))
	} else if f.logFormat != "text" {
		return input.Errorf("--log-format %s: expected text or json", f.logFormat)
	}

	project, err := s.project()
	if natsURL == "" {
		err = errNoNATS
	}
	if err == nil {
		project.Log = log
		project.Notef = func(format string, args ...any) { log.Info(fmt.Sprintf(format, args...)) }
		err = role(project)
	}
	if err == nil || f.logFormat == "text" {
		return err
	}
	log.Error("stopped", "error", err)
	return exitStatus(exitCodeOf(err))
}
