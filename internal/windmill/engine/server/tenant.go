package server

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// tenant is one execution's folder and user, which share a name. Jobs run as that user, who may touch nothing else:
// a job's own token carries its user's rights, and the model's code can read it.
type tenant struct {
	name string
	// refused: the server did not accept the token, so there is nothing to release.
	refused bool
	client
}

const (
	folderSummary = "One execution of ai-evals. It is deleted when that ends."
	// abandonedAfter is counted from the end of a lease. It allows for clocks that differ.
	abandonedAfter = time.Hour
	sweepPeriod    = 10 * time.Minute
	releaseTime    = time.Minute
)

// tenantName holds the end of the lease, so that any process can tell what a killed one left from what is in use.
var tenantName = regexp.MustCompile(`^aievals_(\d{10})_[a-z2-7]{10}$`)

func emailOf(name string) string {
	return name + "@ai-evals.invalid"
}

// lease makes a tenant, which the caller releases even after an error.
func (e *Engine) lease(ctx context.Context, duration time.Duration) (*tenant, error) {
	e.sweep(ctx)
	admin, end := e.admin(), time.Now().Add(duration)
	t := &tenant{name: fmt.Sprintf("aievals_%d_%s", end.Unix(), strings.ToLower(rand.Text()[:10])), client: admin}
	t.token, t.outage = "", new(error)
	// The folder comes first and goes last, since it is what a sweep finds.
	if _, err := admin.post(ctx, "W/folders/create", map[string]any{"name": t.name, "summary": folderSummary, "owners": []string{"u/" + t.name}}); err != nil {
		t.refused = hasStatus(err, http.StatusUnauthorized)
		return t, err
	}
	member := map[string]any{"email": emailOf(t.name), "is_admin": false, "operator": false}
	_, err := admin.post(ctx, "W/workspaces/add_user", member)
	if text, _ := rejection(err); strings.Contains(text, "username is required") {
		member["username"] = t.name
		_, err = admin.post(ctx, "W/workspaces/add_user", member)
	}
	if err != nil {
		return t, err
	}
	token, err := admin.post(ctx, "users/tokens/impersonate", map[string]any{
		"impersonate_email": emailOf(t.name), "expiration": end.Add(abandonedAfter).UTC().Format(time.RFC3339),
	})
	t.token = token
	return t, err
}

// release outlasts a cancel. What it cannot remove changes no score, and a later sweep finds it.
func (e *Engine) release(ctx context.Context, t *tenant) {
	if t.refused {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseTime)
	defer cancel()
	e.warn("could not clean up the folder "+t.name, evict(ctx, e.admin(), t.name))
}

func (e *Engine) warn(message string, err error) {
	if err != nil && e.Log != nil {
		e.Log.Warn("Windmill: "+message, "error", err)
	}
}

// sweep removes what killed processes left behind.
func (e *Engine) sweep(ctx context.Context) {
	_ = e.unlessRecent("sweep", sweepPeriod, func() error {
		e.done.Store("sweep", time.Now()) // Executions that start meanwhile need not wait or join in.
		var folders []struct{ Name, Summary string }
		_, err := e.admin().get(ctx, "W/folders/list?"+wholeList, &folders)
		if hasStatus(err, http.StatusUnauthorized) {
			return nil // The lease that follows says so.
		}
		for _, folder := range folders {
			match := tenantName.FindStringSubmatch(folder.Name)
			if match == nil || folder.Summary != folderSummary {
				continue
			}
			if end, _ := strconv.ParseInt(match[1], 10, 64); time.Since(time.Unix(end, 0)) > abandonedAfter {
				err = errors.Join(err, evict(ctx, e.admin(), folder.Name))
			}
		}
		e.warn("could not remove abandoned folders", err)
		return nil
	})
}

// listMax is the longest list that Windmill gives.
const (
	listMax   = 10_000
	wholeList = "per_page=10000"
)

// itemKinds says how to list and delete what an execution or its code may have made. Schedules start jobs, so they go first.
var itemKinds = []struct{ list, method, remove string }{
	{"W/schedules/list?", http.MethodDelete, "W/schedules/delete/"},
	{"W/flows/list?", http.MethodDelete, "W/flows/delete/"},
	{"W/scripts/list?include_without_main=true&", http.MethodPost, "W/scripts/delete/p/"},
	{"W/resources/list?", http.MethodDelete, "W/resources/delete/"},
	{"W/variables/list?", http.MethodDelete, "W/variables/delete/"},
}

// evict removes a tenant with its jobs and items. It can be repeated, and run by two processes at once.
func evict(ctx context.Context, admin client, name string) error {
	if err := cancelJobs(ctx, admin, name); err != nil {
		return err
	}
	for _, kind := range itemKinds {
		for _, home := range []string{"f/" + name + "/", "u/" + name + "/"} {
			var items []struct{ Path string }
			if _, err := admin.get(ctx, kind.list+wholeList+"&path_start="+home, &items); err != nil {
				return err
			}
			for _, item := range items {
				// A server that ignored the filter must not cost its other items.
				if !strings.HasPrefix(item.Path, home) {
					continue
				}
				if err := admin.remove(ctx, kind.method, kind.remove+(&url.URL{Path: item.Path}).EscapedPath(), nil); err != nil {
					return err
				}
			}
		}
	}
	ended, err := listJobs(ctx, admin, "completed", name)
	if err == nil && len(ended) > 0 {
		err = admin.remove(ctx, http.MethodPost, "W/jobs/delete", idsOf(ended))
	}
	if err == nil {
		err = admin.remove(ctx, http.MethodDelete, "users/delete/"+emailOf(name), nil)
	}
	if err == nil {
		err = admin.remove(ctx, http.MethodDelete, "W/folders/delete/"+name, nil)
	}
	return err
}

// cancelJobs goes on until none is left, since a flow may start a step while it is being cancelled.
func cancelJobs(ctx context.Context, admin client, name string) error {
	for round := 0; ; round++ {
		queued, err := listJobs(ctx, admin, "queue", name)
		if err != nil || len(queued) == 0 {
			return err
		}
		// Only a cancel that is not forced has the worker kill the job's process, so that gets some time first.
		const gentleRounds = 20
		path := "W/jobs/queue/cancel_selection?force_cancel=" + strconv.FormatBool(round >= gentleRounds)
		if _, err := admin.post(ctx, path, idsOf(queued)); err != nil && !isTransient(err) {
			return err
		}
		if err := pause(ctx, admin.backoff); err != nil {
			return err
		}
	}
}
