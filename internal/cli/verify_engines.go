package cli

import (
	"context"
	"fmt"
	"strings"

	"aievals/internal/eval/verify"
	"aievals/internal/project/config"
	"aievals/internal/sweep"
	"aievals/internal/terminal"
)

func (s *session) compareEngines(ctx context.Context, project *sweep.Runner, selection config.Selection, against string) error {
	c, err := verify.CompareEngines(ctx, project.Project, selection, against)
	if err != nil {
		return err
	}
	if s.json {
		err = s.printJSON(c)
	} else {
		_, err = fmt.Fprint(s.stdout, terminal.Safe(describeComparison(c)))
	}
	switch {
	case err != nil:
		return err
	case c.Vectors.Disagreed+c.Answers.Disagreed > 0:
		return exitStatus(exitFailed)
	case c.Vectors.Errors+c.Answers.Errors > 0:
		return exitStatus(exitNoVerdict)
	default:
		return nil
	}
}

func describeComparison(c *verify.EngineComparison) string {
	var text strings.Builder
	for _, d := range c.Differences {
		fmt.Fprintf(&text, "%s: %s %s\n", d.Verdict, d.Kind, d.Name)
		if d.Note != "" {
			fmt.Fprintf(&text, "  %s\n", d.Note)
		}
		fmt.Fprintf(&text, "  %s: %s\n  %s: %s\n\n", c.Engine, terminal.Line(d.Engine, 400), c.Against, terminal.Line(d.Against, 400))
	}
	fmt.Fprintf(&text, "%s against %s, on Windmill %s\n", c.Engine, c.Against, c.ServerVersion)
	tally := func(what string, t verify.Tally) {
		fmt.Fprintf(&text, "%s: %d agree, %d disagree, %d known to differ, %d unsupported, %d errors, %d not executed\n",
			terminal.Count(t.Total, what), t.Agreed, t.Disagreed, t.Known, t.Unsupported, t.Errors, t.NotExecuted)
	}
	tally("vector", c.Vectors)
	tally("answer", c.Answers)
	return text.String()
}
