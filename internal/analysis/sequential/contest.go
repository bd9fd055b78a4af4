package sequential

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"aievals/internal/analysis/stats"
	"aievals/internal/run"
)

const (
	// roundsAlone is what an arm without a baseline gets, so that one bad draw does not put it under the mark.
	roundsAlone = 3
	// A small round has this share of the pairs that no_worse is expected to need still, so that little is overshot.
	smallRound, leastRound = 0.2, 2
	// Rounds are small when no_worse lacks less evidence than near. They leave the cases uneven, which wastes repeats, so
	// with room for fewer than amplyRepeated it must lack less than veryNear.
	near, veryNear, amplyRepeated = 2.6, 1, 8
	// mostUnscored is the share of pairs that may lack a score before rounds stop.
	mostUnscored = 0.25
	// A test that has come this far is given the rounds to finish, though no_worse is already shown.
	leaning = 0.5
)

// contest is one candidate against its baseline.
type contest struct {
	*rules
	planned run.Contest
	stored  bool
	// cold: both sides ask for a temperature of 0.
	cold   bool
	cases  []contestCase
	groups []group
	random *rand.Rand

	compared, draws, unscored, rounds int
	// baselineCases is 0 for a stored baseline.
	baselineCases int
	// An attempt without a score counts against whatever is to be shown: as the candidate's fail or the baseline's pass
	// for noWorse and better, and the other way round for the rest. So errors can hide nothing, whichever attempts they strike.
	noWorse, better, worse, noBetter wager
	// all is as for noWorse.
	all pairs
}

// contestCase is one of the candidate's cases.
type contestCase struct {
	id                  string
	critical, compared  bool
	baseline, candidate []run.Outcome
	// room is how many pairs it can have. read of them have been, and wanted should be released.
	room, read, wanted int
	// seen is as for contest.worse.
	seen pairs
}

// group is a category, as places in contest.cases.
type group struct {
	name   string
	places []int
}

func newContest(m *run.Manifest, r *rules, planned run.Contest, outcomes run.Outcomes) *contest {
	c := &contest{rules: r, planned: planned, stored: planned.BaselineRunID != "", random: rand.New(rand.NewPCG(uint64(r.Seed), 1))}
	arm, baseline, inBaseline := m.Arm(planned.Arm), m.Arm(planned.BaselineArm), make(map[string]bool, len(m.Cases))
	if arm == nil {
		return c
	}
	if c.cold = isCold(arm); baseline != nil && !c.stored {
		c.cold, c.baselineCases = c.cold && isCold(baseline), len(baseline.CaseIDs)
		for _, id := range baseline.CaseIDs {
			inBaseline[id] = true
		}
	}
	order := rand.New(rand.NewPCG(uint64(r.Seed), 2))
	now, before := map[string][]int{}, map[string][]int{}
	c.cases = make([]contestCase, len(arm.CaseIDs))
	for i, id := range arm.CaseIDs {
		k, labels := &c.cases[i], r.cases[id]
		*k = contestCase{id: id, room: r.ceiling, candidate: outcomes[run.Cell{Arm: arm.Name, CaseID: id}]}
		was, isStored := planned.Stored[id]
		if isStored {
			k.baseline = inSomeOrder(was, order)
			k.room, before[was.Category] = min(k.room, len(k.baseline)), append(before[was.Category], i)
		} else if inBaseline[id] {
			k.baseline = outcomes[run.Cell{Arm: baseline.Name, CaseID: id}]
		}
		k.critical = (labels.Critical || was.Critical) && !labels.KnownFailure
		if k.compared = isStored || inBaseline[id]; k.compared {
			c.compared, now[labels.Category] = c.compared+1, append(now[labels.Category], i)
		}
	}
	// As both sides group the cases, so that moving one hides nothing. A category of all is left to the overall test.
	for _, members := range []map[string][]int{now, before} {
		for _, name := range slices.Sorted(maps.Keys(members)) {
			places := members[name]
			if name != "" && len(places) < c.compared && !slices.ContainsFunc(c.groups, func(g group) bool { return slices.Equal(g.places, places) }) {
				c.groups = append(c.groups, group{name, places})
			}
		}
	}
	return c
}

func isCold(arm *run.PlannedArm) bool {
	return arm.Settings.Temperature != nil && *arm.Settings.Temperature == 0
}

// inSomeOrder makes a stream of a stored case's counts. Its attempts were independent, so any order is as likely as theirs.
func inSomeOrder(c run.StoredCase, random *rand.Rand) []run.Outcome {
	stream := make([]run.Outcome, 0, c.Pass+c.Fail+c.Unscored)
	for i, count := range [...]int{c.Pass, c.Fail, c.Unscored} {
		for range count {
			stream = append(stream, [...]run.Outcome{run.OutcomePass, run.OutcomeFail, run.OutcomeError}[i])
		}
	}
	random.Shuffle(len(stream), func(i, j int) { stream[i], stream[j] = stream[j], stream[i] })
	return stream
}

