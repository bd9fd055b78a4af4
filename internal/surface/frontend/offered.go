package frontend

import (
	"context"
	"strings"

	"aievals/internal/check"
	"aievals/internal/run"
)

// requireTools refuses checks that demand a tool which this chat lacks, since every model would fail them alike. A
// chat's tools change their definitions as it goes, but not their names.
func (s Surface) requireTools(ctx context.Context, t toolbox, checks []check.Spec) error {
	tools, err := t.Tools(ctx)
	if err != nil {
		return err
	}
	names := make([]string, len(tools))
	for i, tool := range tools {
		names[i] = tool.Name
	}
	if missing := check.MissingTools(checks, s.Name, names); len(missing) > 0 {
		return run.Faultf(run.ClassUnsupported, "the case's checks demand %s, but this version of Windmill's chat lacks that: "+
			"correct the check, or set windmill_source to a later checkout. It offers %s", strings.Join(missing, ", "), strings.Join(names, ", "))
	}
	return nil
}
