package summary

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"aievals/internal/analysis/stats"
	"aievals/internal/run"
)

// repeats is one case's records on one arm, by repetition.
type repeats []*Digest

// Fold summarises the attempts of m's plan. It takes at most one record per attempt, in any order, and changes none.
// Every sum is taken in the order of the plan, so the same records give the same bits.
func Fold(m *run.Manifest, state run.State, attempts []run.Attempt) *Summary {
	ordered := make([]*run.Attempt, len(attempts))
	for i := range attempts {
		ordered[i] = &attempts[i]
	}
	slices.SortFunc(ordered, func(a, b *run.Attempt) int {
		return cmp.Or(cmp.Compare(a.Repetition, b.Repetition), cmp.Compare(a.ID, b.ID))
	})
	return FoldDigests(m, nil, state, func(yield func(Place, *Digest) bool) {
		for _, a := range ordered {
			if !yield(Place{AttemptID: a.ID, Arm: a.Name, CaseID: a.CaseID, Repetition: a.Repetition}, new(DigestOf(a))) {
				return
			}
		}
	})
}

// Place says whose a digest is.
type Place struct {
	AttemptID, Arm, CaseID string
	Repetition             int
}

// FoldDigests is Fold for digests, which must come in the order of their repetitions. held counts the attempts that
// the scheduler has not released, which do not count as planned.
func FoldDigests(m *run.Manifest, held map[run.Cell]int, state run.State, digests iter.Seq2[Place, *Digest]) *Summary {
	s := &Summary{
		Format: run.Format, RunID: m.RunID, State: state, Provenance: m.Provenance, Official: m.Official,
		Repeat: m.Repeat, Limits: m.Limits, Judge: m.Judge, ProjectCases: m.ProjectCases, Scope: m.Scope, Arms: make([]Arm, len(m.Arms)),
	}
	if m.Provenance.JudgeInstructions != "" {
		s.Format = run.FormatOwnInstructions
	}
	planned := make(map[string]run.PlannedCase, len(m.Cases))
	for _, c := range m.Cases {
		planned[c.ID] = c
	}
	records, failures, outcomes, unplanned := arrange(m, digests)
	s.UntilDecided = untilDecided(m, outcomes)
	stages, labels := stagesByCase(m, records), labelsOf(m.Cases)

	var spent, judgeSpent stats.Series
	for i, plan := range m.Arms {
		arm := &s.Arms[i]
		*arm = Arm{Arm: plan.Arm, Settings: plan.Settings, PromptHash: plan.PromptHash, Guidance: plan.Guidance, Cases: make([]Case, len(plan.CaseIDs))}
		samples := make([]repeats, len(plan.CaseIDs))
		for j, id := range plan.CaseIDs {
			cell := run.Cell{Arm: plan.Name, CaseID: id}
			samples[j] = s.UntilDecided.sample(cell, records[i][j])
			arm.Cases[j] = foldCase(planned[id], m.Repeat-held[cell], records[i][j], samples[j], failures[i][j])
			arm.Attempts = arm.Attempts.Plus(arm.Cases[j].Counts)
		}
		arm.foldAccounts(records[i])
		arm.foldReused(records[i])
		arm.foldSkills(records[i])
		arm.foldRounds(samples)
		arm.foldPassRates()
		arm.foldLabels(labels, samples)
		arm.foldEffort(samples)
		arm.foldReliability(m.Repeat, s.EvenRepeats(), samples)
		arm.foldLayers(stages, samples)
		arm.foldQuality(samples, s.JudgeMark())

		s.Attempts = s.Attempts.Plus(arm.Attempts)
		s.CallsLost += arm.CallsLost
		spent.AddOrUnknown(arm.Metrics.TotalCostUSD)
		judgeSpent.AddOrUnknown(arm.JudgeCostUSD)
	}
	s.TotalCostUSD, s.JudgeCostUSD = spent.Sum(), judgeSpent.Sum()
	rankEfficiency(s.Arms)
	s.Warnings = warnings(s, records, unplanned)
	if s.UntilDecided != nil {
		s.Format, s.UntilDecided.AttemptsSaved = run.FormatUntilDecided, m.Planned()-s.Attempts.Planned
		s.Warnings = append(s.Warnings, EarlyStopWarning)
	}
	return s
}

