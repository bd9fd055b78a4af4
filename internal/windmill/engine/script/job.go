package script

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/toolchain"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine/calllog"
	"aievals/internal/windmill/signature"
)

// Job is one call of one script.
type Job struct {
	// ID comes from NewJobID, or is empty for a new one. Kind is KindScript if empty.
	ID, Kind string
	// Language is by Windmill's name for it.
	Language, Content string
	// Path is the script's own, or FLOW/STEP for an inline step. Relative imports and state go by it.
	Path string
	// Modules holds the other files of a multi-file script.
	Modules filetree.Tree
	// Entry is signature.Main if empty.
	Entry string
	// Args is a JSON object; empty means {}. Run resolves its $res: and $var: references.
	Args json.RawMessage

	// These are set for a flow's step. FlowJobID comes from NewJobID.
	StepID, FlowPath, FlowJobID string
	// FlowJobID may be an iteration's or a branch's. RootJobID is the outermost flow's, which holds the user state, and
	// RootFlowJobID that of the nearest whole flow or parallel iteration.
	RootJobID, RootFlowJobID string
	// ShownPath, if set, is what the script is told that its path is. Imports still go by Path.
	ShownPath string
	// Shared gives it the session's ./shared folder, as same_worker does.
	Shared bool
	// Fixture: the case supplied the script, not the model. Its language then need not be on offer, and a package that
	// is not makes the fault ClassUnsupported.
	Fixture bool
	// TimeLimit counts only the script's own run, not installing or compiling. Prefer it to a deadline on the context.
	TimeLimit time.Duration

	trial bool
}

// JobFor is the Job that runs a workspace or hub script.
func JobFor(script *windmill.Script, args json.RawMessage) Job {
	job := Job{Language: script.Language, Content: script.Content, Path: script.Path, Modules: script.Modules, Args: args}
	if windmill.IsHubPath(script.Path) {
		job.Kind, job.Fixture = KindHubScript, true
	}
	return job
}

// job is a Job while it runs.
type job struct {
	Job
	session *Session
	// ctx ends with the script, and with it whatever the script asked of us.
	ctx            context.Context
	id, token, dir string
	depth          int
	args           *document.Value
	files          filetree.Tree
	runtime        toolchain.Program
	requests       sync.WaitGroup
	serving        chan struct{}
	awaited        sandbox.Stalls
	stdout         string
	calledAPI      atomic.Bool

	mutex sync.Mutex
	ended bool
	// fault, capped and unserved are what happened to its requests, which it may have caught and hidden.
	fault    error
	capped   *Result
	unserved string
}

// launch is how a language starts a job.
type launch struct {
	argv, env, readOnly []string
	files               filetree.Tree
	// links maps paths in the job's folder to their targets.
	links map[string]string
	stdin []byte
	// conclude reads the outcome of a process that stayed within its limits.
	conclude func(sandbox.Result) (*Result, error)
}

// Run returns a Result for whatever the script does. An error is the context's or a *run.Fault: ClassUnavailable for a
// language, import or part of Windmill's API that is not on offer, ClassUnsupported for a runtime that is on offer but
// missing, and ClassSandbox.
func (s *Session) Run(ctx context.Context, request Job) (*Result, error) {
	ctx, cancel := context.WithCancel(calllog.Begin(ctx, time.Now()))
	defer cancel()
	request.Entry = cmp.Or(request.Entry, signature.Main)
	request.Path = cmp.Or(request.Path, "u/"+userName+"/script")
	j := &job{Job: request, session: s, ctx: ctx, id: request.ID, token: rand.Text()}
	if j.id == "" {
		j.id = s.NewJobID()
	}
	if caller, ok := ctx.Value(callerKey{}).(*job); ok {
		j.depth = caller.depth + 1
	}
	j.serving = make(chan struct{}, requestsAtOnce)

	s.Announce(j.record())
	s.running.Store(j.token, j)
	result, err := j.run()
	s.running.Delete(j.token)
	j.mutex.Lock()
	j.ended = true
	j.mutex.Unlock()
	cancel()
	j.requests.Wait()

	if failed, ok := errors.AsType[*failure](err); ok {
		result, err = failed.result, nil
	}
	if err = cmp.Or(err, j.fault); err != nil {
		return nil, err
	}
	switch {
	case result.Cap != "":
	case j.capped != nil:
		result.failLike(j.capped)
	case s.stub.Flooded():
		result.failLike(capResult(sandbox.CapOutput, "the script sent the HTTP stub more than it records"))
	case !result.Success && j.unserved != "":
		return nil, j.unavailable("the script uses %s of Windmill's API, which is not on offer", j.unserved)
	}
	result = j.publish(result)
	s.Conclude(j.id, encoded(result.Value), result.Success)
	return result, nil
}

