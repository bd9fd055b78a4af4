package target

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/model/provider"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

const (
	partReply, partCalls = "reply", "tool_calls"
	// reportedID begins the ids that reported calls get.
	reportedID = "reported_"
	// maxAnswerBytes is far above any reply, and keeps a runaway from filling the memory.
	maxAnswerBytes = 32 << 20
)

// answer is what an application reported. Its JSON is how a file's replies travel in a bundle.
type answer struct {
	Reply   string         `json:"reply"`
	Context string         `json:"context,omitempty"`
	Calls   []reportedCall `json:"calls,omitempty"`
	// HasCalls: it listed its calls, if only as none.
	HasCalls bool `json:"has_calls,omitempty"`

	usage   *run.Usage
	costUSD *float64
	// leaked: a secret was cut out of the reply. strayCalls: it lists calls, but not at the path for them.
	leaked, strayCalls bool
	// unread is the part of the answer in which the path may have missed calls.
	unread      gjson.Result
	contextJSON string
}

type reportedCall struct {
	run.ToolCall
	Result string `json:"result,omitempty"`
}

// listedCalls matches a usual key for tool calls that has some, or a call's arguments under any key.
var listedCalls = regexp.MustCompile(`"(?i:(tool|function)_?calls?|tools_?(used|called))"\s*:\s*[\[{]\s*["{]|"(arguments|args|tool_input)"\s*:`)

// paths says where each part of an answer is, if not under its own name.
type paths map[string]string

func (p paths) of(part string) string {
	return check.JSONPath(cmp.Or(p[part], part))
}

// reportsError tells an answer that has an error in place of a reply.
func (p paths) reportsError(data []byte) bool {
	failure := gjson.GetBytes(data, "error")
	return (failure.Str != "" || failure.IsObject()) && gjson.GetBytes(data, p.of(partReply)).String() == ""
}

// read takes an answer apart. What is there and cannot be understood is an error: no check may pass for want of it.
func (p paths) read(data []byte, tools []eval.Tool) (a answer, err error) {
	whole := gjson.ParseBytes(data)
	if !gjson.ValidBytes(data) {
		if whole = (gjson.Result{}); p[partReply] != "." {
			return a, errors.New("the answer is not JSON: if all of it is the reply, set the target's reply to a dot")
		}
	}
	calls := whole.Get(p.of(partCalls))
	a.HasCalls = calls.Exists()
	a.strayCalls = !a.HasCalls && listedCalls.Match(data)
	if list, _, picks := strings.Cut(p.of(partCalls), ".#"); !a.HasCalls {
		a.unread = whole
	} else if picks && len(calls.Array()) == 0 {
		// A path that picks from a list gives an empty one, whatever is mistyped after the #.
		a.unread = whole.Get(list)
	}
	for i, item := range calls.Array() {
		call := reportedCall{ToolCall: run.ToolCall{
			ID: fmt.Sprint(reportedID, i), Name: cmp.Or(item.Str, first(item, "function.name", "name", "tool").Str),
			Arguments: cmp.Or(first(item, "function.arguments", "arguments", "args", "input", "tool_input", "parameters").String(), "{}"),
		}, Result: first(item, "result", "output").String()}
		if call.Name == "" {
			return a, fmt.Errorf(`expected tool calls such as [{"name": "search", "arguments": {}}] at %s`, p.of(partCalls))
		}
		a.Calls = append(a.Calls, call)
	}
	switch reply := whole.Get(p.of(partReply)); {
	case p[partReply] == ".":
		a.Reply = cmp.Or(whole.Str, string(data))
	case !reply.Exists() && !a.ends(tools):
		return a, fmt.Errorf("the answer has nothing at the reply path %s", p.of(partReply))
	case reply.Type == gjson.JSON:
		return a, fmt.Errorf("the reply path %[1]s leads to a list or a mapping, not to text; if that is the reply, write %[1]s|@tostring", p.of(partReply))
	case reply.Type == gjson.Number:
		a.Reply = reply.Raw
	default:
		a.Reply = reply.String()
	}
	var passages []string
	a.contextJSON = whole.Get(p.of("context")).Raw
	for _, item := range whole.Get(p.of("context")).Array() {
		passages = append(passages, plainText(item))
	}
	a.Context, a.usage = strings.Join(passages, "\n\n"), readUsage(whole.Get(p.of("usage")))
	if cost := whole.Get(p.of("cost_usd")); cost.Type == gjson.Number && cost.Num >= 0 && cost.Num < 1e9 {
		a.costUSD = new(cost.Num)
	} else if cost.Type != gjson.Null {
		return a, fmt.Errorf("expected an amount in USD at %s", p.of("cost_usd"))
	}
	a.scrub(func(text string) string { return strings.ToValidUTF8(text, "\uFFFD") })
	return a, nil
}

