package suite

import (
	"regexp"
	"slices"
	"strings"

	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/eval/schema"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// toolName is what all three APIs take.
var toolName = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

// readConversation reads all that the model is told: the prompt or the messages, the tools and the follow-ups.
func readConversation(c *eval.Case, v input.Value, files fixtures) {
	if prompt, messages := v.Get("user_prompt"), v.Get("messages"); !messages.Present() {
		c.UserPrompt = prompt.Required("the request, as a user would write it").Text()
	} else {
		if prompt.Given() {
			prompt.Failf("the case also has messages: make this the last of them")
		}
		c.UserPrompt, c.Messages = readMessages(messages, files)
	}
	for _, item := range v.Get("tools").List() {
		tool := readTool(item)
		if slices.ContainsFunc(c.Tools, func(other eval.Tool) bool { return strings.EqualFold(other.Name, tool.Name) }) {
			item.Failf("the case already has a tool named %s", input.Quote(tool.Name))
		}
		c.Tools = append(c.Tools, tool)
	}
	for i, item := range v.Get("follow_ups").List() {
		if !item.IsMap() {
			item.Expected("a follow-up such as {user_prompt: Now in euros.}")
			continue
		}
		item.Map("user_prompt", "artifact_checks", "judge_rubric", "reference")
		c.FollowUps = append(c.FollowUps, eval.FollowUp{
			Message: readContent(item.Get("user_prompt").Required("what the user says next"), run.RoleUser, files),
			Checks:  check.Parse(item.Get("artifact_checks"), files.forChecks(c, v)),
		})
		for _, statement := range item.Get("judge_rubric").Words() {
			c.Rubric = append(c.Rubric, eval.InTurn(i+1, statement))
		}
	}
}

func readTool(v input.Value) eval.Tool {
	if !v.IsMap() {
		v.Expected("a tool such as {name: refund, description: Pays an order back}")
		return eval.Tool{}
	}
	result := v.Get("result")
	if v.Get("function").Present() {
		// OpenAI's form, as users have it in their own code.
		v = v.Map("type", "function", "result").Get("function").Map("name", "description", "parameters", "strict")
	} else {
		v.Map("name", "description", "parameters", "strict", "result")
	}
	tool := eval.Tool{Name: readToolName(v.Get("name")), Description: v.Get("description").Word(), Strict: v.Get("strict").Bool()}
	if parameters := v.Get("parameters"); parameters.Given() {
		if tool.Parameters = jsonAsWritten(parameters); !parameters.IsMap() || parameters.Get("type").IsList() || parameters.Get("type").Word() != "object" {
			parameters.Failf("expected a JSON Schema with type: object, as the APIs demand")
		}
	}
	if result.Given() {
		tool.Result = new(textOrJSON(result))
	} else if result.Present() {
		result.Expected("what the tool answers, or no such key if a call is to end the attempt")
	}
	return tool
}

func readToolName(v input.Value) string {
	name := v.Required("a tool's name").Word()
	if name != "" && !toolName.MatchString(name) {
		v.Expected("a name of at most 64 letters, digits, _ and -, as the APIs demand")
	}
	return name
}

// checkConversation refuses what a surface cannot do, and what no model could pass.
func checkConversation(c *eval.Case, v input.Value) {
	images := c.Images()
	for _, name := range c.Surfaces {
		switch {
		case eval.SurfaceOf(name).Converses:
		case len(images) > 0:
			v.Get("surface").Failf("%s cannot be sent an image such as %s", name, input.Quote(images[0].Name))
		case len(c.Messages) > 0:
			v.Get("messages").Failf("%s cannot be given earlier messages: write user_prompt, and follow_ups for the later turns", name)
		case len(c.Tools) > 0:
			v.Get("tools").Failf("%s has tools of its own, and cannot be offered these", name)
		}
	}
	size := 0
	for _, image := range images {
		size += len(image.Data)
	}
	if size > maxImagesBytes || len(images) > maxImages {
		v.Failf("the case has %d images of %.1f MiB in all, and the limit is %d of %d MiB", len(images), float64(size)/(1<<20), maxImages, maxImagesBytes>>20)
	}
	if c.Limits.Turns > 0 && c.Limits.Turns < c.Turns() {
		v.Get("limits").Failf("turns counts the model's replies in the whole conversation, and this one needs at least %d", c.Turns())
	}
	if len(c.Tools) == 0 {
		return
	}
	var offered, answered []string
	for _, tool := range c.Tools {
		if offered = append(offered, tool.Name); tool.Result != nil {
			answered = append(answered, tool.Name)
		}
	}
	for index, turn := range append([]input.Value{v}, v.Get("follow_ups").List()...) {
		checks := c.Turn(index).Checks
		if missing := check.Missing(checks, c.Surfaces[0], offered, nil); len(missing) > 0 {
			turn.Get("artifact_checks").Failf("the case offers no tool %s; %s", input.Quote(missing[0]), input.Suggest(missing[0], offered))
		} else if ending := check.Missing(checks, c.Surfaces[0], answered, nil); len(ending) > 0 && index < len(c.FollowUps) {
			turn.Get("artifact_checks").Failf("a call to %s would end the attempt before the follow-up: give the tool a result", ending[0])
		}
	}
}

func conversationSchema() schema.Node {
	list := func(item schema.Node) schema.Node { return schema.Node{"type": "array", "items": item} }
	content := schema.OneOrList(schema.Either(schema.Scalar, schema.Record(schema.Node{"type": schema.Enum("text"), "text": schema.Scalar, "image": schema.Scalar})))
	call := schema.Node{"name": schema.Scalar, "arguments": schema.Either(schema.Mapping, schema.Scalar)}
	tool := schema.Node{"name": schema.Scalar, "description": schema.Scalar, "parameters": schema.Mapping, "strict": schema.Boolean}
	calls := list(schema.Record(call.And(schema.Node{"id": schema.Scalar, "type": schema.Enum("function"), "function": schema.Record(call)})))
	reference := schema.Either(schema.Scalar, schema.Record(schema.Node{"reply": schema.Scalar, "tool_calls": calls})).
		Doc("A right answer, if it is text, with its calls if the case has tools. It checks nothing by itself.")
	return schema.Node{
		"reference": reference,
		"messages": list(schema.Record(schema.Node{
			"role":    schema.Enum(roles...),
			"content": schema.Anything.Doc("A text, or a list of texts and {image: PATH}. A tool's may be any value."), "tool_calls": calls, "tool_call_id": schema.Scalar,
		}, "role")).Doc("In place of user_prompt: what was said so far."),
		"tools": list(schema.Record(tool.And(schema.Node{
			"type": schema.Enum("function"), "function": schema.Record(tool, "name"),
			"result": schema.Anything.Doc("What every call is answered. Without it, a call ends the attempt."),
		}))).Doc("Functions that the model may call."),
		"follow_ups": list(schema.Record(schema.Node{
			"user_prompt": content, "artifact_checks": schema.OneOrList(schema.Ref("check")), "judge_rubric": schema.Scalars, "reference": reference,
		}, "user_prompt")).Doc("What the user says after each answer, with the checks on the next."),
	}
}
