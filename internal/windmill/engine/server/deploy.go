package server

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"aievals/internal/project/input/document"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
)

// launch seeds the folder and starts the target. It returns the job's id.
func (x *execution) launch(ctx context.Context, target engine.Target, args *document.Value) (string, error) {
	if target.Script != nil {
		return x.launchScript(ctx, target.Script, args)
	}
	flow, root, path := target.Flow, target.Flow.Document, pathOfFlow(target.Flow)
	if step := x.request.Step; step != "" {
		root = onlyStep(flow, step, args)
		// A preview would drop the preprocessor.
		target.Preview, target.Preprocess = target.Preview && flow.Step(step) != flow.Preprocessor, true
	}
	value, err := x.adaptFlow(ctx, flow, root)
	if err != nil {
		return "", err
	}
	if err := x.seed(ctx, "", path); err != nil {
		return "", err
	}
	args = mapText(args, x.names.toServer)
	if target.Preview {
		return blame(x.start(ctx, "W/jobs/run/preview_flow", map[string]any{"path": x.names.place(path), "value": value, "args": args}))
	}
	if _, err := blame("", x.saveFlow(ctx, path, value)); err != nil {
		return "", err
	}
	if err := x.awaitLocks(ctx); err != nil {
		return "", err
	}
	return blame(x.start(ctx, fmt.Sprintf("W/jobs/run/f/%s?skip_preprocessor=%t", x.names.place(path), !target.Preprocess), args))
}

func (x *execution) launchScript(ctx context.Context, script *windmill.Script, args *document.Value) (string, error) {
	path := pathOfScript(script)
	if err := x.seed(ctx, path, ""); err != nil {
		return "", err
	}
	// The timeout only ends a job whose watcher has been killed.
	query := fmt.Sprintf("?skip_preprocessor=true&timeout=%.0f", (x.limit + x.engine.patience()).Seconds())
	args = mapText(args, x.names.toServer)
	body, err := x.scriptBody(ctx, path, script)
	if err != nil {
		return "", err
	}
	// Windmill cannot resolve the dependencies of a TypeScript script of several files as it saves it, but previews one.
	if len(script.Modules) > 0 {
		body["args"] = args
		return blame(x.start(ctx, "W/jobs/run/preview"+query, body))
	}
	hash, err := blame(x.post(ctx, "W/scripts/create", body))
	if err != nil {
		return "", err
	}
	if err := x.awaitLocks(ctx); err != nil {
		return "", err
	}
	var status struct {
		Error string `json:"lock_error_logs"`
	}
	if _, err := x.get(ctx, "W/scripts/deployment_status/h/"+hash, &status); err != nil || status.Error != "" {
		return "", cmp.Or[error](err, &mistake{message: "Windmill could not deploy it: " + x.logs(job{Logs: status.Error})})
	}
	return blame(x.start(ctx, "W/jobs/run/h/"+hash+query, args))
}

// blame makes the server's refusal of the artifact a failure of the artifact.
func blame(answer string, err error) (string, error) {
	if reason, refused := rejection(err); refused {
		return "", &mistake{message: "Windmill refused it: " + reason}
	}
	return answer, err
}

// unlessRefused leaves out an item that no server could hold, so that whatever reaches it fails.
func unlessRefused(err error) error {
	if _, refused := rejection(err); refused {
		return nil
	}
	return err
}

var hubMention = regexp.MustCompile(`hub/[0-9]+(?:/[\w-]+)+`)