// names reports whether the answer speaks of a tool as a record of a call would, anywhere that the path did not lead.
// If it does not, no other path could have shown a call to that tool. Prose, such as the reply, is no such record.
func (a *answer) names(tool string) bool {
	const longestRecord = 80
	name := `(?i)(^|[^\w-])` + regexp.QuoteMeta(tool)
	word, call := regexp.MustCompile(name+`($|[^\w-])`), regexp.MustCompile(name+`["'(]`)
	var within func(value gjson.Result) bool
	within = func(value gjson.Result) bool {
		if value.Type != gjson.JSON {
			text := value.Str
			return text != a.Reply && (call.MatchString(text) || len(text) <= longestRecord && word.MatchString(text))
		}
		for key, item := range value.ForEach {
			if item.Raw != a.contextJSON && (item.Type == gjson.JSON && strings.EqualFold(key.Str, tool) || within(item)) {
				return true
			}
		}
		return false
	}
	return within(a.unread)
}

func first(item gjson.Result, paths ...string) (found gjson.Result) {
	for _, path := range paths {
		if found = item.Get(path); found.Exists() {
			break
		}
	}
	return found
}

// plainText writes a passage that has fields as lines of NAME: VALUE, since JSON's escapes would hide its words from a check.
func plainText(item gjson.Result) string {
	if item.Type != gjson.JSON {
		return item.String()
	}
	var lines []string
	for key, value := range item.ForEach {
		lines = append(lines, check.When(item.IsObject(), key.Str+": ")+plainText(value))
	}
	return strings.Join(lines, "\n")
}

// readUsage takes the three APIs' forms, and ours. It is nil unless both sides are counted.
func readUsage(v gjson.Result) *run.Usage {
	input, output := first(v, "prompt_tokens", "input_tokens", "input"), first(v, "completion_tokens", "output_tokens", "output")
	if input.Type != gjson.Number || output.Type != gjson.Number || input.Num < 0 || output.Num < 0 {
		return nil
	}
	return &run.Usage{
		Input: input.Int(), Output: output.Int(),
		CacheRead: first(v, "cache_read_input_tokens", "cache_read").Int(), CacheWrite: first(v, "cache_creation_input_tokens", "cache_write").Int(),
	}
}

func (a *answer) scrub(clean func(string) string) {
	a.Reply, a.Context = clean(a.Reply), clean(a.Context)
	for i := range a.Calls {
		call := &a.Calls[i]
		call.Name, call.Arguments, call.Result = clean(call.Name), clean(call.Arguments), clean(call.Result)
	}
}

// ends reports whether a call to one of the case's own tools is the answer, as it may be a model's.
func (a *answer) ends(tools []eval.Tool) bool {
	for _, call := range a.Calls {
		if _, ends := eval.Respond(tools, call.ToolCall); ends {
			return strings.TrimSpace(a.Reply) == ""
		}
	}
	return false
}

// addTo records all but the artifact.
func (a *answer) addTo(g *run.Generation, c eval.Brief) {
	for _, call := range a.Calls {
		g.Trace.Tools = append(g.Trace.Tools, call.Name)
		g.Transcript = append(g.Transcript, run.Message{Role: run.RoleAssistant, ToolCalls: []run.ToolCall{call.ToolCall}})
		if call.Result != "" {
			g.Transcript = append(g.Transcript, run.Message{Role: run.RoleTool, Text: call.Result, ToolCallID: call.ID})
		}
	}
	g.Reply, g.Transcript, g.Trace.StopReason = a.Reply, append(g.Transcript, run.Message{Role: run.RoleAssistant, Text: a.Reply}), provider.StopEnd
	if a.ends(c.Tools) {
		g.Trace.StopReason = provider.StopToolCalls
	}
}

func (a *answer) withContext(files filetree.Tree) filetree.Tree {
	if a.Context != "" {
		files[run.ContextFile] = []byte(a.Context)
	}
	return files
}
