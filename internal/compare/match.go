package compare

import (
	"fmt"
	"maps"
	"slices"

	"aievals/internal/input"
	"aievals/internal/run"
	"aievals/internal/summary"
)

// side is one arm of one run.
type side struct {
	run *summary.Summary
	arm *summary.Arm
}

// pair is a candidate arm with its baseline, which may be nil.
type pair struct {
	baseline  *side
	candidate side
	// chosen is what the selectors fixed: a difference there is the point of the comparison, and needs no warning.
	chosen parts
}

// Matching gives each candidate arm its baseline, or none.
type Matching struct {
	candidate Selection
	pairs     []pair
	// orphans are baseline arms that match no candidate. Their cases belong to the frozen set all the same, or deleting
	// a surface's last case would go unseen.
	orphans []*summary.Arm
	// incomparable says why two stored runs have nothing in common.
	incomparable string
	// alone: no baseline was asked for.
	alone bool
}

// Alone holds arms to the mark alone.
func Alone(candidate Selection) Matching {
	m := Matching{candidate: candidate, alone: true}
	for _, arm := range candidate.Arms {
		m.pairs = append(m.pairs, pair{candidate: side{candidate.Run, arm}})
	}
	return m
}

// Match pairs the arms of two stored runs, or two selections from one. One arm on each side is compared with the
// other; otherwise arms are matched by name, leaving out what a selector fixed. An arm that meets itself, or several
// baselines, is an *input.Error.
func Match(baseline, candidate Selection) (Matching, error) {
	m := Matching{candidate: candidate}
	matched, sharesCase := false, false
	for _, arm := range candidate.Arms {
		found := baseline.Arms
		if len(baseline.Arms) > 1 || len(candidate.Arms) > 1 {
			found = baseline.matching(arm, candidate.fixed)
		}
		if err := m.add(baseline, found, arm); err != nil {
			return Matching{}, err
		}
		if len(found) > 0 {
			matched, sharesCase = true, sharesCase || shareCase(found[0], arm)
		}
	}
	m.adoptOrphans(baseline)
	switch {
	case !matched:
		m.incomparable = fmt.Sprintf("the two sides share no arm: the baseline has %s, and the candidate has %s; pick one on each side with RUN@WORD",
			armNames(baseline.Arms), armNames(candidate.Arms))
	case !sharesCase:
		m.incomparable = "the two sides share no case"
	}
	return m, nil
}

// FindSnapshot returns the newest snapshot, other than the candidate's own, with an arm that holds accepts, preferring
// one in which that arm covers caseIDs. It returns nil if there is none.
type FindSnapshot func(holds func(run.Arm) bool, caseIDs []string) *summary.Summary

// MatchHistory looks up each candidate arm's baseline on its own, so they may come from different snapshots.
func MatchHistory(find FindSnapshot, selector Selector, candidate Selection) (Matching, error) {
	m := Matching{candidate: candidate}
	var used []Selection
	for _, arm := range candidate.Arms {
		snapshot := findBaseline(find, selector, arm, candidate.fixed)
		if snapshot == nil {
			m.pairs = append(m.pairs, pair{candidate: side{candidate.Run, arm}})
			continue
		}
		baseline, err := Select(snapshot, selector)
		if err != nil {
			return Matching{}, err
		}
		if err := m.add(baseline, baseline.matching(arm, candidate.fixed), arm); err != nil {
			return Matching{}, err
		}
		used = append(used, baseline)
	}
	for _, baseline := range used {
		m.adoptOrphans(baseline)
	}
	return m, nil
}

// findBaseline prefers the very same arm, in however old a snapshot, to one that differs in what a selector fixed.
func findBaseline(find FindSnapshot, selector Selector, candidate *summary.Arm, fixed parts) *summary.Summary {
	if selector.Picks(candidate.Arm) {
		snapshot := find(func(arm run.Arm) bool { return arm.Name == candidate.Name }, candidate.CaseIDs())
		if snapshot != nil {
			return snapshot
		}
	}
	return find(func(arm run.Arm) bool {
		own, picked := selector.fixes(arm, true)
		return picked && key(arm, own|fixed) == key(candidate.Arm, own|fixed)
	}, candidate.CaseIDs())
}

// matching returns the arms that are named like candidate, leaving out what either side's selector fixed.
func (s Selection) matching(candidate *summary.Arm, fixed parts) []*summary.Arm {
	var found []*summary.Arm
	for _, arm := range s.Arms {
		if arm.Name == candidate.Name {
			return []*summary.Arm{arm}
		}
		if key(arm.Arm, s.fixed|fixed) == key(candidate.Arm, s.fixed|fixed) {
			found = append(found, arm)
		}
	}
	return found
}

// add pairs candidate with the one arm found, if any.
func (m *Matching) add(baseline Selection, found []*summary.Arm, candidate *summary.Arm) error {
	p := pair{candidate: side{m.candidate.Run, candidate}, chosen: baseline.fixed | m.candidate.fixed}
	if len(found) > 1 {
		return input.Errorf("%s could be compared with any of %s: pick one with RUN@WORD", candidate.Name, armNames(found))
	}
	if len(found) == 1 {
		if baseline.Run.RunID == m.candidate.Run.RunID && found[0].Name == candidate.Name {
			return input.Errorf("this would compare %s of run %s with itself: name two runs, or two arms as in RUN@baseline RUN@mine",
				candidate.Name, baseline.Run.RunID)
		}
		p.baseline = &side{baseline.Run, found[0]}
	}
	m.pairs = append(m.pairs, p)
	return nil
}

// adoptOrphans leaves out an arm whose namesake in another snapshot is a baseline: that one is the set in force.
func (m *Matching) adoptOrphans(baseline Selection) {
	for _, arm := range baseline.Arms {
		if !slices.ContainsFunc(m.pairs, func(p pair) bool { return p.baseline != nil && p.baseline.arm.Name == arm.Name }) {
			m.orphans = append(m.orphans, arm)
		}
	}
}

func shareCase(a, b *summary.Arm) bool {
	cases := casesByID(a)
	return slices.ContainsFunc(b.Cases, func(c summary.Case) bool { return cases[c.ID] != nil })
}

func casesByID(arm *summary.Arm) map[string]*summary.Case {
	cases := make(map[string]*summary.Case, len(arm.Cases))
	for i := range arm.Cases {
		cases[arm.Cases[i].ID] = &arm.Cases[i]
	}
	return cases
}

// changed lists the baseline's cases that the candidate's project has edited or lost, selected or not.
func (m Matching) changed() (edited, removed []string) {
	arms := slices.Clone(m.orphans)
	for _, p := range m.pairs {
		if p.baseline != nil {
			arms = append(arms, p.baseline.arm)
		}
	}
	hashes := map[string]string{}
	maps.Copy(hashes, m.candidate.Run.ProjectCases)
	for _, arm := range m.candidate.Run.Arms {
		for _, c := range arm.Cases {
			hashes[c.ID] = c.Hash
		}
	}
	edited, removed = []string{}, []string{}
	for _, arm := range arms {
		for _, c := range arm.Cases {
			if hash, exists := hashes[c.ID]; !exists {
				removed = append(removed, c.ID)
			} else if hash != c.Hash {
				edited = append(edited, c.ID)
			}
		}
	}
	slices.Sort(edited)
	slices.Sort(removed)
	return slices.Compact(edited), slices.Compact(removed)
}