func (j *job) record() Record {
	record := Record{
		ID: j.id, Kind: cmp.Or(j.Kind, KindScript), Path: cmp.Or(j.ShownPath, j.Path), StepID: j.StepID, Args: encoded(j.Args),
		Parent: j.FlowJobID, Enclosing: j.RootFlowJobID, Root: j.RootJobID, language: j.Language,
	}
	if j.Entry == signature.Preprocessor {
		record.entry, record.Preprocessed = j.Entry, new(false)
	}
	return record
}

func (j *job) run() (*Result, error) {
	prepare := map[string]func() (*launch, error){
		"bun": j.typeScript, "deno": j.typeScript, "python3": j.python, "bash": j.bash, "go": j.golang,
	}[j.Language]
	offered := slices.Contains(j.session.world.Offer.Languages, j.Language)
	if !offered && (!j.Fixture || prepare == nil) {
		return nil, j.unavailable("the language %s is not on offer (only %s)", j.Language, strings.Join(j.session.world.Offer.Languages, ", "))
	}
	var err error
	if j.runtime, err = j.session.runner.Toolchain.Runtime(j.ctx, j.Language); err != nil {
		return nil, err
	}
	if err := j.resolveArgs(); err != nil {
		return nil, err
	}
	calllog.Script(j.ctx, j.Path, j.args)
	how, err := prepare()
	if err != nil {
		return nil, err
	}
	j.files = how.files
	result, err := j.launchOrRecall(how)
	calllog.Imported(j.ctx, j.Path, j.session.fromStub(j.stdout))
	if err == nil && !result.Success && !j.trial {
		err = j.session.runner.Try(j.ctx, j.Language)
	}
	return result, err
}

func (j *job) launch(how *launch) (*Result, error) {
	var writable []string
	if j.Shared {
		shared, err := j.session.folder("shared")
		if err != nil {
			return nil, err
		}
		writable = append(writable, shared)
	}
	work, err := j.session.runner.Sandbox.WorkDir(slices.Concat(j.runtime.Files, how.readOnly), writable)
	if err != nil {
		return nil, err
	}
	defer work.Close()
	j.dir = work.Dir
	if err := j.layOut(how, writable); err != nil {
		return nil, diskFault(err)
	}
	ended, err := work.Run(j.ctx, j.command(how))
	if err != nil {
		return nil, err
	}
	if ended.Refused != "" {
		// Whether it then failed or went another way, a Windmill worker would have seen a different run.
		return nil, run.Faultf(run.ClassUnsupported, "%s: the script tried to %s, which Landlock cannot allow; "+
			"run this case where bubblewrap works", j.Path, ended.Refused)
	}
	j.stdout = string(ended.Stdout)
	result := capResult(ended.Cap, "the script "+ended.Cause())
	if ended.Cap == "" {
		if result, err = how.conclude(ended); err != nil {
			return nil, err
		}
		if err := ended.Shortage(result.value.JSON()); err != nil {
			return nil, err
		}
	}
	result.Logs, result.Elapsed = tail(ended.Stdout, logBytes), ended.Elapsed
	return result, nil
}

func (j *job) resolveArgs() (err error) {
	j.args = document.NewObject()
	if len(j.Args) == 0 {
		return nil
	}
	if j.args, err = document.ParseJSON(j.Args); err != nil {
		return failf("the arguments cannot be read: %v", err)
	}
	if j.args, err = windmill.ResolveArgs(j.session, j.args); err != nil {
		return failf("%v", err)
	}
	return nil
}

