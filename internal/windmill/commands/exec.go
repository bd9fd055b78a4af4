package commands

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"aievals/internal/cli"
	"aievals/internal/eval/runtimes"
	"aievals/internal/project/config"
	"aievals/internal/project/input"
	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/sweep"
	"aievals/internal/terminal"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engines"
)

// Exec runs a script or a flow.
var Exec = cli.Command{New: newExecCommand}

type execFlags struct {
	args, workspace, step, runnable string
	preview, skipPreprocessor       bool
	approve                         []string
	reject                          bool
	seconds                         float64
}

func newExecCommand(s cli.Session) *cobra.Command {
	var f execFlags
	cmd := &cobra.Command{
		Use:     "exec PATH",
		GroupID: cli.GroupRun,
		Short:   "Run a script or a flow, as scoring does",
		Long: `Run a script or a flow in the sandbox, as scoring does. It needs no project, and no server
unless --engine windmill asks for one.

PATH is a script's file, a flow's folder or flow.yaml, an OpenFlow file in JSON or YAML, or a raw app's folder.
The result goes to stdout, and logs to stderr. The exit code is 0 on success, 1 when the script or flow failed,
and 3 when this machine cannot run it.`,
		Example: `  ai-evals exec f/shop/total.ts --args '{"items": [2, 3]}'
  ai-evals exec order.json --workspace cases/_shop --preview --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(s, cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.args, "args", "{}", "the arguments, as a `JSON` object")
	flags.StringVar(&f.workspace, "workspace", "", "a `DIR` in the wmill layout with the scripts, flows, resources and variables that exist")
	flags.BoolVar(&f.preview, "preview", false, "run a flow as Windmill's editor previews it, not as a deployed flow")
	flags.BoolVar(&f.skipPreprocessor, "skip-preprocessor", false, "pass the arguments straight to a deployed flow")
	flags.StringVar(&f.step, "step", "", "run only the flow's step `ID`, with the arguments as its inputs")
	flags.StringVar(&f.runnable, "runnable", "", "the `ID` of the app's backend runnable to run")
	flags.StringArrayVar(&f.approve, "approve", nil, "approve a suspended step with this `JSON` payload; repeat it for each approval")
	flags.BoolVar(&f.reject, "reject", false, "disapprove the suspended step that follows those approved")
	flags.Float64Var(&f.seconds, "time-limit", engine.DefaultTimeLimit.Seconds(), "end the run after so many `SECONDS` of its code")
	config.AddFlags(flags, config.RunsCode)
	return cmd
}

// execResult is what --json prints.
type execResult struct {
	*engine.Result
	// Class is set when the run reached something that is not on offer, or could not be run here.
	Class run.Class `json:"error_class,omitempty"`
}

func (f *execFlags) run(s cli.Session, cmd *cobra.Command, name string) error {
	project, err := s.Project()
	if err != nil {
		return err
	}
	request, err := f.request(s, project, name)
	if err != nil {
		return err
	}
	runner, err := engines.Of(project.Host)
	if err != nil {
		return err
	}
	request.Offer = runtimes.Offer(project.Host)
	var done execResult
	done.Result, err = runner.Run(cmd.Context(), request)
	if fault, ok := errors.AsType[*run.Fault](err); ok {
		done = faultResult(fault)
	} else if err != nil {
		return err
	}
	if err := s.Print(done, func() error { return printExecResult(s, done) }); err != nil || done.Success {
		return err
	}
	if done.Class != "" && !done.Class.Outcome().Scored() {
		return cli.ErrNoVerdict
	}
	return cli.ErrFailed
}

func (f *execFlags) request(s cli.Session, project *sweep.Runner, name string) (request engine.Request, err error) {
	if args, err := document.ParseJSON([]byte(f.args)); err != nil {
		return request, input.Errorf("--args: %v", err)
	} else if args.Kind() != document.Object {
		return request, input.Errorf("--args: expected a JSON object, not %s", args.Kind())
	}
	if longest := time.Duration(math.MaxInt64).Seconds(); f.seconds < 0.001 || f.seconds >= longest || math.IsNaN(f.seconds) {
		return request, input.Errorf("--time-limit %v: expected seconds above 0", f.seconds)
	}
	workspace := f.workspace
	if workspace != "" {
		workspace = s.Path(workspace)
	}
	if request, err = execRequest(project.Project, s.Path(name), workspace); err != nil {
		return request, err
	}
	if isApp := request.Artifact.Kind == run.KindApp; isApp != (f.runnable != "") {
		return request, input.Errorf("--runnable is needed for an app, and only for an app")
	}
	if f.step != "" && request.Artifact.Kind != run.KindFlow {
		return request, input.Errorf("--step is only for a flow")
	}
	for _, payload := range f.approve {
		if _, err := document.ParseJSON([]byte(payload)); err != nil {
			return request, input.Errorf("--approve: %v", err)
		}
		request.Approvals = append(request.Approvals, engine.Approval{Payload: json.RawMessage(payload)})
	}
	if f.reject {
		request.Approvals = append(request.Approvals, engine.Approval{Reject: true})
	}
	for _, problem := range windmill.NewWorkspace(request.Workspace, request.Files).Problems {
		if problem.File != request.File {
			s.Notef("Warning: %v", problem)
		}
	}
	request.Args, request.Step, request.Runnable = json.RawMessage(f.args), f.step, f.runnable
	request.Preview, request.SkipPreprocessor = f.preview, f.skipPreprocessor
	request.TimeLimit = time.Duration(f.seconds * float64(time.Second))
	return request, nil
}

// faultResult gives a fault the shape of any other failure, so that --json always prints success and result.
func faultResult(fault *run.Fault) execResult {
	detail := document.NewObject().With("name", document.NewString(string(fault.Class))).With("message", document.NewString(fault.Message))
	return execResult{&engine.Result{Value: document.NewObject().With("error", detail).JSON(), Error: fault.Message}, fault.Class}
}

func printExecResult(s cli.Session, done execResult) error {
	for _, step := range done.Steps {
		s.Notef("%s: %s", path.Join(step.Within, cmp.Or(step.ID, "(no id)")), stepEnding(step))
		printLogs(s, step.Logs, "  ")
	}
	printLogs(s, done.Logs, "")
	if done.Skipped {
		s.Notef("The flow was skipped.")
	}
	if !done.Success {
		s.Notef("Failed: %s", done.Error)
	}
	var text bytes.Buffer
	if err := json.Indent(&text, done.Value, "", "  "); err != nil {
		return err
	}
	_, err := fmt.Fprintln(s.Stdout, text.String())
	return err
}

func stepEnding(step engine.StepResult) string {
	ending := "ok"
	switch {
	case !step.Success:
		ending = "failed"
	case step.Mocked:
		ending = "mocked"
	case step.Skipped:
		ending = "skipped"
	}
	if step.Retries > 0 {
		ending += fmt.Sprintf(" (retry %d)", step.Retries)
	}
	return ending
}

func printLogs(s cli.Session, logs, indent string) {
	if logs = strings.TrimRight(logs, "\n"); logs != "" {
		s.Notef("%s", strings.TrimRight(terminal.Indent(logs, indent), "\n"))
	}
}
