package summary

import (
	"slices"
	"strings"

	"aievals/internal/run"
	"aievals/internal/stats"
)

// PassRate is the mean over the scored cases of passes ÷ scored attempts, with its interval. Both are nil if no case
// is scored.
func PassRate(cases []Case) (*float64, *stats.Interval) {
	var rates stats.Series
	for i := range cases {
		if cases[i].Scored() > 0 {
			rates.Add(cases[i].Tally().Rate())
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
	a.Metrics.CategoryPassRate = passRateBy(a.Cases, func(c Case) string { return c.Category })
	a.Metrics.DifficultyPassRate = passRateBy(a.Cases, func(c Case) string { return c.Difficulty })
}

// passRateBy leaves out the cases that name no group.
func passRateBy(cases []Case, groupOf func(Case) string) map[string]*float64 {
	groups := map[string][]Case{}
	for _, c := range cases {
		if name := groupOf(c); name != "" {
			groups[name] = append(groups[name], c)
		}
	}
	rates := make(map[string]*float64, len(groups))
	for name, members := range groups {
		rates[name], _ = PassRate(members)
	}
	return rates
}

func (a *Arm) foldReliability(repeat int, cases []repeats) {
	anyPass, allPass := make([]stats.Series, repeat), make([]stats.Series, repeat)
	var runs, flaky, consistency stats.Series
	for i, c := range a.Cases {
		runs.Add(float64(c.Scored()))
		some, every := c.Tally().PassK()
		for k := range min(repeat, c.Scored()) {
			anyPass[k].Add(some[k])
			allPass[k].Add(every[k])
		}
		if c.Scored() < 2 {
			continue
		}
		flaky.AddBool(c.Flaky())
		// Without tools every path is the same empty one, and a perfect figure would mean nothing.
		if a.Surface != run.SurfaceOneshot {
			consistency.Add(float64(onCommonestPath(cases[i])) / float64(c.Scored()))
		}
	}
	m := &a.Metrics
	m.RunsPerCase, m.FlakeRate, m.PathConsistency = runs.Mean(), flaky.Mean(), consistency.Mean()
	m.PassAnyK, m.PassAllK = make(map[int]*float64, repeat), make(map[int]*float64, repeat)
	for k := range repeat {
		m.PassAnyK[k+1], m.PassAllK[k+1] = anyPass[k].Mean(), allPass[k].Mean()
	}
}

// onCommonestPath counts the scored attempts that share the commonest sequence of tools.
func onCommonestPath(attempts repeats) int {
	counts, most := map[string]int{}, 0
	for attempt := range scored(attempts) {
		path := strings.Join(attempt.Tools, "\x00")
		counts[path]++
		most = max(most, counts[path])
	}
	return most
}

// stagesByCase looks across arms, so that an arm whose attempts all ended early is still held to the case's stages.
func stagesByCase(attempts []run.Attempt) map[string][]run.Stage {
	stages := map[string][]run.Stage{}
	for i := range attempts {
		id := attempts[i].CaseID
		for _, check := range attempts[i].Checks {
			if check.Stage != "" && !slices.Contains(stages[id], check.Stage) {
				stages[id] = append(stages[id], check.Stage)
			}
		}
	}
	return stages
}

// foldLayers gives the rates of layers 1 and 2. They count attempts whose judging failed: only attempts that passed
// these layers reach the judge, so leaving them out would let its outage lower the rates.
func (a *Arm) foldLayers(stages map[string][]run.Stage, cases []repeats) {
	m := &a.Metrics
	rate := func(value func(attempt *run.Attempt) float64, has func(caseID string) bool) *float64 {
		var overCases stats.Series
		for i, attempts := range cases {
			if !has(a.Cases[i].ID) {
				continue
			}
			var inCase stats.Series
			for _, attempt := range attempts {
				if attempt.DeterministicPass != nil {
					inCase.Add(value(attempt))
				}
			}
			overCases.AddMean(inCase)
		}
		return overCases.Mean()
	}
	stageRate := func(stage run.Stage) *float64 {
		return rate(
			func(attempt *run.Attempt) float64 { return stagePassed(attempt, stage) },
			func(caseID string) bool { return slices.Contains(stages[caseID], stage) })
	}
	anyCase := func(string) bool { return true }
	m.DeterministicPassRate, m.DeterministicScoreMean = rate(layersPassed, anyCase), rate(shareOfChecksPassed, anyCase)
	m.ParseRate, m.GroundingRate = stageRate(run.StageParse), stageRate(run.StageGrounding)
	m.ExecutionRate, m.OutputMatchRate = stageRate(run.StageExecution), stageRate(run.StageOutputMatch)
}

// layersPassed is 1 if the attempt passed layers 1 and 2, else 0.
func layersPassed(attempt *run.Attempt) float64 {
	if attempt.DeterministicPass != nil && *attempt.DeterministicPass {
		return 1
	}
	return 0
}

func shareOfChecksPassed(attempt *run.Attempt) float64 {
	passed, listed := countChecks(attempt, func(check run.Check) bool { return check.Layer != run.LayerJudge && !check.NotChecked })
	if listed == 0 {
		return layersPassed(attempt)
	}
	return float64(passed) / float64(listed)
}

// stagePassed is 1 or 0. A failed attempt that lists no check of the stage did not reach it.
func stagePassed(attempt *run.Attempt, stage run.Stage) float64 {
	passed, listed := countChecks(attempt, func(check run.Check) bool { return check.Stage == stage })
	switch {
	case listed == 0:
		return layersPassed(attempt)
	case passed == listed:
		return 1
	default:
		return 0
	}
}

func countChecks(attempt *run.Attempt, counts func(run.Check) bool) (passed, listed int) {
	for _, check := range attempt.Checks {
		if counts(check) {
			listed++
			if check.Passed {
				passed++
			}
		}
	}
	return passed, listed
}
