package server_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/server"
	"aievals/internal/windmill/engine/server/servertest"
)

func answering(status int, text string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, strings.ReplaceAll(text, "TOKEN", r.Header.Get("Authorization")))
	}
}

func TestAFaultAtAnyRequestIsNeverAScore(t *testing.T) {
	t.Parallel()
	faults := map[string]http.HandlerFunc{
		"500":       answering(http.StatusInternalServerError, "Internal: something"),
		"502":       answering(http.StatusBadGateway, "<html>no upstream for a request with TOKEN</html>"),
		"database":  answering(http.StatusBadRequest, "SqlErr: pool timed out while waiting for an open connection"),
		"a hang-up": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	}
	for _, place := range []string{
		"folders/create", "add_user", "impersonate", "variables/create", "scripts/create", "queue/list", "deployment_status",
		"jobs/run/", "get_result_maybe", "completed/list", "jobs_u/get/",
	} {
		for name, fault := range faults {
			t.Run(place+"/"+name, func(t *testing.T) {
				t.Parallel()
				var left atomic.Int64
				standIn, request := servertest.Start(t), script("sh", "true")
				request.Workspace = tree("f/a/v.variable.yaml", "value: x")
				standIn.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
					strikes := strings.Contains(r.URL.Path, place) && left.Add(-1) >= 0
					if strikes {
						fault(w, r)
					}
					return strikes
				})
				left.Store(2)
				result, err := standIn.Engine().Run(t.Context(), request)
				require.NoError(t, err, "one that passes is outlasted")
				require.True(t, result.Success)
				require.Empty(t, standIn.Held())

				left.Store(1 << 30)
				_, err = standIn.Engine().Run(t.Context(), request)
				requireFault(t, err, run.ClassEngine, "the Windmill server")
			})
		}
	}
}

func TestAJobThatTheServerFailedIsNeverAScore(t *testing.T) {
	t.Parallel()
	// Each flow succeeds, as one with continue_on_error would.
	withStep := func(kind, message, canceledBy string) func(*servertest.Job) {
		return func(job *servertest.Job) {
			if !job.IsTrial() {
				job.Steps = []*servertest.Job{{Kind: kind, Language: "bun", CanceledBy: canceledBy}}
				job.Steps[0].Fail("ExecutionErr", message)
			}
		}
	}
	for says, work := range map[string]func(*servertest.Job){
		"no ping":                        withStep("flowscript", "Job timed out after no ping from job since then", ""),
		"cancelled by monitor":           withStep("flow", "", "monitor"),
		"could not resolve dependencies": withStep("flowdependencies", "Error locking flow modules", ""),
		"bun install":                    withStep("preview", "Non-zero exit status for bun install: 1", ""),
		"bun does not work": func(job *servertest.Job) {
			job.Kind, job.Language = "script", "bun"
			job.Fail("InternalErr", "no such executable")
		},
		"enough workers": func(job *servertest.Job) { job.Pending, job.StartedAt = true, time.Time{} },
		"had not used that up": func(job *servertest.Job) {
			job.Kind, job.Pending, job.Running = "script", true, true
			job.StartedAt = time.Now().Add(-time.Minute)
			job.LastPing = job.StartedAt // Its worker died at once.
		},
		"run a second time": func(job *servertest.Job) {
			job.Steps = []*servertest.Job{{Kind: "flowscript", Success: true, Logs: "charged\nRestarted job after not receiving job's ping for too long\ncharged"}}
		},
	} {
		t.Run(says, func(t *testing.T) {
			t.Parallel()
			standIn, request := servertest.Start(t), flow("{modules: []}")
			standIn.Work = work
			runner := standIn.Engine()
			if says == "enough workers" || says == "had not used that up" {
				runner.Patience, request.TimeLimit = 1500*time.Millisecond, time.Millisecond
			}
			_, err := runner.Run(t.Context(), request)
			requireFault(t, err, run.ClassEngine, says)
			require.Empty(t, standIn.Held())
		})
	}

	t.Run("unless its code is plainly wrong", func(t *testing.T) {
		t.Parallel()
		standIn := servertest.Start(t)
		standIn.Work = withStep("flowdependencies", "Error locking flow modules", "")
		runner := standIn.Engine()
		runner.Inspect = func(context.Context, engine.Request, *windmill.Script) (server.Inspection, error) {
			return server.Inspection{Flawed: true}, nil
		}
		_, err := runner.Run(t.Context(), flow("{modules: [{id: a, value: {type: rawscript, language: bun, content: '('}}]}"))
		require.NoError(t, err)
	})
}

