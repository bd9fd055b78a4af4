package sequential

import (
	"math"
	"slices"

	"aievals/internal/analysis/stats"
	"aievals/internal/run"
)

// rounding is far below any real difference between rates.
const rounding = 1e-11

// look judges what has been read, and sets f.Stop if that is enough, or the last that there can be. It may have to wait
// for attempts outside the rounds.
func (c *contest) look(f *Finding, last bool) (waiting bool) {
	switch {
	case float64(c.unscored) > mostUnscored*float64(c.draws) && c.unscored > 1, c.beyondRepair():
		f.Stop = StopErrors
		return false
	case c.compared == 0:
		if c.rounds == roundsAlone || last {
			f.Stop = StopCeiling
		}
		return false
	}

	alpha := alphaWorse
	if len(c.groups) > 0 {
		alpha -= stats.CategoryAlpha
	}
	worse := c.worse.evidence(0) / needed(alpha/c.candidates)
	better := c.better.evidence(0) / needed(alphaBetter/c.candidates)
	noWorse := c.noWorse.evidence(-c.Detect) / needed(alphaNoWorse)
	f.Evidence, f.LeansWorse = Evidence{Worse: share(worse), NoWorse: share(noWorse), Better: share(better)}, false

	copies, waiting := c.areCopies()
	if waiting {
		return true
	}
	if !copies && !last && noWorse < 1 && max(worse, better) < leaning && len(c.groups) == 0 {
		return false
	}
	all, difference := c.samples(nil)
	// Where each case always ends the same way, a difference needs no more evidence to be real.
	fell := (worse >= leaning || copies) && difference < -rounding && stats.Material(all, c.Margin, 1)
	rose := (better >= leaning || copies) && difference > rounding && stats.Material(all, c.Margin, 1)
	categoryLeans := c.lookAtCategories(f, all, copies)
	f.WorseOverall = fell && (worse >= 1 || copies)
	f.LeansWorse = fell || categoryLeans || difference <= -c.Detect+rounding
	ruledOut := noWorse >= 1 && difference > -c.Detect+rounding || copies && difference > -c.Detect/2
	gainPossible := c.SeekImprovement && c.noBetter.evidence(-c.Detect) < needed(alphaNoWorse)
	held := categoryLeans
	if !held && !last && !copies && !f.WorseOverall && max(noWorse, better) >= 1 {
		if held, waiting = c.breakHolds(all, difference); waiting {
			return true
		}
	}

	switch {
	case f.WorseOverall || len(f.WorseCategories) > 0:
		f.Decision = Worse
	case held && !last && !copies:
	case rose && (better >= 1 || copies):
		f.Decision = Better
	case ruledOut && (last || copies || !fell && !rose && !gainPossible):
		f.Decision = NoWorse
	}
	switch {
	case copies:
		f.Stop = StopCopies
	case f.Decision != Undecided:
		f.Stop = StopEvidence
	case last && slices.ContainsFunc(c.cases, func(k contestCase) bool { return k.read == k.room && k.room < c.ceiling }):
		f.Stop = StopBaseline
	case last:
		f.Stop = StopCeiling
	}
	return false
}

func share(of float64) float64 {
	return math.Floor(100*max(0, min(1, of))) / 100
}

// lookAtCategories lists those that are worse, and reports whether another is on its way there.
func (c *contest) lookAtCategories(f *Finding, all []stats.Paired, copies bool) (leans bool) {
	level := stats.CategoryAlpha / c.candidates / float64(len(c.groups))
	for _, g := range c.groups {
		var p pairs
		fallen := 0
		for _, i := range g.places {
			k := c.cases[i].seen
			if p = p.plus(k); k.down > k.up {
				fallen++
			}
		}
		var w wager
		w.add(categoryShare, p.swapped())
		evidence := w.evidence(0) / needed(level)
		if copies && fallen > 1 {
			evidence = 1
		}
		if evidence < leaning {
			continue
		}
		if paired, difference := c.samples(g.places); !stats.ChurnOf(all).MaterialFall(paired, -difference, c.Margin, level) {
			continue
		}
		if evidence >= 1 {
			f.WorseCategories = append(f.WorseCategories, g.name)
		}
		leans = true
	}
	return leans
}

// areCopies reports whether no case has ever varied on either side, over so many repeats that flakiness of the size
// to detect would have shown. A case on which the sides differ must first hold up a little longer.
func (c *contest) areCopies() (copies, waiting bool) {
	if !c.neverVaried() || slices.ContainsFunc(c.cases, func(k contestCase) bool { return k.compared && k.read < 2 }) {
		return false, false
	}
	repeats := c.all.all - c.compared
	// One case that passes half the time looks changed for three repeats once in 64 times.
	depth := 3 + int(math.Log(c.candidates)/math.Log(3))
	if c.ceiling < depth || !c.cold && float64(repeats)*-math.Log1p(-c.Detect) < needed(alphaNoWorse) {
		return false, false
	}
	copies = true
	for i := range c.cases {
		if k := &c.cases[i]; !k.compared || k.baseline[0] == k.candidate[0] {
			continue
		} else if !k.want(depth) {
			waiting = true
		} else if !constant(k.candidate[:depth]) || !constant(k.baseline[:min(depth, k.room)]) {
			copies = false
		}
	}
	return copies, waiting
}

// breakHolds reports whether copies would be found worse, and every case that fell does so again. A large suite has
// the evidence for no_worse after one round, before any copy is seen, and would pass the break that stops a small one.
// The repeats that this waits for are those that clarify would ask for anyway.
func (c *contest) breakHolds(all []stats.Paired, difference float64) (holds, waiting bool) {
	if !c.neverVaried() {
		return false, false
	}
	if fell := difference < -rounding && stats.Material(all, c.Margin, 1); !fell && !c.lookAtCategories(&Finding{}, all, true) {
		return false, false
	}
	holds = true
	for i := range c.cases {
		if k := &c.cases[i]; k.seen.down == 0 {
			continue
		} else if !k.want(2) {
			waiting = true
		} else if !constant(k.candidate[:2]) || !constant(k.baseline[:2]) {
			holds = false
		}
	}
	return holds, waiting
}

func (c *contest) neverVaried() bool {
	for i := range c.cases {
		if k := &c.cases[i]; k.compared && (!constant(k.candidate[:k.read]) || !constant(k.baseline[:k.read]) || c.stored && !constant(k.baseline)) {
			return false
		}
	}
	return true
}

func constant(outcomes []run.Outcome) bool {
	t := tally(outcomes)
	return t.Pass == len(outcomes) || t.Fail == len(outcomes)
}
