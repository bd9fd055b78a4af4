package embedded

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/script"
	"aievals/internal/windmill/engine/scripted"
)

// Windmill's bounds on the turns of one aiagent step.
const defaultAgentTurns, maxAgentTurns = 10, 1000

// rootKey holds, in a context, the run of the outermost flow.
type rootKey struct{}

// conversation is one run of an aiagent step, or of an agent that is another's tool.
type conversation struct {
	*flowRun
	agent    *windmill.Step
	messages []*document.Value
	// job is the agent's own.
	job    script.Record
	nested bool
}

func (f *flowRun) prepareAgent(ctx context.Context, step *windmill.Step) (action, error) {
	if err := f.refuseAgent(step); err != nil {
		return nil, err
	}
	return f.withInputs(ctx, step, step.ID, func(ctx context.Context, args *document.Value) (outcome, error) {
		if step == f.Failure {
			return asStepFailure(step.ID, errorExecution, mistakef("Windmill does not find an AI agent that is the failure module"))
		}
		job := script.Record{
			ID: f.session.NewJobID(), Path: f.shownPath() + "/" + step.ID, StepID: step.ID,
			Parent: f.jobID, Enclosing: cmp.Or(f.enclosingID, f.jobID), Root: script.RootJob(ctx),
		}
		return f.converse(ctx, step, args, job)
	})
}

func (f *flowRun) refuseAgent(step *windmill.Step) error {
	refusal := f.agentScript.Refusal(step.ID, step.Unscriptable)
	switch {
	case refusal == "":
		return nil
	case f.isFixture(f.File):
		return run.Faultf(run.ClassUnsupported, "%s", refusal)
	default:
		return run.Faultf(run.ClassUnavailable, "%s", refusal)
	}
}

func (f *flowRun) converse(ctx context.Context, step *windmill.Step, args *document.Value, job script.Record) (outcome, error) {
	job.Kind, job.Args = script.KindAgent, args
	f.session.Announce(job)
	c := &conversation{flowRun: f, agent: step, job: job, nested: job.StepID == ""}
	out, err := c.hold(ctx, args)
	if err != nil {
		out, err = asStepFailure(step.ID, errorExecution, err)
	}
	f.session.Conclude(job.ID, out.value, !out.failed)
	return out, err
}

func (c *conversation) hold(ctx context.Context, args *document.Value) (outcome, error) {
	args, err := windmill.ResolveArgs(c.session, args)
	if err != nil {
		return outcome{}, mistakef("%v", err)
	}
	names, err := c.toolNames()
	if err = cmp.Or(checkAgentArgs(args), err, c.open(args)); err != nil {
		return outcome{}, err
	}
	turns, schema := int64(defaultAgentTurns), args.Get("output_schema")
	if limit, given := args.Get("max_iterations").Int(); given {
		turns = min(max(limit, 1), maxAgentTurns)
	}
	for turn := int64(1); ; turn++ {
		answer, err := c.model.Answer(c.messages, names, schema)
		if err != nil {
			return outcome{}, mistakef("API error calling the model: %v", err)
		}
		calls := answer.Get("tool_calls").Items()
		if len(calls) == 0 {
			return c.conclude(answer, len(schema.Get("properties").Fields()) > 0)
		}
		if turn == turns {
			reached := newError(errorExecution, fmt.Sprintf("AI agent reached max iterations (%d)", turns))
			return failure(c.agent.ID, wrap(reached.With("step_id", document.NewString(c.agent.ID)).With("result", c.transcript()))), nil
		}
		c.messages = append(c.messages, answer)
		for _, call := range calls {
			if err := c.call(ctx, call); err != nil {
				return outcome{}, err
			}
		}
	}
}