// play reads round after round, until there is a reason to stop or an outcome is missing.
func (c *contest) play() Finding {
	f := Finding{Arm: c.planned.Arm, BaselineArm: c.planned.BaselineArm, BaselineRunID: c.planned.BaselineRunID, Decision: Undecided}
	for round := c.draw(len(c.cases)); f.Stop == "" && c.read(round); {
		round = c.draw(c.nextSize())
		last := slices.ContainsFunc(round, func(i int) bool { return c.cases[i].read == c.cases[i].room })
		if waiting := c.look(&f, last); waiting {
			break
		}
	}
	if f.Stop != "" && f.Stop != StopErrors {
		f.Unclear = c.clarify()
		c.findCollapses(&f)
	}
	if c.compared == 0 {
		f.Decision = NoBaseline
	}
	// Nothing is in the clear while a case that could be broken is not.
	if len(f.Unclear) > 0 && (f.Decision == NoWorse || f.Decision == Better) {
		f.Decision = Undecided
	}
	f.Pairs, f.FallRuledOut = c.all.all, c.noWorse.fallRuledOut(needed(alphaNoWorse))
	f.LeansWorse = f.LeansWorse && f.Decision == Undecided
	return f
}

// draw picks a round's cases, afresh each time. Going through the cases in turn would not do: a test that may stop
// halfway could then stop before those that have fallen.
func (c *contest) draw(size int) []int {
	return c.random.Perm(len(c.cases))[:size]
}

// nextSize is smaller than the suite when no_worse is near.
func (c *contest) nextSize() int {
	all, room := len(c.cases), c.ceiling
	for i := range c.cases {
		room = min(room, c.cases[i].room)
	}
	missing := needed(alphaNoWorse) - c.noWorse.evidence(-c.Detect)
	// Whole rounds show whether what looks like a plain break is one.
	plainBreak := c.all.down > 0 && c.all.up == 0 && c.neverVaried()
	if c.compared == 0 || missing <= 0 || plainBreak || room < amplyRepeated && missing >= veryNear {
		return all
	}
	size := missing / typicalPace(c.Detect) * float64(all) / float64(c.compared)
	if missing < near {
		size = max(leastRound, smallRound*size)
	}
	if size > 0.8*float64(all) {
		return all
	}
	return int(size)
}

// want asks for a case's first repetitions, and reports whether they are there.
func (k *contestCase) want(repetitions int) bool {
	k.wanted = max(k.wanted, repetitions)
	return len(k.candidate) >= repetitions && (!k.compared || len(k.baseline) >= min(repetitions, k.room))
}

// read takes in a round, if all of it is there.
func (c *contest) read(places []int) bool {
	whole := true
	for _, i := range places {
		whole = c.cases[i].want(c.cases[i].read+1) && whole
	}
	if !whole {
		return false
	}
	var least, most pairs
	for _, i := range places {
		k := &c.cases[i]
		now := k.candidate[k.read]
		if k.compared {
			was := k.baseline[k.read]
			least.add(was != run.OutcomeFail, now == run.OutcomePass)
			most.add(was == run.OutcomePass, now != run.OutcomeFail)
			k.seen.add(was == run.OutcomePass, now != run.OutcomeFail)
		}
		if !now.Scored() || k.compared && !k.baseline[k.read].Scored() {
			c.unscored++
		}
		k.read++
	}
	against, on := shareAgainstFall(c.Detect, c.all.noise()), shareOnChange(changeToBetOn(c.Detect, c.all, least.all), c.all.noise())
	c.noWorse.add(against, least)
	c.better.add(on, least)
	c.worse.add(on, most.swapped())
	c.noBetter.add(against, most.swapped())
	c.all, c.draws, c.rounds = c.all.plus(least), c.draws+len(places), c.rounds+1
	return true
}

// sample is a compared case as the rounds have seen it. A stored baseline is seen whole.
func (c *contest) sample(k *contestCase) stats.Paired {
	if c.stored {
		return stats.Paired{Baseline: tally(k.baseline), Candidate: tally(k.candidate[:k.read])}
	}
	return stats.Paired{Baseline: tally(k.baseline[:k.read]), Candidate: tally(k.candidate[:k.read])}
}

// samples has those of the places that are scored on both sides, or of all cases if places is nil, and their mean difference.
func (c *contest) samples(places []int) (paired []stats.Paired, difference float64) {
	paired = make([]stats.Paired, 0, c.compared)
	add := func(k *contestCase) {
		if !k.compared {
			return
		}
		if p := c.sample(k); p.Baseline.Pass+p.Baseline.Fail > 0 && p.Candidate.Pass+p.Candidate.Fail > 0 {
			paired, difference = append(paired, p), difference+p.Difference()
		}
	}
	for _, i := range places {
		add(&c.cases[i])
	}
	for i := 0; places == nil && i < len(c.cases); i++ {
		add(&c.cases[i])
	}
	return paired, difference / math.Max(1, float64(len(paired)))
}

func tally(outcomes []run.Outcome) (t stats.Tally) {
	for _, outcome := range outcomes {
		switch outcome {
		case run.OutcomePass:
			t.Pass++
		case run.OutcomeFail:
			t.Fail++
		}
	}
	return t
}
