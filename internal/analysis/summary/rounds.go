package summary

import (
	"aievals/internal/analysis/stats"
	"aievals/internal/run"
)

// Round is how an arm's attempts stood after one of their rounds.
type Round struct {
	Round int `json:"round"`
	// Answers counts the attempts that have a result of this round.
	Answers int `json:"answers"`
	// The rest covers this round and those before it. The cost is that of the answers, without the judge.
	Pass           int             `json:"pass"`
	PassRate       *float64        `json:"pass_rate"`
	PassRateCI95   *stats.Interval `json:"pass_rate_ci95"`
	CostUSD        *float64        `json:"cost_usd"`
	CostPerSuccess *float64        `json:"cost_per_success"`
}

// Interrupted stands for a case's attempts that failed a round, and then lost a later one to an error. Only failures run
// that risk, so a rate without them would be too high. To count them as fails would hold an outage against the model.
type Interrupted struct {
	Attempts int `json:"attempts"`
	// ExpectedPasses goes by how the arm's other attempts fared from the same round on, as Kaplan and Meier's estimate does.
	ExpectedPasses float64 `json:"expected_passes"`
}

// roundResults counts the results of one round: all of them, the passes, and the fails that earned another round.
type roundResults struct{ all, passed, wentOn int }

func resultsByRound(rounds int, cases []repeats) []roundResults {
	results := make([]roundResults, rounds)
	for attempt := range each(cases) {
		failed := attempt.kind().failedRounds
		if outcome := attempt.Ending().Outcome; outcome.Scored() {
			failed = min(len(attempt.costByRound()), rounds) - 1
			if results[failed].all++; outcome == run.OutcomePass {
				results[failed].passed++
			}
		}
		for i := range min(failed, rounds) {
			results[i].all++
			results[i].wentOn++
		}
	}
	return results
}

// chanceToPass is that of an attempt which begins the first of these rounds. A round that nobody finished adds none.
func chanceToPass(rounds []roundResults) float64 {
	if len(rounds) == 0 || rounds[0].all == 0 {
		return 0
	}
	return (float64(rounds[0].passed) + float64(rounds[0].wentOn)*chanceToPass(rounds[1:])) / float64(rounds[0].all)
}

// foldRounds also gives the cases their Interrupted, and so must come before any pass rate.
func (a *Arm) foldRounds(cases []repeats) {
	if a.Rounds == 0 {
		return
	}
	results := resultsByRound(a.Rounds, cases)
	for number := 1; number <= a.Rounds; number++ {
		round, sofar := Round{Round: number, Answers: results[number-1].all}, make([]Case, len(cases))
		var cost stats.Series
		for i := range cases {
			var interrupted Interrupted
			for _, attempt := range cases[i] {
				costs, outcome, failed := attempt.costByRound(), attempt.Ending().Outcome, attempt.kind().failedRounds
				switch {
				case outcome == run.OutcomePass && len(costs) <= number:
					sofar[i].Pass++
				case outcome.Scored(), failed >= number:
					sofar[i].Fail++
				case failed > 0:
					interrupted.Attempts++
					interrupted.ExpectedPasses += chanceToPass(results[failed:number])
				default:
					continue
				}
				cost.AddOrUnknown(costs[min(number, len(costs))-1])
			}
			// An arm without any score has no rate.
			if round.Pass += sofar[i].Pass; interrupted.Attempts > 0 && a.Attempts.Scored() > 0 {
				sofar[i].Interrupted = &interrupted
			}
			a.Cases[i].Interrupted = sofar[i].Interrupted
		}
		round.PassRate, round.PassRateCI95 = PassRate(sofar)
		round.CostUSD, round.CostPerSuccess = cost.Sum(), cost.Per(round.Pass)
		a.ByRound = append(a.ByRound, round)
	}
}

func (d *Digest) costByRound() []*float64 {
	if d.rounds == nil {
		return []*float64{d.cost.value()}
	}
	return *d.rounds
}