func (c *conversation) toolNames() (names []string, err error) {
	for _, tool := range c.agent.Tools {
		switch {
		case !windmill.IsToolName(tool.Summary):
			return nil, mistakef("Invalid tool name: %q", tool.Summary)
		case !tool.Type.CanBeTool():
			return nil, mistakef("Unsupported tool: %s", tool.Summary)
		case tool.Type == windmill.StepScript:
			if _, err := c.workspace.Script(tool.Path); err != nil {
				return nil, mistakef("%v", err)
			}
		}
		names = append(names, tool.Summary)
	}
	return names, nil
}

// agentArgKinds holds the kind of each optional input. Windmill converts none of them.
var agentArgKinds = map[string]document.Kind{
	"user_message": document.String, "system_prompt": document.String, "output_type": document.String, "streaming": document.Bool,
	"temperature": document.Number, "max_completion_tokens": document.Number, "max_iterations": document.Number,
	"output_schema": document.Object, "memory": document.Object, "user_attachments": document.Array,
}

func checkAgentArgs(args *document.Value) error {
	for _, arg := range args.Fields() {
		if kind, known := agentArgKinds[arg.Key]; known && arg.Value.Kind() != kind && arg.Value.Kind() != document.Null {
			return mistakef("invalid type: %s is %s, expected %s", arg.Key, brief(arg.Value), kind)
		}
	}
	provider, memory := args.Get("provider"), args.Get("memory")
	switch {
	case !slices.Contains(windmill.AgentProviders(), provider.Get("kind").Text()) ||
		provider.Get("resource").Kind() != document.Object || provider.Get("model").Kind() != document.String:
		return mistakef("provider must hold a kind of %v, a resource as $res:PATH and a model", windmill.AgentProviders())
	case args.Get("output_type").Kind() == document.String && !slices.Contains([]string{"text", "image"}, args.Get("output_type").Text()):
		return mistakef("output_type must be text or image")
	case memory.Kind() == document.Object && !slices.Contains([]string{"off", "auto", "manual"}, memory.Get("kind").Text()):
		return mistakef("the kind of memory must be off, auto or manual")
	default:
		return nil
	}
}

// open writes the first messages. A memory of the kind auto is empty, as it is in a first run.
func (c *conversation) open(args *document.Value) error {
	if system := args.Get("system_prompt").Text(); system != "" {
		c.messages = append(c.messages, scripted.Message("system", system))
	}
	manual := args.Get("memory").Get("kind").Text() == "manual"
	if manual {
		c.messages = append(c.messages, args.Get("memory").Get("messages").Items()...)
	}
	if prompt := args.Get("user_message").Text(); prompt != "" {
		c.messages = append(c.messages, scripted.Message("user", prompt))
	} else if !manual {
		return mistakef("Either 'memory' with manual messages or 'user_message' must be provided")
	}
	return nil
}

func (c *conversation) transcript() *document.Value {
	return document.NewObject(field("messages", document.NewArray(c.messages...)))
}

func (c *conversation) conclude(answer *document.Value, structured bool) (_ outcome, err error) {
	output := answer.Get("content")
	if text := output.Text(); text != "" {
		c.messages = append(c.messages, answer.With("agent_action", document.NewObject(field("type", document.NewString("message")))))
		if structured {
			if output, err = document.ParseJSON([]byte(text)); err != nil {
				return outcome{}, mistakef("Failed to parse structured output: %s", text)
			}
		}
	}
	return outcome{value: c.transcript().With("output", output)}, nil
}

