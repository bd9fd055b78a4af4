package compare_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/compare"
	"aievals/internal/analysis/summary"
	"aievals/internal/run"
)

const (
	armBaseline = "oneshot:baseline:local/m1"
	armMine     = "oneshot:mine:local/m1"
)

var defaultRules = compare.DefaultRules()

// sweep describes a run for summary.Fold.
type sweep struct {
	id string
	// arms maps an arm's name to its cases, which are named 1, 2, 3… and separated by spaces. Each has a letter per
	// repeat: P passes, F fails, E meets a provider's outage, J a judge's. The case "-" is not selected.
	arms     map[string]string
	critical []string
	// change, if set, has the last word on the plan.
	change func(*run.Manifest)
}

func armNamed(name string) run.PlannedArm {
	parts := strings.SplitN(name, ":", 3)
	surface, agent, _ := strings.Cut(parts[0], "+")
	model := run.Model{Name: parts[2], Provider: "local", ID: "m1"}
	if provider, id, found := strings.Cut(parts[2], "/"); found {
		model.Provider, model.ID = provider, id
	}
	return run.PlannedArm{Arm: run.NewArm(run.Surface(surface), agent, parts[1], model), Settings: model, PromptHash: parts[1]}
}

func (s sweep) summary() *summary.Summary {
	m := &run.Manifest{RunID: s.id, ProjectCases: map[string]string{}}
	var attempts []run.Attempt
	for name, cases := range s.arms {
		arm := armNamed(name)
		for i, outcomes := range strings.Fields(cases) {
			id := strconv.Itoa(i + 1)
			if _, listed := m.ProjectCases[id]; !listed {
				m.ProjectCases[id] = "hash"
				m.Cases = append(m.Cases, run.PlannedCase{ID: id, Hash: "hash", Critical: slices.Contains(s.critical, id)})
			}
			if outcomes == "-" {
				continue
			}
			arm.CaseIDs, m.Repeat = append(arm.CaseIDs, id), len(outcomes)
			for repetition, outcome := range outcomes {
				attempt := run.Attempt{CaseID: id, Arm: arm.Arm, Repetition: repetition + 1, Score: scoreOf(outcome)}
				attempt.CostUSD, attempt.LatencyMS = new(float64(i+1)), new(float64(100*(i+1)))
				attempts = append(attempts, attempt)
			}
		}
		m.Arms = append(m.Arms, arm)
	}
	slices.SortFunc(m.Arms, func(a, b run.PlannedArm) int { return strings.Compare(a.Name, b.Name) })
	if s.change != nil {
		s.change(m)
	}
	return summary.Fold(m, run.StateComplete, attempts)
}

func scoreOf(letter rune) run.Score {
	switch letter {
	case 'P':
		return run.Score{Outcome: run.OutcomePass, DeterministicPass: new(true)}
	case 'F':
		return run.Score{Outcome: run.OutcomeFail, DeterministicPass: new(false), Checks: []run.Check{{Name: "contains", Layer: run.LayerTask}}}
	case 'J':
		return run.Score{Outcome: run.OutcomeError, Class: run.ClassJudge, DeterministicPass: new(true)}
	default:
		return run.Score{Outcome: run.OutcomeError, Class: run.ClassProvider}
	}
}

// before and after are runs of one arm each.
func before(cases string, critical ...string) sweep {
	return sweep{id: "before", arms: map[string]string{armBaseline: cases}, critical: critical}
}

func after(cases string, critical ...string) sweep {
	return sweep{id: "after", arms: map[string]string{armMine: cases}, critical: critical}
}

func (s sweep) with(change func(*run.Manifest)) sweep {
	s.change = change
	return s
}

func judged(m *run.Manifest) {
	m.Provenance.JudgeModel = "local/judge"
	for i := range m.Cases {
		m.Cases[i].Judged = true
	}
}

func judgedBy(id string, mark int) func(*run.Manifest) {
	return func(m *run.Manifest) {
		judged(m)
		m.Judge = &run.Model{Provider: "local", ID: id, PassMark: mark}
	}
}

func edit(id string) func(*run.Manifest) {
	return func(m *run.Manifest) {
		m.ProjectCases[id] = "edited"
		m.Cases[slices.IndexFunc(m.Cases, func(c run.PlannedCase) bool { return c.ID == id })].Hash = "edited"
	}
}

// labelled gives the cases test hashes, and lets label change each one's labels. A case whose labels differ from the
// plain ones gets another hash, as it would in a project.
func labelled(label func(number int, c *run.PlannedCase)) func(*run.Manifest) {
	return func(m *run.Manifest) {
		for i := range m.Cases {
			c := &m.Cases[i]
			number, _ := strconv.Atoi(c.ID)
			label(number, c)
			c.TestHash, c.Hash = "test", fmt.Sprint(c.Critical, c.KnownFailure, c.Category, c.Difficulty, c.Tags)
			m.ProjectCases[c.ID] = c.Hash
			if !slices.Contains(m.Arms[0].CaseIDs, c.ID) {
				m.SelectedTags, m.Unselected = []string{"smoke"}, append(m.Unselected, *c)
			}
		}
	}
}

// firstIn puts the first n cases in a category, and deals the others out to nine more.
func firstIn(n int, category string) func(*run.Manifest) {
	return labelled(func(number int, c *run.PlannedCase) {
		if c.Category = fmt.Sprint("other-", number%9); number <= n {
			c.Category = category
		}
	})
}

// first labels case 1 alone.
func first(labels run.PlannedCase) func(*run.Manifest) {
	return labelled(func(number int, c *run.PlannedCase) {
		if number == 1 {
			c.Tags, c.KnownFailure, c.Difficulty = labels.Tags, labels.KnownFailure, labels.Difficulty
		}
	})
}

func comparison(t testing.TB, m compare.Matching) *compare.Result {
	result, err := compare.Compare(m, defaultRules)
	require.NoError(t, err)
	return result
}

func times(n int, outcomes string) string {
	return strings.Repeat(outcomes+" ", n)
}

func selected(t testing.TB, s *summary.Summary, selector compare.Selector) compare.Selection {
	selection, err := compare.Select(s, selector)
	require.NoError(t, err)
	return selection
}

func matched(t testing.TB, baseline, candidate *summary.Summary) compare.Matching {
	m, err := compare.Match(selected(t, baseline, ""), selected(t, candidate, ""))
	require.NoError(t, err)
	return m
}

func gate(t testing.TB, m compare.Matching, rules compare.Rules) *compare.Result {
	result, err := compare.Gate(m, rules)
	require.NoError(t, err)
	return result
}
