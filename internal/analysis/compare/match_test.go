package compare_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/compare"
	"aievals/internal/analysis/summary"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

func runOf(id string, arms ...string) *summary.Summary {
	s := sweep{id: id, arms: map[string]string{}}
	for _, arm := range arms {
		s.arms[arm] = "P P"
	}
	return s.summary()
}

// pairs maps each candidate arm to "RUN ARM" of its baseline.
func pairs(t *testing.T, m compare.Matching) map[string]string {
	got := map[string]string{}
	for _, c := range gate(t, m, defaultRules).Comparisons {
		got[c.Arm] = string(c.BaselineRunID + " " + c.BaselineArm)
	}
	return got
}

const noBaseline = " "

func TestSelectors(t *testing.T) {
	const (
		cold   = "oneshot:baseline:m1-cold"
		claude = "cli+claude:mine:vertex/sonnet@2025"
		codex  = "cli+codex:baseline:ollama/qwen:7b"
	)
	s := runOf("r", armBaseline, cold, claude, codex)
	for selector, want := range map[compare.Selector][]string{
		"oneshot": {armBaseline, cold}, "cli": {claude, codex}, "codex": {codex}, "cli+claude": {claude}, "mine": {claude},
		"local/m1": {armBaseline}, "m1-cold": {cold}, "m1": {armBaseline, cold}, "ollama/qwen:7b": {codex}, codex: {codex},
		"vertex/sonnet@2025": {claude}, "cli@baseline": {codex}, "vertex/sonnet@2025@mine": {claude},
	} {
		var got []string
		for _, arm := range selected(t, s, selector).Arms {
			got = append(got, arm.Name)
		}
		require.ElementsMatch(t, want, got, selector)
	}
	for _, selector := range []compare.Selector{"typo", "oneshot@mine", "@", "cli@"} {
		_, err := compare.Select(s, selector)
		require.ErrorAs(t, err, new(*input.Error), selector)
		require.ErrorContains(t, err, armBaseline)
	}
}

func TestImpossibleCountsAreRefused(t *testing.T) {
	for _, counts := range []summary.Counts{{Planned: 1, Pass: 2}, {Planned: 1, Pass: 2, Fail: -1}} {
		s := runOf("r", armBaseline)
		s.Arms[0].Cases[1].Counts = counts
		_, err := compare.Select(s, "")
		require.ErrorAs(t, err, new(*input.Error))
		require.ErrorContains(t, err, "case 2 of "+armBaseline)
	}
}

func TestMatch(t *testing.T) {
	const baseline2, mine2, flow, cli = "oneshot:baseline:local/m2", "oneshot:mine:local/m2", "frontend-flow:baseline:local/m1", "cli+claude:baseline:local/m1"
	grid := runOf("r", armBaseline, baseline2, armMine, mine2)
	surfaces := runOf("r", flow, cli, baseline2, "cli+claude:baseline:local/m2")
	for name, c := range map[string]struct {
		baseline, candidate compare.Selection
		want                map[string]string
	}{
		"one with one, whatever their names": {selected(t, runOf("a", flow), ""), selected(t, runOf("b", mine2), ""), map[string]string{mine2: "a " + flow}},
		"by name":                            {selected(t, grid, ""), selected(t, runOf("b", armMine, flow), ""), map[string]string{armMine: "r " + armMine, flow: noBaseline}},
		"variants within each model":         {selected(t, grid, "baseline"), selected(t, grid, "mine"), map[string]string{armMine: "r " + armBaseline, mine2: "r " + baseline2}},
		"models within each variant":         {selected(t, grid, "local/m1"), selected(t, grid, "local/m2"), map[string]string{baseline2: "r " + armBaseline, mine2: "r " + armMine}},
		"a surface takes its agent along":    {selected(t, surfaces, "frontend-flow"), selected(t, surfaces, "cli"), map[string]string{cli: "r " + flow, "cli+claude:baseline:local/m2": noBaseline}},
		"one of two is replaced":             {selected(t, runOf("a", armBaseline, baseline2), ""), selected(t, runOf("b", armBaseline, mine2), ""), map[string]string{armBaseline: "a " + armBaseline, mine2: "a " + baseline2}},
		"the same name wins over others":     {selected(t, grid, ""), selected(t, runOf("b", armMine), "mine"), map[string]string{armMine: "r " + armMine}},
	} {
		t.Run(name, func(t *testing.T) {
			m, err := compare.Match(c.baseline, c.candidate)
			require.NoError(t, err)
			require.Equal(t, c.want, pairs(t, m))
		})
	}

	_, err := compare.Match(selected(t, grid, ""), selected(t, grid, "mine"))
	require.ErrorAs(t, err, new(*input.Error))
	require.ErrorContains(t, err, "with itself")
	_, err = compare.Match(selected(t, grid, ""), selected(t, runOf("b", "oneshot:third:local/m1"), "third"))
	require.ErrorAs(t, err, new(*input.Error))
	require.ErrorContains(t, err, "any of")

	result := gate(t, matched(t, grid, runOf("b", flow)), defaultRules)
	require.Equal(t, compare.ExitNoVerdict, result.ExitCode)
	require.Contains(t, result.Reasons[0], "share no arm")
}