// seed creates the workspace's items, but for the script or flow that is the target.
func (x *execution) seed(ctx context.Context, targetScript, targetFlow string) error {
	w := x.workspace
	if err := x.seedValues(ctx); err != nil {
		return err
	}
	flows := map[string]*document.Value{}
	for _, path := range slices.Sorted(maps.Keys(w.Flows)) {
		if flow := w.Flows[path]; path != targetFlow && isWhole(flow) {
			var err error
			if flows[path], err = x.adaptFlow(ctx, flow, flow.Document); err != nil {
				return err
			}
		}
	}
	scripts := maps.Clone(w.Scripts)
	for _, script := range slices.Concat(x.scripts, slices.Collect(maps.Values(scripts))) {
		for _, path := range hubMention.FindAllString(script.Content, -1) {
			x.hubPaths[path] = true
		}
	}
	for path := range x.hubPaths {
		if script, err := w.Script(path); err == nil {
			scripts[path] = script
		}
	}
	delete(scripts, targetScript)
	for _, path := range importedFirst(scripts) {
		body, err := x.scriptBody(ctx, path, scripts[path])
		if err == nil {
			_, err = x.post(ctx, "W/scripts/create", body)
		}
		if unlessRefused(err) != nil {
			return err
		}
	}
	for _, path := range slices.Sorted(maps.Keys(flows)) {
		if err := unlessRefused(x.saveFlow(ctx, path, flows[path])); err != nil {
			return err
		}
	}
	return x.awaitLocks(ctx)
}

func (x *execution) seedValues(ctx context.Context) error {
	for path, variable := range x.workspace.Variables {
		if _, err := x.post(ctx, "W/variables/create", map[string]any{
			"path": x.names.place(path), "value": x.names.toServer(variable.Value), "is_secret": variable.IsSecret, "description": variable.Description,
		}); unlessRefused(err) != nil {
			return err
		}
	}
	for path, resource := range x.workspace.Resources {
		value, err := document.ParseJSON(resource.Value)
		if err != nil {
			return err
		}
		if _, err := x.post(ctx, "W/resources/create", map[string]any{
			"path": x.names.place(path), "value": mapText(value, x.names.toServer), "resource_type": resource.Type, "description": resource.Description,
		}); unlessRefused(err) != nil {
			return err
		}
	}
	return nil
}

// importedFirst orders paths so that a script follows those that it may import, which its lock is made from.
func importedFirst(scripts map[string]*windmill.Script) (ordered []string) {
	paths, visited := slices.Sorted(maps.Keys(scripts)), map[string]bool{}
	var visit func(path string)
	visit = func(path string) {
		if visited[path] {
			return
		}
		visited[path] = true
		for _, other := range paths {
			if strings.Contains(scripts[path].Content, other[strings.LastIndex(other, "/")+1:]) {
				visit(other)
			}
		}
		ordered = append(ordered, path)
	}
	for _, path := range paths {
		visit(path)
	}
	return ordered
}

// scriptBody is the request that saves or previews a script.
func (x *execution) scriptBody(ctx context.Context, path string, original *windmill.Script) (map[string]any, error) {
	script, err := x.adaptScript(ctx, original, path)
	if err != nil {
		return nil, err
	}
	body := map[string]any{
		"path": x.names.place(path), "summary": "", "language": script.Language, "content": x.names.toServer(script.Content), "schema": json.RawMessage("{}"),
	}
	if len(script.Modules) > 0 {
		modules := map[string]any{}
		for name, content := range script.Modules {
			modules[name] = map[string]string{"language": script.Language, "content": x.names.toServer(string(content))}
		}
		body["modules"] = modules
	}
	return body, nil
}

func (x *execution) saveFlow(ctx context.Context, path string, value *document.Value) error {
	_, err := x.post(ctx, "W/flows/create", map[string]any{"path": x.names.place(path), "summary": "", "value": value, "schema": json.RawMessage("{}")})
	return err
}

// awaitLocks waits for the jobs that resolve dependencies. They also rewrite a flow, so one that ran sooner would have
// the defaults of a preview.
func (x *execution) awaitLocks(ctx context.Context) error {
	for wait := firstPoll; ; wait = min(wait*3/2, slowestPoll) {
		queued, err := listJobs(ctx, x.client, "queue", x.name)
		if err != nil || len(queued) == 0 {
			return err
		}
		if err := pause(ctx, wait); err != nil {
			return err
		}
	}
}