// arrange groups the records, and counts their failures, by the plan's arms and then by each arm's cases. Those outside
// the plan are only counted. Outcomes are kept for a run that stops early.
func arrange(m *run.Manifest, digests iter.Seq2[Place, *Digest]) (records [][]repeats, failures [][][]Failure, outcomes run.Outcomes, unplanned int) {
	cells, outcomes := map[[2]string][2]int{}, run.Outcomes{}
	records, failures = make([][]repeats, len(m.Arms)), make([][][]Failure, len(m.Arms))
	for i, arm := range m.Arms {
		records[i], failures[i] = make([]repeats, len(arm.CaseIDs)), make([][]Failure, len(arm.CaseIDs))
		for j, id := range arm.CaseIDs {
			cells[[2]string{arm.Name, id}] = [2]int{i, j}
		}
	}
	for place, digest := range digests {
		cell, planned := cells[[2]string{place.Arm, place.CaseID}]
		if !planned {
			unplanned++
			continue
		}
		i, j := cell[0], cell[1]
		records[i][j] = append(records[i][j], digest)
		if m.UntilDecided != nil {
			outcomes.Add(run.Cell{Arm: place.Arm, CaseID: place.CaseID}, place.Repetition, digest.Ending().Outcome)
		}
		if ending := digest.Ending(); ending.Outcome == run.OutcomeFail {
			failures[i][j] = countFailure(failures[i][j], ending, place.AttemptID)
		}
	}
	return records, failures, outcomes, unplanned
}

// each yields every record.
func each(cases []repeats) iter.Seq[*Digest] {
	return func(yield func(*Digest) bool) {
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
func scored(cases ...repeats) iter.Seq[*Digest] {
	return func(yield func(*Digest) bool) {
		for attempt := range each(cases) {
			if attempt.Ending().Outcome.Scored() && !yield(attempt) {
				return
			}
		}
	}
}

func foldCase(planned run.PlannedCase, repeat int, attempts, sample repeats, failures []Failure) Case {
	c := Case{PlannedCase: planned, Counts: countsOf(repeat, attempts)}
	if len(sample) < len(attempts) {
		c.Sample = new(countsOf(len(sample), sample))
	}
	if len(failures) > 0 {
		// Of several as common, this is the one that was met in the earliest repetition.
		c.CommonestFailure = new(slices.MaxFunc(failures, func(a, b Failure) int { return cmp.Compare(a.Count, b.Count) }))
	}
	var cost, latency stats.Series
	for attempt := range scored(sample) {
		cost.AddOrUnknown(attempt.cost.value())
		if !attempt.Reused() {
			latency.AddOrUnknown(attempt.latency.value())
		}
	}
	c.EstimatedCostMean, c.LatencyMSMean = cost.Mean(), latency.Mean()
	return c
}

func countsOf(planned int, attempts repeats) Counts {
	c := Counts{Planned: planned}
	for _, attempt := range attempts {
		switch attempt.Ending().Outcome {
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
	return c
}

func countFailure(failures []Failure, ending Ending, attemptID string) []Failure {
	i := slices.IndexFunc(failures, func(f Failure) bool { return string(f.Check) == ending.Check && f.Class == ending.Class })
	if i < 0 {
		return append(failures, Failure{Check: run.Nullable(ending.Check), Class: ending.Class, Count: 1, AttemptID: attemptID})
	}
	failures[i].Count++
	return failures
}

// foldAccounts records what every attempt spent and met, scored or not.
func (a *Arm) foldAccounts(cases []repeats) {
	a.ErrorClasses, a.Sandboxes, a.Sources = map[run.Class]int{}, []string{}, map[string][]string{}
	var spent, judgeSpent stats.Series
	for attempt := range each(cases) {
		spent.AddOrUnknown(attempt.spent.value())
		judgeSpent.AddOrUnknown(attempt.judgeSpent.value())
		a.CallsLost += int(attempt.callsLost)
		k := attempt.kind()
		if k.Class != "" {
			a.ErrorClasses[k.Class]++
		}
		if k.cutOff {
			a.CutOff++
		}
		if k.sandbox != "" {
			a.Sandboxes = insertOnce(a.Sandboxes, k.sandbox)
		}
		for rest := k.sources; rest != ""; {
			var name, version string
			name, rest, _ = strings.Cut(rest, "\x00")
			version, rest, _ = strings.Cut(rest, "\x00")
			a.Sources[name] = insertOnce(a.Sources[name], version)
		}
	}
	a.Metrics.TotalCostUSD, a.JudgeCostUSD = spent.Sum(), judgeSpent.Sum()
	// Where every call that could be billed was lost, nothing is known of the cost.
	if free := a.Settings.Price != nil && a.Settings.Price.Rates == (run.Rates{}); a.CallsLost > 0 && !free && spent.Sum() != nil && *spent.Sum() == 0 {
		a.Metrics.TotalCostUSD = nil
	}
}

func insertOnce(sorted []string, value string) []string {
	i, found := slices.BinarySearch(sorted, value)
	if found {
		return sorted
	}
	return slices.Insert(sorted, i, value)
}
