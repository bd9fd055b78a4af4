package command

import (
	"slices"

	"github.com/spf13/pflag"

	"aievals/internal/app"
	"aievals/internal/input"
)

// workFlags override the settings of whatever does the work.
type workFlags struct {
	flags       *pflag.FlagSet
	concurrency int
	sandbox     string
}

func (f *workFlags) add(flags *pflag.FlagSet) {
	flags.IntVar(&f.concurrency, "concurrency", 0, "work on `N` attempts at once for each provider (default 8)")
	f.addSandbox(flags)
}

func (f *workFlags) addSandbox(flags *pflag.FlagSet) {
	f.flags = flags
	flags.StringVar(&f.sandbox, "sandbox", "", "confine generated code by `MODE`: auto, bubblewrap, landlock or none (default auto)")
}

// project opens the project with the flags laid over its settings.
func (f *workFlags) project(s *session) (*app.Project, error) {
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
	if f.flags.Changed("sandbox") {
		if !slices.Contains([]string{"auto", "bubblewrap", "landlock", "none"}, f.sandbox) {
			return nil, input.Errorf("--sandbox %s: expected auto, bubblewrap, landlock or none", f.sandbox)
		}
		project.Settings.Sandbox = f.sandbox
	}
	return project, nil
}