func TestAFailureDuringAnOutageIsRunAfresh(t *testing.T) {
	t.Parallel()
	var away atomic.Bool
	standIn, runs := servertest.Start(t), 0
	standIn.Work = func(job *servertest.Job) {
		if runs++; runs == 1 {
			away.Store(true)
			job.Success, job.Result = false, json.RawMessage(`{"error": {"name": "ConnectError", "message": "refused", "stack": "in get_variable"}}`)
		}
	}
	standIn.Intercept(func(w http.ResponseWriter, _ *http.Request) bool {
		strikes := away.Swap(false)
		if strikes {
			w.WriteHeader(http.StatusBadGateway)
		}
		return strikes
	})
	result, err := standIn.Engine().Run(t.Context(), script("py", "def main(): pass"))
	require.NoError(t, err)
	require.True(t, result.Success)
}

func TestACappedJobGivesUpItsWorkerBeforeATrial(t *testing.T) {
	t.Parallel()
	standIn, request := servertest.Start(t), script("sh", "sleep 600")
	request.HTTP, request.TimeLimit = []engine.Route{{Path: "/"}}, time.Millisecond
	var endless *servertest.Job
	standIn.Work = func(job *servertest.Job) {
		if !job.IsTrial() {
			endless, job.Pending, job.Running, job.LastPing = job, true, true, job.StartedAt.Add(time.Second)
		} else if endless.Pending {
			job.Fail("ExecutionErr", "no worker is free")
		}
	}
	result, err := standIn.Engine().Run(t.Context(), request)
	require.NoError(t, err)
	require.Equal(t, engine.CapTime, result.Cap)
}

func TestAStubThatWorkersCannotReachIsNeverAScore(t *testing.T) {
	t.Parallel()
	standIn, request := servertest.Start(t), script("sh", "true")
	request.HTTP = []engine.Route{{Path: "/"}}
	standIn.Work = func(job *servertest.Job) {
		if job.IsTrial() {
			job.Fail("ExecutionErr", "Connection refused")
		}
	}
	_, err := standIn.Engine().Run(t.Context(), request)
	requireFault(t, err, run.ClassEngine, "windmill.stub_host")
}

func TestCheck(t *testing.T) {
	t.Parallel()
	standIn := servertest.Start(t)
	require.NoError(t, standIn.Engine().Check(t.Context()))
	version, err := standIn.Engine().Version(t.Context())
	require.NoError(t, err)
	require.Equal(t, servertest.Version, version)

	serving := func(handler http.Handler) string {
		other := httptest.NewServer(handler)
		t.Cleanup(other.Close)
		return other.URL
	}
	for says, change := range map[string]func(*server.Engine){
		"does not accept the token": func(e *server.Engine) { e.Token = "stale" },
		"no workspace other":        func(e *server.Engine) { e.Workspace = "other" },
		"not a superadmin's":        func(e *server.Engine) { e.URL = serving(answering(http.StatusOK, `{"super_admin": false}`)) },
		"not what Windmill gives":   func(e *server.Engine) { e.URL = serving(answering(http.StatusOK, "<html>TOKEN</html>")) },
		"302": func(e *server.Engine) {
			e.URL = serving(http.RedirectHandler(standIn.URL+"/api/users/whoami", http.StatusFound))
		},
	} {
		runner := standIn.Engine()
		change(runner)
		requireFault(t, runner.Check(t.Context()), run.ClassEngine, says)
	}
}
