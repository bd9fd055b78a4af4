package script

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"time"

	"aievals/internal/sandbox/memo"
)

// ending is a finished launch, as a memo keeps it.
type ending struct {
	result Result
	// stdout is the whole log, and dir the folder that its messages name.
	stdout, dir string
}

// launchOrRecall launches the script, unless the context has a memo that knows how it ends. Only a run that called
// nothing and shared no folder is noted, since later steps would miss what it did.
func (j *job) launchOrRecall(how *launch) (*Result, error) {
	known := memo.From(j.ctx)
	if known == nil || j.Shared {
		return j.launch(how)
	}
	program := j.digest(how)
	if past, ok := known.Recall(program).(ending); ok && past.result.Elapsed < cmp.Or(j.TimeLimit, j.session.runner.Limits.WithDefaults().Time) {
		j.dir, j.stdout = past.dir, past.stdout
		return &past.result, nil
	}
	started, calls := time.Now(), j.session.stubCalls.Load()
	result, err := j.launch(how)
	if err != nil || result.Cap != "" || j.calledAPI.Load() || j.session.stubCalls.Load() != calls {
		return result, err
	}
	outcome := strings.ReplaceAll(fmt.Sprintf("%t %s %s", result.Success, result.value.JSON(), j.stdout), j.dir, "")
	if outcome == j.session.fromStub(outcome) && !strings.Contains(outcome, j.session.apiURL) {
		known.Note(program, sha256.Sum256([]byte(outcome)), started, ending{*result, j.stdout, j.dir})
	}
	return result, nil
}

// readsJobID matches code that may depend on the ids of its job and flow, which shift when a mutant runs one step more.
var readsJobID = regexp.MustCompile(`JOB_ID|wmill|windmill-client`)

// digest covers all that a script is given.
func (j *job) digest(how *launch) memo.Digest {
	given := fmt.Appendf(nil, "%q %q %q %q %q %q %q", how.argv, how.env, how.readOnly, how.files, how.links, how.stdin,
		[]string{j.Content, j.Path, j.ShownPath, j.FlowPath, j.StepID})
	if readsJobID.Match(given) {
		given = fmt.Appendf(given, "%q", []string{j.id, j.FlowJobID, j.RootJobID, j.RootFlowJobID})
	}
	return sha256.Sum256(given)
}
