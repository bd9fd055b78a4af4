package script

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"aievals/internal/run"
)

// unservedJobReads are the routes by which a server tells more about jobs than the stand-in knows.
var unservedJobReads = []string{
	"jobs_u/get_logs/", "jobs_u/get_completed_logs_tail/", "jobs_u/get_flow_all_logs/", "jobs_u/get_flow_all_logs_structured/",
	"jobs_u/get_flow_all_results/", "jobs_u/get_flow_debug_info/", "jobs_u/getupdate/", "jobs_u/getupdate_sse/",
	"jobs_u/completed/get_timing/", "jobs/completed/get_timing/", "jobs/result_by_id/", "jobs/run_progress/",
	"jobs/list", "jobs/queue/list", "jobs/queue/count", "jobs/completed/list", "jobs/completed/count", "jobs/completed/count_jobs",
}

// unservedField matches code that names a field which a server's job has and ours lacks.
var unservedField = regexp.MustCompile(
	`\b(flow_status|raw_flow|raw_code|raw_lock|script_hash|leaf_jobs|mem_peak|last_ping|trigger_kind|is_skipped|is_retry|result_columns)\b|[."'](logs|worker)\b`)

// unsupported leaves the attempt unscored, even if the script catches the error: on a server it would have gone another way.
func (c apiCall) unsupported(what string) error {
	return run.Faultf(run.ClassUnsupported, "%s: the script reads %s, which the embedded executor lacks; use --engine windmill", c.Path, what)
}

func refuseJobRead(c apiCall) any {
	return c.unsupported(c.request.Pattern[strings.Index(c.request.Pattern, "jobs"):] + " of Windmill's API")
}

// unservedFieldRead looks in the script and in the workspace's scripts that it imports.
func (j *job) unservedFieldRead() string {
	match := unservedField.FindStringSubmatch(j.Content)
	for _, name := range slices.Sorted(maps.Keys(j.files)) {
		if match == nil && strings.HasPrefix(name, sourceFolder+"/") {
			match = unservedField.FindStringSubmatch(string(j.files[name]))
		}
	}
	if match == nil {
		return ""
	}
	return match[1] + match[2]
}

func withRecord(use func(apiCall, *Record) any) endpoint {
	return func(c apiCall) any {
		switch record := get(c.session.store, c.session.records, c.request.PathValue("id")); {
		case record == nil:
			return notFound("Job %s not found", c.request.PathValue("id"))
		case record.forgotten:
			return c.unsupported("an ended job's arguments or result, past the 32 MiB that are kept")
		default:
			return use(c, record)
		}
	}
}

func withEnded(use func(apiCall, *Record) any) endpoint {
	return withRecord(func(c apiCall, r *Record) any {
		if r.ended.IsZero() {
			return notFound("Completed Job %s not found", r.ID)
		}
		return use(c, r)
	})
}

func getJob(c apiCall, r *Record) any {
	if name := c.unservedFieldRead(); name != "" {
		return c.unsupported("a job's " + name)
	}
	started := timestamp(r.started)
	fields := map[string]any{
		"id": r.ID, "workspace_id": workspaceName, "job_kind": r.Kind, "script_path": r.Path, "args": r.args(),
		"created_by": userName, "email": userEmail, "permissioned_as": "u/" + userName, "visible_to_owner": true,
		"created_at": started, "started_at": started, "canceled": false, "is_flow_step": r.StepID != "", "tag": cmp.Or(r.language, "flow"),
	}
	// A tool runs on its agent's worker.
	if parent := get(c.session.store, c.session.records, r.Parent); parent != nil && parent.Kind == KindAgent {
		fields["tag"] = "flow"
	}
	optional := map[string]string{"parent_job": r.Parent, "language": r.language}
	if r.ended.IsZero() {
		maps.Copy(fields, map[string]any{"type": "QueuedJob", "running": true, "scheduled_for": started, "suspend": 0})
		maps.Copy(optional, map[string]string{"root_job": r.Enclosing, "flow_step_id": r.StepID, "script_entrypoint_override": r.entry})
	} else {
		maps.Copy(fields, map[string]any{
			"type": "CompletedJob", "success": r.success, "result": r.result.JSON(), "deleted": false,
			"completed_at": timestamp(r.ended), "duration_ms": r.ended.Sub(r.started).Milliseconds(),
		})
	}
	for name, value := range optional {
		if value != "" {
			fields[name] = value
		}
	}
	if r.Preprocessed != nil {
		fields["preprocessed"] = *r.Preprocessed
	}
	return fields
}

func timestamp(at time.Time) string {
	return at.UTC().Format("2006-01-02T15:04:05.000000Z")
}

func (r *Record) args() json.RawMessage {
	if args := r.Args.JSON(); json.Valid(args) {
		return args
	}
	return json.RawMessage("{}")
}

func getJobArgs(_ apiCall, r *Record) any { return r.args() }

func getRootJobID(_ apiCall, r *Record) any { return cmp.Or(r.Root, r.Enclosing, r.Parent, r.ID) }

func getJobResult(c apiCall, r *Record) any {
	if c.request.URL.Query().Get("json_path") != "" {
		return c.unsupported("a result by json_path")
	}
	return r.result.JSON()
}

func getJobOutcome(_ apiCall, r *Record) any {
	if r.ended.IsZero() {
		return map[string]any{"started": true, "completed": false, "success": nil, "result": nil}
	}
	return map[string]any{"started": true, "completed": true, "success": r.success, "result": r.result.JSON()}
}