// call runs a tool and tells the model how that went.
func (c *conversation) call(ctx context.Context, call *document.Value) error {
	name := call.Get("function").Get("name").Text()
	at := slices.IndexFunc(c.agent.Tools, func(tool *windmill.Step) bool { return tool.Summary == name })
	if at < 0 {
		return mistakef("Tool not found: %s", name)
	}
	tool := c.agent.Tools[at]
	args, err := c.toolArgs(ctx, tool, call.Get("function").Get("arguments").Text())
	if err = cmp.Or(err, c.count(ctx)); err != nil {
		return err
	}
	id := c.session.NewJobID()
	out, err := c.runTool(ctx, tool, args, id)
	if err != nil {
		return err
	}
	c.record(c.trace, engine.StepResult{ID: tool.ID, Within: c.inside(c.agent.ID)}, out)
	switch {
	case out.failed:
		out.value = out.value.Get("error")
	case tool.Type == windmill.StepAIAgent:
		out.value = out.value.Get("output")
	}
	action := document.NewObject(
		field("type", document.NewString("tool_call")), field("job_id", document.NewString(id)),
		field("function_name", document.NewString(name)), field("module_id", document.NewString(tool.ID)),
	)
	c.messages = append(c.messages, scripted.Message("tool", string(out.value.JSON())).With("tool_call_id", call.Get("id")).With("agent_action", action))
	if c.transcript().Size() > engine.MaxValueBytes {
		return tooLarge("its messages are")
	}
	return nil
}

// toolArgs lays the inputs that the flow fills over the model's. Windmill evaluates them as if in the outermost flow,
// so they cannot read a loop's iter, and without flow_env.
func (c *conversation) toolArgs(ctx context.Context, tool *windmill.Step, given string) (*document.Value, error) {
	args, err := engine.ReadArgs([]byte(given))
	if err != nil {
		return nil, err
	}
	root, scope := ctx.Value(rootKey{}).(*flowRun), *c.flowRun
	scope.args, scope.env, scope.previousID, scope.resumed = root.args, document.NewObject(), c.agent.ID, resumption{}
	at := site{place: windmill.PlaceInput}
	if root.pastFirstStep {
		at.previous = root.previous
	}
	if c.nested && c.isRootOfItsTools(ctx) {
		scope.args, at.previous, at.detached = nil, nil, true
	}
	for _, input := range tool.Inputs {
		if input.IsFilled() {
			value, err := scope.transform(ctx, &input.Transform, at)
			if err != nil {
				return nil, err
			}
			args = args.With(input.Name, value)
		}
	}
	return args, nil
}

// isRootOfItsTools reports whether the agent's tools are cut off from the flow. Windmill hands them the outermost flow's
// job only if that is not also the nearest whole flow, as in a sub-flow or a parallel iteration.
func (c *conversation) isRootOfItsTools(ctx context.Context) bool {
	return cmp.Or(c.enclosingID, c.jobID) == script.RootJob(ctx)
}

func (c *conversation) runTool(ctx context.Context, tool *windmill.Step, args *document.Value, id string) (_ outcome, err error) {
	own := script.Record{ID: id, Path: c.job.Path + "/tools/" + tool.ID, Parent: c.job.ID, Enclosing: c.job.Enclosing, Root: c.job.Root}
	if !c.nested && c.isRootOfItsTools(ctx) {
		own.Root = c.job.ID
	}
	if tool.Type == windmill.StepAIAgent {
		if slices.ContainsFunc(tool.Tools, func(inner *windmill.Step) bool { return inner.Type == windmill.StepAIAgent }) {
			return outcome{}, mistakef("AI agent tools cannot be nested beyond 2 levels")
		}
		if err := c.refuseAgent(tool); err != nil {
			return outcome{}, err
		}
		return c.converse(ctx, tool, args, own)
	}
	// Relative imports go by this path.
	path := cmp.Or(c.Path, engine.DefaultFlowPath) + "/" + tool.ID
	code := &windmill.Script{Path: path, File: c.File, Language: tool.Language, Content: tool.Content}
	if tool.Type == windmill.StepScript {
		if code, err = c.workspace.Script(tool.Path); err != nil {
			return outcome{}, err
		}
	}
	job := c.jobFor(code)
	job.ID, job.FlowPath, job.FlowJobID, job.RootFlowJobID, job.RootJobID = id, c.job.Path, own.Parent, own.Enclosing, own.Root
	if tool.Type == windmill.StepRawScript {
		job.ShownPath, job.Kind = own.Path, script.KindPreview
	}
	return c.runScript(ctx, job, args, 0)
}
