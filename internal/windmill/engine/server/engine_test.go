package server_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/server"
	"aievals/internal/windmill/engine/server/servertest"
)

func tree(namesAndContents ...string) filetree.Tree {
	made := filetree.Tree{}
	for i := 0; i < len(namesAndContents); i += 2 {
		made[namesAndContents[i]] = []byte(namesAndContents[i+1])
	}
	return made
}

var offer = run.Offer{Languages: []string{"bun", "python3", "bash"}}

func script(extension, content string) engine.Request {
	return engine.Request{Files: tree("f/evals/main."+extension, content), Artifact: run.Artifact{Kind: run.KindScript, Path: "f/evals/main"}, Offer: offer}
}

func flow(value string) engine.Request {
	return engine.Request{Files: tree("f/evals/main.flow/flow.yaml", "value: "+value), Artifact: run.Artifact{Kind: run.KindFlow, Path: "f/evals/main"}, Offer: offer}
}

func requireFault(t *testing.T, err error, class run.Class, text string) {
	t.Helper()
	require.ErrorContains(t, err, text)
	require.Equal(t, class, run.FaultOf(err).Class, "%v", err)
	require.NotContains(t, err.Error(), servertest.Token)
}

func TestPathsGoIntoTheFolderAndComeBack(t *testing.T) {
	t.Parallel()
	standIn := servertest.Start(t)
	standIn.Work = func(job *servertest.Job) { job.Logs = job.Source }
	const source = "from f.shop.lib import x\nimport os\n" + `paths = ["f/shop/" + n, 'hub/900101/slack/send', "$res://f/shop/db"]` + "\n" +
		`kept = [f/g/h, "https://a.example/f/shop/x", "af/shop/x", "f/shopping/x"]`
	request := script("py", source)
	request.Args = json.RawMessage(`{"db":"$res:f/shop/db","f/shop/key":["a\nu/ann/v"]}`)
	request.Workspace = tree("f/shop/db.resource.yaml", "{resource_type: db, value: {key: $var:u/ann/v}}", "u/ann/v.variable.yaml", "value: f/evals/main")

	result, err := standIn.Engine().Run(t.Context(), request)
	require.NoError(t, err)
	require.Equal(t, &engine.Result{Success: true, Value: request.Args, Logs: source}, result)
	require.Equal(t, map[string]string{"resources:f/T/f/shop/db": `{"key":"$var:f/T/u/ann/v"}`, "variables:f/T/u/ann/v": "f/T/f/evals/main"}, standIn.Made("value"))
	scripts := standIn.Made("content")
	require.Contains(t, scripts, "scripts:f/T/hub/900101/slack/send")
	require.Equal(t, "from f.T.f.shop.lib import x\nimport os\n"+`paths = ["f/T/f/shop/" + n, 'f/T/hub/900101/slack/send', "$res://f/T/f/shop/db"]`+"\n"+
		`kept = [f/g/h, "https://a.example/f/shop/x", "af/shop/x", "f/shopping/x"]`, scripts["scripts:f/T/f/evals/main"])
	require.Empty(t, standIn.Held())
}

func TestPythonsImportsOfTheWorkspaceAreMovedAndNoOthers(t *testing.T) {
	t.Parallel()
	standIn := servertest.Start(t)
	request := script("py", "import os")
	request.Workspace = tree("f/shop/lib.py", "import part", "f/shop/lib__mod/part.py", "from f.shop.tax import rate")
	_, err := standIn.Engine().Run(t.Context(), request)
	require.NoError(t, err)
	require.Contains(t, standIn.Made("modules")["scripts:f/T/f/shop/lib"], "from f.T.f.shop.tax import rate")

	// Here no folder or user exists.
	request.Files, request.Workspace, request.Artifact.Path = nil, tree("hub/7/app/name.py", "import os"), "hub/7/app/name"
	_, err = standIn.Engine().Run(t.Context(), request)
	require.NoError(t, err)
	require.Equal(t, "import os", standIn.Made("content")["scripts:f/T/hub/7/app/name"])
}

func TestPythonsImportedNamesAreChangedAtEachUse(t *testing.T) {
	t.Parallel()
	standIn := servertest.Start(t)
	const source = "import os, @f.shop.lib\ntry: from @u.ann.tax import rate\nx = @f.shop.lib.total(f.shop, f.shop.library, a.f.shop.lib, u.ann)"
	request := script("py", strings.ReplaceAll(source, "@", ""))
	request.Workspace = tree("f/shop/lib.py", "", "u/ann/tax.py", "")
	_, err := standIn.Engine().Run(t.Context(), request)
	require.NoError(t, err)
	require.Equal(t, strings.ReplaceAll(source, "@", "f.T."), standIn.Made("content")["scripts:f/T/f/evals/main"])
}

