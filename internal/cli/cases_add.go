package cli

import (
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"aievals/internal/analysis"
	"aievals/internal/eval"
	"aievals/internal/project"
	"aievals/internal/project/chatlog"
	"aievals/internal/project/input"
	"aievals/internal/project/input/document"
	"aievals/internal/run"
)

type addCaseFlags struct {
	from, attempt string
	line          int
	checks        []string
}

func newCasesAddCommand(s *session) *cobra.Command {
	var f addCaseFlags
	cmd := &cobra.Command{
		Use:   "add ID --from LOG",
		Short: "Make a case of a logged conversation, with its bad reply as a wrong answer",
		Example: `  ai-evals cases add gift-card --from chat.json --check 'icontains: no cash'
  ai-evals cases add gift-card --from latest --attempt 3fa9c1`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return f.add(s, args[0]) },
	}
	cmd.Flags().StringVar(&f.from, "from", "", "the `LOG`: a file of OpenAI's or Anthropic's messages, or a run")
	cmd.Flags().IntVar(&f.line, "line", 0, "in a file with a conversation on each line, take line `N`")
	cmd.Flags().StringVar(&f.attempt, "attempt", "", "in a run, take this `ATTEMPT`: its id, the start of that, or its case")
	cmd.Flags().StringArrayVar(&f.checks, "check", nil, "give the case this `CHECK`, written as in a case file")
	return cmd
}

func (f *addCaseFlags) add(s *session, id string) error {
	var checks []*document.Value
	for _, written := range f.checks {
		check, err := document.Parse([]byte(written))
		if err != nil || len(check.Fields()) == 0 {
			return input.Errorf("--check %s: expected a check such as 'contains: 30 days'", input.Quote(written))
		}
		checks = append(checks, check)
	}
	p, err := s.project()
	if err != nil {
		return err
	}
	log, err := f.read(p.Project)
	if err != nil {
		return err
	}
	files, err := log.Case(id, checks, len(p.Settings.Targets) > 0)
	if err != nil {
		return &input.Error{File: f.from, Line: f.line, Message: err.Error()}
	}
	folder, written, err := p.AddCase(id, files)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(log.Messages, func(m run.Message) bool { return m.Role == run.RoleSystem }) {
		s.notef("The case keeps the log's system message. If that is the prompt under test, delete it there.")
	}
	if len(checks) == 0 {
		s.notef("No check catches the logged reply yet: add one to %s/case.yaml.", folder)
	}
	s.notef("To prove that the reply fails: ai-evals verify --case %s", id)
	if s.json {
		return s.printJSON(map[string]any{"case_id": id, "source": folder, "written": written})
	}
	_, err = fmt.Fprintln(s.stdout, folder)
	return err
}

func (f *addCaseFlags) read(p *project.Project) (*chatlog.Log, error) {
	if f.from == "" || f.line < 0 {
		return nil, input.Errorf("expected --from with a log's file or a run, and any --line from 1 on")
	}
	if info, err := os.Stat(p.Path(f.from)); err == nil && !info.IsDir() && f.attempt == "" {
		return chatlog.Read(p.Path(f.from), f.line)
	}
	stored, err := analysis.FindRun(p, f.from)
	if err != nil {
		return nil, input.Errorf("--from %s: it is no log's file, and %v", f.from, err)
	}
	index, err := stored.Index()
	if err != nil {
		return nil, err
	}
	defer index.Close()
	filter := attemptsNamed(stored.Manifest, []string{f.attempt})
	filter.Outcomes = []run.Outcome{run.OutcomePass, run.OutcomeFail}
	attempts, total, err := index.Page(filter, 0, 1)
	if err != nil {
		return nil, err
	} else if total != 1 {
		return nil, input.Errorf("%d scored attempts fit: name one with --attempt; `ai-evals show %s` lists them", total, f.from)
	}
	g, err := index.Generation(attempts[0])
	if err != nil {
		return nil, err
	}
	packed, err := stored.Bundle()
	if err != nil {
		return nil, err
	}
	bundle, err := eval.Unpack(packed)
	if err != nil {
		return nil, err
	}
	c := bundle.Case(attempts[0].CaseID)
	log, err := chatlog.OfAttempt(c.Dialogue(g), c.Tools, g.Files)
	if err != nil {
		return nil, input.Errorf("%v", err)
	}
	return log, nil
}
