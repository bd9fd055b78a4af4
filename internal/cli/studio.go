package cli

import (
	"fmt"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"aievals/internal/analysis/summary"
	"aievals/internal/fleet/bus"
	"aievals/internal/project/config"
	"aievals/internal/project/input"
	"aievals/internal/studio"
)

func init() { register(newStudioCommand) }

const (
	// The token has no flag, since a command line is visible to every user of the machine.
	studioTokenVariable = "AI_EVALS_STUDIO_TOKEN"
	shortestStudioToken = 16
)

type studioFlags struct {
	listen, nats string
	hosts        []string
	budget       budgetValue
	rules        ruleFlags
	// maxUnscored is a percentage.
	maxUnscored float64
}

func newStudioCommand(s *session) *cobra.Command {
	var f studioFlags
	cmd := &cobra.Command{
		Use:   "studio",
		Short: "Start, watch, read and compare runs in a browser",
		Long: `Start, watch, read and compare runs in a browser.

Whoever reaches the studio can spend your keys, so any address but loopback needs a token in ` + studioTokenVariable + `.
Stopping it cancels the runs that it is doing itself, and keeps what they have finished. Runs on a fleet go on.`,
		Example: `  ai-evals studio
  ai-evals studio --listen 127.0.0.1:9000 --nats nats://fleet:4222`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.serve(s, cmd) },
	}
	cmd.Flags().StringVar(&f.listen, "listen", "127.0.0.1:7171", "serve at `ADDR`, which is HOST:PORT; port 0 takes a free one")
	cmd.Flags().StringSliceVar(&f.hosts, "allow-host", nil, "also answer under this host `NAME`, as behind a proxy; it needs a token")
	cmd.Flags().StringVar(&f.nats, "nats", "", "start runs on the fleet at this NATS `URL`, and list its runs")
	cmd.Flags().Var(&f.budget, "budget", "cap each run at `USD`, unless its form gives another budget")
	percentVar(cmd.Flags(), &f.maxUnscored, "max-unscored", 100*summary.DefaultMaxUnscored, "give no verdict and keep no snapshot when over `PERCENT` of an arm's attempts have no score")
	f.rules.addMarks(cmd.Flags())
	config.AddFlags(cmd.Flags(), config.Works, config.RunsCode)
	return cmd
}

func (f *studioFlags) options(s *session) (studio.Options, error) {
	options := studio.Options{
		Open: s.project,
		NATS: f.nats, Token: strings.TrimSpace(os.Getenv(studioTokenVariable)), Hosts: f.hosts, Program: "ai-evals",
		Rules: f.rules.asFractions(s, f.maxUnscored),
	}
	if f.budget > 0 {
		options.Budget = f.budget.String()
	}
	host, _, err := net.SplitHostPort(f.listen)
	switch {
	case err != nil:
		return options, input.Errorf("--listen %s: expected HOST:PORT, such as 127.0.0.1:7171", f.listen)
	case slices.ContainsFunc(f.hosts, func(name string) bool { return name == "" || strings.ContainsAny(name, ":/*") }):
		return options, input.Errorf("--allow-host %s: expected host names, without a scheme, a port or a wildcard", strings.Join(f.hosts, ","))
	case options.Token == "" && (!studio.IsLoopback(host) || len(f.hosts) > 0):
		return options, input.Errorf("whoever reaches the studio can spend your keys, so beyond loopback it needs a token: set %s, for example to the output of `openssl rand -hex 24`", studioTokenVariable)
	case options.Token != "" && len(options.Token) < shortestStudioToken:
		return options, input.Errorf("%s: expected at least %d characters", studioTokenVariable, shortestStudioToken)
	}
	if host != "" {
		options.Hosts = append(options.Hosts, host)
	}
	if s.dir != "." {
		options.Program += " -C " + ShellWord(s.dir)
	}
	if f.nats != "" {
		options.FleetFlags = strings.Join(append([]string{" --nats", ShellWord(bus.WithoutCredentials(f.nats))}, s.connectionWords()...), " ")
	}
	given := func(name string) string {
		if flag := s.flags.Lookup(name); flag.Changed {
			return " --" + name + " " + ShellWord(flag.Value.String())
		}
		return ""
	}
	options.CompareFlags = given("max-unscored") + given("pass-mark") + given("case-mark") + given("margin")
	options.ResumeFlags = options.FleetFlags + s.settingWords(false) + given("max-unscored")
	// A resume keeps the run's own engine, and refuses the flag.
	options.RunFlags = options.ResumeFlags + s.settingWords(true)
	return options, nil
}

func (f *studioFlags) serve(s *session, cmd *cobra.Command) error {
	options, err := f.options(s)
	if err != nil {
		return err
	}
	server, err := studio.New(options)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", f.listen)
	if err != nil {
		return input.Errorf("--listen %s: %v", f.listen, err)
	}
	defer listener.Close()
	bound := listener.Addr().(*net.TCPAddr)
	url := "http://" + bound.String()
	if bound.IP.IsUnspecified() {
		url = "http://localhost:" + strconv.Itoa(bound.Port)
	}
	if s.json {
		err = s.printJSON(map[string]string{"url": url})
	} else {
		_, err = fmt.Fprintln(s.stdout, url)
	}
	if err != nil {
		return err
	}
	if !bound.IP.IsLoopback() {
		s.notef("the studio speaks plain HTTP: on a network that you do not trust, put a TLS proxy in front of it")
	}
	s.notef("the studio is open at %s; Ctrl-C stops it", url)
	return server.Serve(cmd.Context(), listener)
}