func TestALargeStepResultIsNeverThePlaceholder(t *testing.T) {
	t.Parallel()
	standIn, large := servertest.Start(t), json.RawMessage(`"`+strings.Repeat("x", 100_000)+`"`)
	standIn.Work = func(job *servertest.Job) {
		job.Steps = []*servertest.Job{{ID: "first", Kind: "flowscript", StepID: "a", Success: true, Result: large}}
		job.FlowStatus = json.RawMessage(`{"modules": [{"type": "Success", "id": "a", "job": "first"}, {"type": "Success", "id": "loop", "flow_jobs": ["first"]}]}`)
	}
	result, err := standIn.Engine().Run(t.Context(), flow(`{modules: [], early_return: a}`))
	require.NoError(t, err)
	require.Equal(t, []engine.StepResult{{ID: "a", Success: true, Value: json.RawMessage("null"), Trimmed: true}}, result.Steps)
	require.Equal(t, large, result.EarlyReturn)

	result, err = standIn.Engine().Run(t.Context(), flow(`{modules: [], early_return: loop}`))
	require.NoError(t, err)
	require.Equal(t, "["+string(large)+"]", string(result.EarlyReturn))
}

func TestEachExecutionRunsAsAUserOfItsOwn(t *testing.T) {
	t.Parallel()
	standIn, users := servertest.Start(t), map[string]bool{}
	standIn.Work = func(job *servertest.Job) { users[job.CreatedBy] = true }
	runner := standIn.Engine()
	var group sync.WaitGroup
	errs := make([]error, 8)
	for i := range errs {
		group.Go(func() { _, errs[i] = runner.Run(t.Context(), script("sh", "true")) })
	}
	group.Wait()
	require.Equal(t, make([]error, 8), errs)
	require.Empty(t, standIn.Held())
	require.Len(t, users, 8)
	require.NotContains(t, users, "admin")
	require.Equal(t, map[string]string{"users:T": "false"}, standIn.Made("is_admin"))
}

func TestAFlowLosesItsWaitsAndWhatReachesBeyondIt(t *testing.T) {
	t.Parallel()
	standIn := servertest.Start(t)
	_, err := standIn.Engine().Run(t.Context(), flow(`{cache_ttl: 9, concurrent_limit: 1, modules: [{id: l, value: {type: whileloopflow, modules: [
		{id: a, value: {type: rawscript, language: bash, content: x, tag: gpu, lock: evil==1}, cache_ttl: 9, sleep: {type: static, value: 60}, suspend: {required_events: 1}},
		{id: b, value: {type: script, path: hub/5, hash: ab}, retry: {constant: {attempts: 2, seconds: 9}, exponential: {attempts: 1, seconds: 3}}}]}}]}`))
	require.NoError(t, err)
	require.JSONEq(t, `{"modules": [{"id": "l", "value": {"type": "whileloopflow", "modules": [
		{"id": "a", "value": {"type": "rawscript", "language": "bash", "content": "x"}, "cache_ttl": 0, "sleep": {"type": "static", "value": 0}, "suspend": {"required_events": 1, "timeout": 1}},
		{"id": "b", "value": {"type": "script", "path": "f/T/hub/5"}, "retry": {"constant": {"attempts": 2, "seconds": 0}, "exponential": {"attempts": 1, "seconds": 3, "multiplier": 0}}}]}}]}`,
		standIn.Made("value")["flows:f/T/f/evals/main"])
}

func TestOneStepIsAFlowOfItsOwn(t *testing.T) {
	t.Parallel()
	standIn := servertest.Start(t)
	request := flow(`{skip_expr: "true", modules: [{id: a, value: {type: identity}}, {id: b, skip_if: {expr: "true"}, value: {type: script, path: f/x/y, input_transforms: {n: {type: javascript, expr: results.a}}}}]}`)
	request.Step, request.Args = "b", json.RawMessage(`{"n": 2}`)
	_, err := standIn.Engine().Run(t.Context(), request)
	require.NoError(t, err)
	require.JSONEq(t, `{"modules": [{"id": "b", "value": {"type": "script", "path": "f/x/y", "input_transforms": {"n": {"type": "static", "value": 2}}}}]}`,
		standIn.Made("value")["flows:f/T/f/evals/main"])
}

