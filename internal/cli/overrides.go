package cli

import (
	"slices"

	"github.com/spf13/pflag"

	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/sweep"
)

var sandboxModes = []string{"auto", "bubblewrap", "landlock", "none"}

// workFlags override the settings of whatever does the work.
type workFlags struct {
	flags       *pflag.FlagSet
	concurrency int
	sandbox     string
	engine      string
}

func (f *workFlags) add(flags *pflag.FlagSet) {
	flags.IntVar(&f.concurrency, "concurrency", 0, "work on `N` attempts at once for each provider (default 8)")
	f.addSandbox(flags)
}

// addEngine may be called twice: both planning a run and working on one take the flag.
func (f *workFlags) addEngine(flags *pflag.FlagSet) {
	if f.flags = flags; flags.Lookup("engine") == nil {
		flags.StringVar(&f.engine, "engine", "", "run artifacts on this `ENGINE`: embedded, or windmill for the server in the settings (default embedded)")
	}
}

func (f *workFlags) addSandbox(flags *pflag.FlagSet) {
	f.addEngine(flags)
	flags.StringVar(&f.sandbox, "sandbox", "", "confine generated code by `MODE`: auto, bubblewrap, landlock or none (default auto)")
}

// project opens the project with the flags laid over its settings.
func (f *workFlags) project(s *session) (*sweep.Runner, error) {
	project, err := s.project()
	if err != nil || f.flags == nil {
		return project, err
	}
	if f.flags.Changed("concurrency") {
		if f.concurrency < 1 || f.concurrency > 100_000 {
			return nil, input.Errorf("--concurrency %d: expected 1 to 100000", f.concurrency)
		}
		project.Settings.Concurrency = f.concurrency
	}
	if f.flags.Changed("engine") {
		if !slices.Contains(run.Engines(), f.engine) {
			return nil, input.Errorf("--engine %s: expected embedded or windmill", f.engine)
		}
		project.Settings.Engine = f.engine
	}
	if f.flags.Changed("sandbox") {
		if !slices.Contains(sandboxModes, f.sandbox) {
			return nil, input.Errorf("--sandbox %s: expected auto, bubblewrap, landlock or none", f.sandbox)
		}
		project.Settings.Sandbox = f.sandbox
	}
	return project, nil
}
