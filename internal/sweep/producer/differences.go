package producer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"aievals/internal/run"
)

// Differences names the parts in which two plans would measure different things. When a plan was made, at which
// commit, and the cases that it does not select are no difference.
func Differences(a, b *run.Manifest) (names []string) {
	for _, part := range []struct {
		name string
		of   func(*run.Manifest) any
	}{
		{"cases", func(m *run.Manifest) any { return m.Cases }},
		{"variants, models or prices", func(m *run.Manifest) any { return withoutGuidance(m.Arms) }},
		{"--rounds", func(m *run.Manifest) any { return m.Arms[0].Rounds }},
		{"--repeat", func(m *run.Manifest) any { return m.Repeat }},
		{"scheduler", func(m *run.Manifest) any { return m.Scheduler }},
		{"--reuse", func(m *run.Manifest) any { return m.Provenance.ReuseOf }},
		{"baseline, --max-unscored, --detect or --margin", func(m *run.Manifest) any { return m.UntilDecided }},
		{"--official", func(m *run.Manifest) any { return m.Official }},
		{"--budget", func(m *run.Manifest) any { return m.BudgetUSD }},
		{"judge", func(m *run.Manifest) any { return m.Judge }},
		{"limits", func(m *run.Manifest) any { return m.Limits }},
		{"scoring version", func(m *run.Manifest) any { return m.Provenance.ScoringVersion }},
		{"engine", func(m *run.Manifest) any { return m.Provenance.Engine }},
		{"languages or packages", func(m *run.Manifest) any { return m.Provenance.Offer }},
		{"production prompts, skills, agents or targets", func(m *run.Manifest) any { return fmt.Sprint(m.Provenance.Sources) }},
	} {
		// As JSON, because one of the two has been stored as that. All of a manifest encodes.
		ours, _ := json.Marshal(part.of(a))
		theirs, _ := json.Marshal(part.of(b))
		if !bytes.Equal(ours, theirs) {
			names = append(names, part.name)
		}
	}
	if len(names) == 0 && a.Bundle != b.Bundle {
		names = append(names, "files")
	}
	return names
}

// withoutGuidance leaves out what older runs lack. The prompts' hashes cover it.
func withoutGuidance(arms []run.PlannedArm) []run.PlannedArm {
	arms = slices.Clone(arms)
	for i := range arms {
		arms[i].Guidance = nil
	}
	return arms
}