func TestWhatIsNotOnOfferIsNeverSentAndCountsOnlyIfReached(t *testing.T) {
	t.Parallel()
	for lack, step := range map[string]string{
		"php":      `{type: rawscript, language: php, content: "<?php"}`,
		"aiagent":  `{type: aiagent, input_transforms: {}}`,
		"left-pad": `{type: rawscript, language: bun, content: "import 'left-pad'"}`,
	} {
		for _, reached := range []bool{false, true} {
			standIn := servertest.Start(t)
			standIn.Work = func(job *servertest.Job) {
				if reached {
					job.Steps = []*servertest.Job{{Kind: "flowscript", StepID: "a"}}
					job.Steps[0].Fail("ManualFailure", regexp.MustCompile(`tripwire\w+`).FindString(job.Source))
				}
			}
			runner := standIn.Engine()
			runner.Inspect = func(context.Context, engine.Request, *windmill.Script) (server.Inspection, error) {
				return server.Inspection{Lack: "left-pad"}, nil
			}
			_, err := runner.Run(t.Context(), flow("{modules: [{id: a, continue_on_error: true, value: "+step+"}]}"))
			require.NotContains(t, standIn.Made("value")["flows:f/T/f/evals/main"], lack)
			if reached {
				requireFault(t, err, run.ClassUnavailable, lack)
			} else {
				require.NoError(t, err)
			}
		}
	}
}

func TestEndings(t *testing.T) {
	t.Parallel()
	standIn := servertest.Start(t)
	standIn.Work = func(job *servertest.Job) {
		if job.Skipped = strings.Contains(job.Source, "skip_expr"); job.Skipped || job.IsTrial() {
			return
		}
		job.Success, job.Result = false, json.RawMessage(`"handled"`)
		job.Steps = []*servertest.Job{{Kind: "flowscript", Language: "bash", StepID: "a", Logs: "last words"}}
		job.Steps[0].Fail("ExecutionErr", "exit 1")
	}
	result, err := standIn.Engine().Run(t.Context(), flow(`{modules: [], skip_expr: "true"}`))
	require.NoError(t, err)
	require.Equal(t, &engine.Result{Success: true, Skipped: true, Value: json.RawMessage(`{}`)}, result)

	result, err = standIn.Engine().Run(t.Context(), flow(`{modules: []}`))
	require.NoError(t, err)
	require.Equal(t, &engine.Result{Value: json.RawMessage(`"handled"`), Error: "step a: ExecutionErr: exit 1", Steps: []engine.StepResult{
		{ID: "a", Value: json.RawMessage(`{"error":{"message":"exit 1","name":"ExecutionErr"}}`), Logs: "last words"},
	}}, result)

	request := script("sh", "true")
	request.Files, request.File = tree("f/evals/a.b.sh", "true"), "f/evals/a.b.sh"
	result, err = standIn.Engine().Run(t.Context(), request)
	require.NoError(t, err)
	require.Contains(t, result.Error, "Windmill refused it")
	require.Empty(t, standIn.Held())

	request.Datatables = []engine.Datatable{{Name: "main"}}
	_, err = standIn.Engine().Run(t.Context(), request)
	requireFault(t, err, run.ClassUnsupported, "datatables")
}

func TestApprovalsAreGivenInOrder(t *testing.T) {
	t.Parallel()
	standIn := servertest.Start(t)
	standIn.Work = func(job *servertest.Job) {
		job.Pending, job.Running, job.Suspend = true, true, 3
		job.FlowStatus = json.RawMessage(`{"step": 1, "modules": [{"type": "Success", "id": "a"}, {"type": "WaitingForEvents", "id": "b", "job": "job-of-a"}]}`)
	}
	request := flow(`{modules: []}`)
	request.Approvals = []engine.Approval{{Step: "other"}, {Step: "a", Approver: "ann lee", Payload: json.RawMessage(`1`)}, {Reject: true}, {Approver: "late"}}
	result, err := standIn.Engine().Run(t.Context(), request)
	require.NoError(t, err)
	require.JSONEq(t, `["resume by ann lee with 1", "cancel by anonymous with null"]`, string(result.Value))
}

