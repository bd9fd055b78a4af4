package summary

import (
	"slices"

	"aievals/internal/analysis/stats"
	"aievals/internal/run"
)

// PassRate is the mean of the cases' rates, with its interval. Both are nil if no case has one.
func PassRate(cases []Case) (*float64, *stats.Interval) {
	var rates stats.Series
	for i := range cases {
		if rate, known := cases[i].Rate(); known {
			rates.Add(rate)
		}
	}
	mean := rates.Mean()
	if mean == nil {
		return nil, nil
	}
	return mean, new(stats.Wilson(*mean, rates.Count()))
}

func (a *Arm) foldPassRates() {
	a.Metrics.PassRate, a.Metrics.PassRateCI95 = PassRate(a.Cases)
	a.ByCategory = groupsOf(a.Cases, func(c *Case) []string { return ifNamed(c.Category) })
	a.ByTag = groupsOf(a.Cases, func(c *Case) []string { return c.Tags })
	a.Metrics.CategoryPassRate = passRates(a.ByCategory)
	a.Metrics.DifficultyPassRate = passRates(groupsOf(a.Cases, func(c *Case) []string { return ifNamed(c.Difficulty) }))
}

// foldReliability gives pass@k up to evenRepeats. Beyond that, most cases of a run that stops early would be missing.
func (a *Arm) foldReliability(repeat, evenRepeats int, cases []repeats) {
	anyPass, allPass := make([]stats.Series, repeat), make([]stats.Series, repeat)
	var runs, flaky, consistency stats.Series
	mostScored := 0
	for i := range a.Cases {
		runs.Add(float64(a.Cases[i].Scored()))
		c := a.Cases[i].Sampled()
		some, every := c.Tally().PassK()
		if c.Scored() == 0 {
			continue
		}
		// A case with fewer than k scores counts with those that it has. Leaving out one that always fails would lift
		// pass^k over the pass rate.
		for k := range repeat {
			anyPass[k].Add(some[min(k, c.Scored()-1)])
			allPass[k].Add(every[min(k, c.Scored()-1)])
		}
		mostScored = max(mostScored, c.Scored())
		if c.Scored() < 2 {
			continue
		}
		flaky.AddBool(c.Flaky())
		consistency.Add(float64(onCommonestPath(cases[i])) / float64(c.Scored()))
	}
	m := &a.Metrics
	m.RunsPerCase, m.FlakeRate = runs.Mean(), flaky.Mean()
	// Without tools every path is the same empty one, and a perfect figure would mean nothing.
	if m.ToolCallsMean != nil && *m.ToolCallsMean > 0 {
		m.PathConsistency = consistency.Mean()
	}
	m.PassAnyK, m.PassAllK = make(map[int]*float64, repeat), make(map[int]*float64, repeat)
	for k := range repeat {
		m.PassAnyK[k+1], m.PassAllK[k+1] = nil, nil
		if k < min(mostScored, evenRepeats) {
			// Rounding alone could put a figure on the wrong side of the pass rate.
			m.PassAnyK[k+1], m.PassAllK[k+1] = new(max(*anyPass[k].Mean(), *m.PassRate)), new(min(*allPass[k].Mean(), *m.PassRate))
		}
	}
}

// onCommonestPath counts the scored attempts that share the commonest sequence of tools.
func onCommonestPath(attempts repeats) int {
	counts, most := map[uint64]int{}, 0
	for attempt := range scored(attempts) {
		counts[attempt.path]++
		most = max(most, counts[attempt.path])
	}
	return most
}

// stagesByCase looks across arms, so that an arm whose attempts all ended early is still held to the case's stages.
func stagesByCase(m *run.Manifest, records [][]repeats) map[string][len(stages)]bool {
	byCase := map[string][len(stages)]bool{}
	for i, arm := range m.Arms {
		for j, id := range arm.CaseIDs {
			has := byCase[id]
			for _, attempt := range records[i][j] {
				for stage, listed := range attempt.kind().stageListed {
					has[stage] = has[stage] || listed
				}
			}
			byCase[id] = has
		}
	}
	return byCase
}

// foldLayers gives the rates of layers 1 and 2. They count attempts whose judging failed: only attempts that passed
// these layers reach the judge, so leaving them out would let its outage lower the rates.
func (a *Arm) foldLayers(stagesOf map[string][len(stages)]bool, cases []repeats) {
	m := &a.Metrics
	rate := func(value func(kind) float64, has func(caseID string) bool) *float64 {
		var overCases stats.Series
		for i, attempts := range cases {
			if !has(a.Cases[i].ID) {
				continue
			}
			var inCase stats.Series
			for _, attempt := range attempts {
				if k := attempt.kind(); k.Checked {
					inCase.Add(value(k))
				}
			}
			overCases.AddMean(inCase)
		}
		return overCases.Mean()
	}
	stageRate := func(stage run.Stage) *float64 {
		i := slices.Index(stages[:], stage)
		return rate(func(k kind) float64 { return oneIf(k.stagePassed[i]) }, func(caseID string) bool { return stagesOf[caseID][i] })
	}
	anyCase := func(string) bool { return true }
	m.DeterministicPassRate = rate(func(k kind) float64 { return oneIf(k.layersPassed) }, anyCase)
	m.DeterministicScoreMean = rate(func(k kind) float64 { return k.shareOfChecksPassed }, anyCase)
	m.ParseRate, m.GroundingRate = stageRate(run.StageParse), stageRate(run.StageGrounding)
	m.ExecutionRate, m.OutputMatchRate = stageRate(run.StageExecution), stageRate(run.StageOutputMatch)
}