func TestASweepIsComparedAlongOneAxis(t *testing.T) {
	const baseline2, mine2, claude, codex = "oneshot:baseline:local/m2", "oneshot:mine:local/m2", "cli+claude:baseline:local/m1", "cli+codex:baseline:local/m1"
	models := []string{"local/m2", "local/m1"}
	for _, c := range []struct {
		run  *summary.Summary
		axes compare.Axes
		want map[string]string
	}{
		{runOf("r", armBaseline, baseline2, armMine, mine2), compare.Axes{Variants: []string{"mine", "baseline"}, Models: models}, map[string]string{armBaseline: "r " + armMine, baseline2: "r " + mine2}},
		{runOf("r", armMine, mine2), compare.Axes{Variants: []string{"mine", "mine"}, Models: models}, map[string]string{armMine: "r " + mine2}},
		{runOf("r", claude, codex), compare.Axes{Agents: []string{"codex", "claude"}}, map[string]string{claude: "r " + codex}},
		{runOf("r", armBaseline, claude), compare.Axes{Surfaces: []string{"oneshot", "cli"}}, map[string]string{claude: "r " + armBaseline}},
	} {
		m, err := compare.AgainstFirst(c.run, c.axes)
		require.NoError(t, err)
		require.Equal(t, c.want, pairs(t, m))
	}

	apart := sweep{id: "r", arms: map[string]string{armBaseline: "P -", claude: "- P"}}.summary()
	for _, axes := range []compare.Axes{{}, {Surfaces: []string{"oneshot", "cli"}}, {Variants: []string{"baseline", "absent"}}, {Variants: []string{"absent", "baseline"}}} {
		_, err := compare.AgainstFirst(apart, axes)
		require.ErrorAs(t, err, new(*input.Error))
	}
}

func newestFirst(snapshots ...*summary.Summary) compare.FindSnapshot {
	return func(holds func(run.Arm) bool, _ []string) *summary.Summary {
		for _, snapshot := range snapshots {
			if slices.ContainsFunc(snapshot.Arms, func(arm summary.Arm) bool { return holds(arm.Arm) }) {
				return snapshot
			}
		}
		return nil
	}
}

func TestHistoryIsSearchedArmByArm(t *testing.T) {
	const second, third = "oneshot:baseline:local/m2", "oneshot:baseline:local/m3"
	// The old snapshot's first arm has a case that is gone, but the new snapshot has replaced that arm.
	old := sweep{id: "old", arms: map[string]string{armBaseline: "P P P", second: "P P"}}
	history := newestFirst(runOf("new", armBaseline), old.summary())

	m, err := compare.MatchHistory(history, "", selected(t, runOf("r", armBaseline, second, third), ""))
	require.NoError(t, err)
	require.Equal(t, map[string]string{armBaseline: "new " + armBaseline, second: "old " + second, third: noBaseline}, pairs(t, m))
	require.Equal(t, compare.ExitPassed, gate(t, m, defaultRules).ExitCode)

	m, err = compare.MatchHistory(history, "baseline", selected(t, runOf("r", armMine), ""))
	require.NoError(t, err)
	require.Equal(t, map[string]string{armMine: "new " + armBaseline}, pairs(t, m))

	m, err = compare.MatchHistory(history, "", selected(t, runOf("r", second), "local/m2"))
	require.NoError(t, err)
	require.Equal(t, map[string]string{second: "old " + second}, pairs(t, m))
}

func TestAnEmptyHistoryLeavesTheMark(t *testing.T) {
	rules := defaultRules
	rules.NoRegression, rules.RequireImprovement = true, true
	for exit, cases := range []string{"P P", "P F"} {
		m, err := compare.MatchHistory(newestFirst(), "", selected(t, after(cases).summary(), ""))
		require.NoError(t, err)
		require.Equal(t, exit, gate(t, m, rules).ExitCode)
	}
}

func TestAChangedModelIsHeldToTheArmThatItReplaces(t *testing.T) {
	const m2, m3, cli = "oneshot:baseline:local/m2", "oneshot:baseline:local/m3", "cli+claude:baseline:local/m1"
	for name, c := range map[string]struct {
		history   []*summary.Summary
		candidate []string
		baseline  string
		exit      int
	}{
		"the only arm":                    {[]*summary.Summary{runOf("new", armBaseline), runOf("old", m3)}, []string{m2}, "new " + armBaseline, 0},
		"the only one on its surface":     {[]*summary.Summary{runOf("new", armBaseline, cli)}, []string{m2, cli}, "new " + armBaseline, 0},
		"none stands out":                 {[]*summary.Summary{runOf("new", armBaseline, m3)}, []string{m2}, noBaseline, 3},
		"history has other surfaces only": {[]*summary.Summary{runOf("new", cli)}, []string{m2}, noBaseline, 3},
		"one of two is replaced":          {[]*summary.Summary{runOf("new", armBaseline, m3)}, []string{armBaseline, m2}, "new " + m3, 0},
		"it is merely added":              {[]*summary.Summary{runOf("new", armBaseline)}, []string{armBaseline, m2}, noBaseline, 0},
	} {
		m, err := compare.MatchHistory(newestFirst(c.history...), "", selected(t, runOf("r", c.candidate...), ""))
		require.NoError(t, err)
		require.Equal(t, c.baseline, pairs(t, m)[m2], name)
		require.Equal(t, c.exit, gate(t, m, defaultRules).ExitCode, name)
	}

	for _, arms := range []map[string]string{{m2: "FF PP"}, {armBaseline: "PP PP", m2: "FF PP"}} {
		candidate := sweep{id: "r", critical: []string{"1"}, arms: arms}.summary()
		m, err := compare.MatchHistory(newestFirst(before("PPP PPP", "1").summary()), "", selected(t, candidate, ""))
		require.NoError(t, err)
		require.Equal(t, compare.ExitCriticalBroken, gate(t, m, defaultRules).ExitCode)
	}
}

func TestAnArmThatVanishedIsNamed(t *testing.T) {
	result := gate(t, matched(t, runOf("a", armBaseline, armMine), runOf("b", armBaseline)), defaultRules)
	require.Equal(t, []string{armMine}, result.ArmsNotRun)
}
