package summary

import (
	"cmp"
	"iter"
	"slices"

	"aievals/internal/run"
	"aievals/internal/stats"
)

// stopAtTokenCap is the Trace.StopReason of a reply that was cut off.
const stopAtTokenCap = "length"

// repeats is one case's records on one arm, by repetition.
type repeats []*run.Attempt

// Fold summarises the attempts of m's plan. It takes at most one record per attempt, in any order, and changes none.
// Every sum is taken in the order of the plan, so the same records give the same bits.
func Fold(m *run.Manifest, state run.State, attempts []run.Attempt) *Summary {
	s := &Summary{
		Format: run.Format, RunID: m.RunID, State: state, Provenance: m.Provenance, Official: m.Official,
		Repeat: m.Repeat, Limits: m.Limits, Judge: m.Judge, ProjectCases: m.ProjectCases, Arms: make([]Arm, len(m.Arms)),
	}
	planned := make(map[string]run.PlannedCase, len(m.Cases))
	for _, c := range m.Cases {
		planned[c.ID] = c
	}
	records := arrange(m, attempts)
	stages := stagesByCase(attempts)

	var spent, judgeSpent stats.Series
	for i, plan := range m.Arms {
		arm := &s.Arms[i]
		*arm = Arm{Arm: plan.Arm, Settings: plan.Settings, PromptHash: plan.PromptHash, Cases: make([]Case, len(plan.CaseIDs))}
		for j, id := range plan.CaseIDs {
			arm.Cases[j] = foldCase(planned[id], m.Repeat, records[i][j])
			arm.Attempts = arm.Attempts.Plus(arm.Cases[j].Counts)
		}
		arm.foldAccounts(records[i])
		arm.foldPassRates()
		arm.foldReliability(m.Repeat, records[i])
		arm.foldLayers(stages, records[i])
		arm.foldQuality(records[i])
		arm.foldEffort(records[i])

		s.Attempts = s.Attempts.Plus(arm.Attempts)
		s.CallsLost += arm.CallsLost
		spent.AddOrUnknown(arm.Metrics.TotalCostUSD)
		judgeSpent.AddOrUnknown(arm.JudgeCostUSD)
	}
	s.TotalCostUSD, s.JudgeCostUSD = spent.Sum(), judgeSpent.Sum()
	rankEfficiency(s.Arms)
	s.Warnings = warnings(s, records, len(attempts)-s.Attempts.Done())
	return s
}

// arrange groups the records by the plan's arms, then by each arm's cases. Those outside the plan are left out.
func arrange(m *run.Manifest, attempts []run.Attempt) [][]repeats {
	type key struct{ arm, caseID string }
	places := map[key]*repeats{}
	records := make([][]repeats, len(m.Arms))
	for i, arm := range m.Arms {
		records[i] = make([]repeats, len(arm.CaseIDs))
		for j, id := range arm.CaseIDs {
			places[key{arm.Name, id}] = &records[i][j]
		}
	}
	for i := range attempts {
		if place := places[key{attempts[i].Name, attempts[i].CaseID}]; place != nil {
			*place = append(*place, &attempts[i])
		}
	}
	for _, place := range places {
		slices.SortFunc(*place, func(a, b *run.Attempt) int {
			return cmp.Or(cmp.Compare(a.Repetition, b.Repetition), cmp.Compare(a.ID, b.ID))
		})
	}
	return records
}

// each yields every record.
func each(cases []repeats) iter.Seq[*run.Attempt] {
	return func(yield func(*run.Attempt) bool) {
		for _, attempts := range cases {
			for _, attempt := range attempts {
				if !yield(attempt) {
					return
				}
			}
		}
	}
}

// scored yields the passes and fails.
func scored(cases ...repeats) iter.Seq[*run.Attempt] {
	return func(yield func(*run.Attempt) bool) {
		for attempt := range each(cases) {
			if attempt.Outcome.Scored() && !yield(attempt) {
				return
			}
		}
	}
}

func foldCase(planned run.PlannedCase, repeat int, attempts repeats) Case {
	c := Case{PlannedCase: planned, Counts: Counts{Planned: repeat}, CommonestFailure: commonestFailure(attempts)}
	for _, attempt := range attempts {
		switch attempt.Outcome {
		case run.OutcomePass:
			c.Pass++
		case run.OutcomeFail:
			c.Fail++
		case run.OutcomeSkipped:
			c.Skipped++
		default:
			c.Error++
		}
	}
	var cost, latency stats.Series
	for attempt := range scored(attempts) {
		cost.AddOrUnknown(attempt.CostUSD)
		latency.AddOrUnknown(attempt.LatencyMS)
	}
	c.EstimatedCostMean, c.LatencyMSMean = cost.Mean(), latency.Mean()
	return c
}

// commonestFailure breaks ties by the earliest repetition.
func commonestFailure(attempts repeats) *Failure {
	var failures []Failure
	for _, attempt := range attempts {
		if attempt.Outcome != run.OutcomeFail {
			continue
		}
		check, _ := attempt.FirstFailure()
		i := slices.IndexFunc(failures, func(f Failure) bool { return string(f.Check) == check.Name && f.Class == attempt.Class })
		if i < 0 {
			i = len(failures)
			failures = append(failures, Failure{Check: run.Nullable(check.Name), Class: attempt.Class, AttemptID: attempt.ID})
		}
		failures[i].Count++
	}
	if len(failures) == 0 {
		return nil
	}
	return new(slices.MaxFunc(failures, func(a, b Failure) int { return cmp.Compare(a.Count, b.Count) }))
}

// foldAccounts records what every attempt spent and met, scored or not.
func (a *Arm) foldAccounts(cases []repeats) {
	a.ErrorClasses, a.Sandboxes, a.Sources = map[run.Class]int{}, []string{}, map[string][]string{}
	var spent, judgeSpent stats.Series
	for attempt := range each(cases) {
		spent.AddOrUnknown(attempt.SpentUSD)
		judgeSpent.AddOrUnknown(attempt.JudgeUSD)
		a.CallsLost += attempt.CallsLost
		if attempt.Class != "" {
			a.ErrorClasses[attempt.Class]++
		}
		if attempt.StopReason == stopAtTokenCap {
			a.CutOff++
		}
		if attempt.Sandbox != "" {
			a.Sandboxes = insertOnce(a.Sandboxes, attempt.Sandbox)
		}
		for name, version := range attempt.Sources {
			a.Sources[name] = insertOnce(a.Sources[name], version)
		}
	}
	a.Metrics.TotalCostUSD, a.JudgeCostUSD = spent.Sum(), judgeSpent.Sum()
}

func insertOnce(sorted []string, value string) []string {
	i, found := slices.BinarySearch(sorted, value)
	if found {
		return sorted
	}
	return slices.Insert(sorted, i, value)
}