func TestOnlyTheCodesOwnTimeCounts(t *testing.T) {
	t.Parallel()
	hourAgo := time.Now().Add(-time.Hour)
	step := func(after, took time.Duration) *servertest.Job {
		return &servertest.Job{Kind: "flowscript", Success: true, StartedAt: hourAgo.Add(after), DurationMS: took.Milliseconds()}
	}
	for name, c := range map[string]struct {
		pending bool
		steps   []*servertest.Job
		cap     string
	}{
		"a script that runs on":      {true, []*servertest.Job{{Kind: "flowscript", Pending: true, Running: true, StartedAt: hourAgo, LastPing: time.Now()}}, engine.CapTime},
		"steps that add up":          {false, []*servertest.Job{step(0, 6*time.Millisecond), step(time.Minute, 6*time.Millisecond)}, engine.CapTime},
		"side by side, counted once": {false, []*servertest.Job{step(0, 6*time.Millisecond), step(time.Millisecond, 6*time.Millisecond)}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			standIn, request := servertest.Start(t), flow(`{modules: []}`)
			request.TimeLimit = 10 * time.Millisecond
			standIn.Work = func(job *servertest.Job) {
				job.Pending, job.StartedAt, job.DurationMS, job.Steps = c.pending, hourAgo, 3_600_000, c.steps
			}
			standIn.Intercept(func(_ http.ResponseWriter, r *http.Request) bool {
				if strings.Contains(r.URL.Path, "get_result_maybe") {
					time.Sleep(request.TimeLimit) // An execution that ends within its limit is not audited.
				}
				return false
			})
			result, err := standIn.Engine().Run(t.Context(), request)
			require.NoError(t, err)
			require.Equal(t, c.cap, result.Cap)
			require.Equal(t, c.cap == "", result.Success)
			require.Empty(t, standIn.Held(), "what still ran was cancelled")
		})
	}
}

func TestACancelEndsTheJobsAndCleansUp(t *testing.T) {
	t.Parallel()
	standIn := servertest.Start(t)
	ctx, cancel := context.WithCancel(t.Context())
	standIn.Work = func(job *servertest.Job) {
		job.Pending = true
		cancel()
	}
	_, err := standIn.Engine().Run(ctx, script("sh", "sleep 600"))
	require.ErrorIs(t, err, context.Canceled)
	require.Empty(t, standIn.Held())
}

func TestOnlyAbandonedFoldersOfOursAreSwept(t *testing.T) {
	t.Parallel()
	standIn := servertest.Start(t)
	_, err := standIn.Engine().Run(t.Context(), script("sh", "true"))
	require.NoError(t, err)
	ours, now := standIn.Made("summary")["folders:T"], time.Now().Unix()
	abandoned := fmt.Sprintf("aievals_%d_aaaaaaaaaa", now-7200)
	var kept []string
	for name, summary := range map[string]string{
		abandoned: ours, fmt.Sprintf("aievals_%d_aaaaaaaaaa", now): ours, fmt.Sprintf("aievals_%d_bbbbbbbbbb", now-7200): "a look-alike", "team": ours,
	} {
		keys := []string{"folders:" + name, "users:" + name, "schedules:f/" + name + "/x", "scripts:u/" + name + "/x"}
		for _, key := range keys {
			_, path, _ := strings.Cut(key, ":")
			standIn.Put(key, map[string]string{"name": name, "summary": summary, "path": path})
		}
		if name != abandoned {
			kept = append(kept, keys...)
		}
	}
	_, err = standIn.Engine().Run(t.Context(), script("sh", "true"))
	require.NoError(t, err)
	require.ElementsMatch(t, kept, standIn.Held())
}

func TestTheStubAnswersAndRecords(t *testing.T) {
	t.Parallel()
	standIn := servertest.Start(t)
	standIn.Work = func(job *servertest.Job) {
		call, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, job.Source, strings.NewReader(job.Source))
		if response, err := http.DefaultClient.Do(call); err == nil {
			job.Result, _ = io.ReadAll(response.Body)
			_ = response.Body.Close()
		}
	}
	request := script("sh", "http://stub.invalid/orders")
	request.HTTP = []engine.Route{{Path: "/orders", Responses: []engine.Response{{Body: `"http://stub.invalid/next"`}}}}
	result, err := standIn.Engine().Run(t.Context(), request)
	require.NoError(t, err)
	require.Equal(t, `"http://stub.invalid/next"`, string(result.Value))
	require.Len(t, result.Calls, 1)
	require.Equal(t, "http://stub.invalid/orders", result.Calls[0].Body)
}