func (j *job) command(how *launch) sandbox.Command {
	s := j.session
	command := sandbox.Command{
		Argv: how.argv, Env: append(j.environment(), how.env...), Stdin: strings.NewReader(s.toStub(string(how.stdin))),
		Services: s.services, Limits: s.runner.Limits, MergeOutput: true, EndsAlone: !j.Fixture, NoteRefusals: true,
	}
	command.OnStall, command.Awaited = timingUnder(j.ctx).OnStall, &j.awaited
	command.Limits.Time = cmp.Or(j.TimeLimit, command.Limits.Time)
	return command
}

// layOut fills the job's folder. Each of the shared folders gets a link there.
func (j *job) layOut(how *launch, shared []string) error {
	err := j.write(j.dir, how.files)
	for name, target := range how.links {
		link := filepath.Join(j.dir, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(link), 0o755), os.Symlink(target, link))
	}
	for _, folder := range shared {
		err = errors.Join(err, os.Symlink(folder, filepath.Join(j.dir, filepath.Base(folder))))
	}
	return err
}

func (j *job) write(dir string, files filetree.Tree) error {
	bound := filetree.Tree{}
	for name, content := range files {
		bound[name] = []byte(j.session.toStub(string(content)))
	}
	return bound.Write(dir)
}

func (j *job) environment() []string {
	variables := []string{
		"WM_BASE_URL=" + j.session.apiURL, "WM_TOKEN=" + j.token, "WM_WORKSPACE=" + workspaceName,
		"WM_USERNAME=" + userName, "WM_EMAIL=" + userEmail, "WM_PERMISSIONED_AS=u/" + userName,
		"WM_JOB_ID=" + j.id, "WM_JOB_PATH=" + cmp.Or(j.ShownPath, j.Path), "WM_STATE_PATH=" + j.statePath(),
		"WM_FLOW_JOB_ID=" + j.FlowJobID, "WM_FLOW_PATH=" + j.FlowPath, "WM_FLOW_STEP_ID=" + j.StepID,
		"WM_ROOT_JOB_ID=" + cmp.Or(j.RootJobID, j.id), "WM_ROOT_FLOW_JOB_ID=" + j.RootFlowJobID,
		"NO_COLOR=1",
	}
	// Of the two other names for the API's address, only Python gets both.
	if j.Language != "bun" {
		variables = append(variables, "BASE_INTERNAL_URL="+j.session.apiURL)
	}
	if j.Language == "bun" || j.Language == "python3" {
		variables = append(variables, "BASE_URL="+j.session.apiURL)
	}
	// A model chooses step ids, and one that no environment can hold must not look like a fault of the sandbox.
	for i, variable := range variables {
		variables[i] = strings.ReplaceAll(variable[:min(len(variable), 4096)], "\x00", "")
	}
	return variables
}

func (j *job) statePath() string {
	if j.FlowPath != "" {
		return j.FlowPath + "/" + cmp.Or(j.StepID, "nostep") + "_user"
	}
	return j.Path + "/user"
}

var unsafeInName = regexp.MustCompile(`[^\w-]`)

// sourceFile is where the code of a Windmill path lies in a job's folder, without an extension.
func sourceFile(path string) string {
	const depthMax, lengthMax = 16, 120
	parts := []string{sourceFolder}
	for _, part := range strings.SplitN(path, "/", depthMax) {
		part = unsafeInName.ReplaceAllString(part, "_")
		parts = append(parts, cmp.Or(part[:min(len(part), lengthMax)], "_"))
	}
	return strings.Join(parts, "/")
}

const sourceFolder = "workspace"

func (j *job) unavailable(format string, args ...any) error {
	class := run.ClassUnavailable
	if j.Fixture {
		class = run.ClassUnsupported
	}
	return run.Faultf(class, "%s: %s", j.Path, fmt.Sprintf(format, args...))
}
