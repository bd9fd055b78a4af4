package cli_test

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval/verify"
	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/run"
	"aievals/internal/testenv/ready"
	"aievals/internal/windmill/commands"
	"aievals/internal/windmill/engine/server/servertest"
)

const (
	windmillToken = "WINDMILL_TOKEN=" + servertest.Token + " "
	windmillSweep = " --case echo --model builtin/reference --json"
)

// newWindmillRig has a case that passes on the stand-in, where a script gives its arguments, and fails when really run.
func newWindmillRig(t *testing.T) (*rig, *servertest.StandIn) {
	r, standIn := newRig(t, 1), servertest.Start(t)
	ready.Sandbox(t)
	r.addSettings("languages: [bash]\nwindmill: {url: " + standIn.URL + "/api/, workspace: evals}\n")
	r.write("cases/echo/case.yaml", `{id: echo, user_prompt: x, artifact: {kind: script, path: f/evals/echo, language: bash}, artifact_checks: [execute: {args: {n: 1}, expect: {n: 1}}]}`)
	r.write("cases/echo/reference/f/evals/echo.sh", "n=\"$1\"\necho other")
	return r, standIn
}

func TestARunKeepsItsEngineAndItsVersion(t *testing.T) {
	r, standIn := newWindmillRig(t)
	var down, upgraded atomic.Bool
	standIn.Intercept(func(w http.ResponseWriter, request *http.Request) bool {
		switch {
		case down.Load() && strings.Contains(request.URL.Path, "jobs/run"):
			http.Error(w, "Not authorized", http.StatusUnauthorized)
		case upgraded.Load() && request.URL.Path == "/api/version":
			_, _ = io.WriteString(w, "CE v1.900.0")
		default:
			return false
		}
		return true
	})
	require.Contains(t, r.start("ai-evals run --engine windmill"+windmillSweep).exits(64).stderr.String(), "WINDMILL_TOKEN is not set")
	require.Contains(t, r.start("WINDMILL_TOKEN=stale ai-evals run --engine windmill"+windmillSweep).exits(64).stderr.String(), "does not accept the token")

	down.Store(true)
	broken := r.start(windmillToken + "ai-evals run --engine windmill" + windmillSweep).exits(3).summary()
	require.Equal(t, 1, broken.Attempts.Error)
	require.Equal(t, "windmill "+servertest.Version, broken.Provenance.EngineName())

	down.Store(false)
	upgraded.Store(true)
	resume := windmillToken + "ai-evals run --json --resume " + broken.RunID
	attempts := r.recount("results", r.start(resume).exits(3).summary())
	require.Equal(t, run.ClassEngine, attempts[0].Class)
	require.Contains(t, attempts[0].Error, "v1.900.0")

	upgraded.Store(false)
	require.Equal(t, 1, r.start(resume).exits(0).summary().Attempts.Pass, "on the run's engine, not on the settings'")
	require.Empty(t, standIn.Held())

	local := r.start("ai-evals rescore --json " + broken.RunID).exits(0).summary()
	require.Equal(t, []any{"embedded", 1}, []any{local.Provenance.EngineName(), local.Attempts.Fail})
	compared := r.start("ai-evals compare " + broken.RunID + " " + local.RunID).exits(0)
	require.Contains(t, compared.stdout.String()+compared.stderr.String(), "the engine differs: windmill CE v1.788.0 → embedded")
}

func TestAWorkerTakesOnlyTheRunsOfItsEngine(t *testing.T) {
	r, _ := newWindmillRig(t)
	nats := " --nats " + bustest.Serve(t)
	r.startWorker("--name local" + nats)
	producer := r.start("producer --wait --engine windmill --repeat 3" + nats + windmillSweep).awaitLog("3 attempts")
	r.start(windmillToken + "worker --surface oneshot --engine windmill --name remote" + nats)
	final := producer.exits(0).summary()
	require.Equal(t, 3, final.Attempts.Pass)
	for _, attempt := range r.recount("results", final) {
		require.Equal(t, "remote", attempt.Worker)
	}
}

func TestDoctorAndExecReachTheServer(t *testing.T) {
	r, _ := newWindmillRig(t)
	var report commands.Readiness
	require.NoError(t, json.Unmarshal(r.start(windmillToken+"ai-evals doctor --json --engine windmill").exits(0).stdout.Bytes(), &report))
	require.Contains(t, report.Parts, commands.Part{Kind: "server", Name: "bash", State: commands.PartOK, Detail: "ran a script on the server"})
	require.Contains(t, r.start("WINDMILL_TOKEN=stale ai-evals doctor --engine windmill").exits(1).stdout.String(), "does not accept the token")

	require.JSONEq(t, `{"n": 2}`, r.start(windmillToken+`ai-evals exec cases/echo/reference/f/evals/echo.sh --args {"n":2} --engine windmill`).exits(0).stdout.String())
}

func TestVerifyListsEachDisagreement(t *testing.T) {
	r, _ := newWindmillRig(t)
	ready.Languages(t, "bun", "python3", "bash")
	r.write("cases/echo/wrong/validity-empty/f/evals/other.sh", "true")
	r.start("ai-evals verify --against embedded").exits(64)

	var c verify.EngineComparison
	require.NoError(t, json.Unmarshal(r.start(windmillToken+"ai-evals verify --engine windmill --against embedded --case echo --json").exits(1).stdout.Bytes(), &c))
	require.Equal(t, servertest.Version, c.ServerVersion)
	require.Equal(t, verify.Tally{Total: 2, NotExecuted: 1, Disagreed: 1}, c.Answers)
	last := c.Differences[len(c.Differences)-1]
	require.Equal(t, []string{"echo/reference", "disagreed", "pass"}, []string{last.Name, last.Verdict, last.Engine})
	require.Contains(t, last.Against, "fail [output")
	// The stand-in runs no flow, so it is wrong about nearly every vector.
	require.Greater(t, c.Vectors.Disagreed, 100)
	require.Equal(t, 4, c.Vectors.Known)
	require.Zero(t, c.Vectors.Errors)
}
