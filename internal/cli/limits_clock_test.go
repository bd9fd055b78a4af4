package cli_test

import (
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/run"
)

// timeLimit is outlasted by these tests' trouble, and is far above what an answer takes.
const timeLimit = 3 * time.Second

// answerDuring starts an attempt, and has its model answer at the start of some trouble that lasts past the time limit.
func (r *rig) answerDuring(flags string, trouble func(sweep *rigProcess) (end func())) (latencyMS *float64) {
	held, release := r.pauseAfter(0)
	r.addSettings("limits: {seconds: 3}")
	sweep := r.start("ai-evals run --json " + flags)
	r.await(held, 1)
	end := trouble(sweep)
	release()
	time.Sleep(timeLimit + time.Second/2)
	end()
	attempt := r.recount("results", sweep.exits(0).summary())[0]
	require.Equal(r.t, run.OutcomePass, attempt.Outcome, attempt.Error)
	require.Len(r.t, r.takeRequests(), 1)
	return attempt.LatencyMS
}

func TestABrokersAbsenceIsNotTheModelsTime(t *testing.T) {
	r, broker := newRig(t, 1), bustest.Start(t)
	r.startWorker("--nats " + broker.URL)
	latency := r.answerDuring("--model local/m1 --nats "+broker.URL, func(*rigProcess) func() {
		broker.Stop()
		return broker.Restart
	})
	require.Less(t, *latency, float64(timeLimit.Milliseconds()))
}

func TestAPauseOfTheProcessIsNotTheModelsTimeNorATimeout(t *testing.T) {
	r := newRig(t, 1)
	r.addProvider("hasty", "timeout_seconds: 3,")
	latency := r.answerDuring("--model hasty/hasty", func(sweep *rigProcess) func() {
		// The signal takes a moment, in which a reply could still be read.
		_, err := syscall.Wait4(sweep.signal(syscall.SIGSTOP).cmd.Process.Pid, nil, syscall.WUNTRACED, nil)
		require.NoError(t, err)
		return func() { sweep.signal(syscall.SIGCONT) }
	})
	require.Nil(t, latency, "nobody saw when the reply came")
}
