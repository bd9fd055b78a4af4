package target

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/eval/host"
	"aievals/internal/eval/oneshot"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// Replies is the surface on which a file answers. Its assets hold each attempt's reply, under the attempt's id.
var Replies = &eval.Surface{
	Name:      run.SurfaceReplies,
	Doc:       "Answers that were made elsewhere, given with `--replies`. They are read as a model's replies on `oneshot` are.",
	Converses: true, NoModel: true,
	Makes:  oneshot.Surface.Makes,
	Open:   func(context.Context, *host.Host, []run.PlannedArm) (eval.Driver, error) { return replayer{}, nil },
	Reread: readReply, Missing: missingReport,
}

// maxBadLines is as many as anyone mends at once.
const maxBadLines = 20

// ReplyFile is a file of replies, read.
type ReplyFile struct {
	// Model stands for the file in its arm.
	Model run.Model
	// ByCase lists each case's repeats, encoded for the bundle.
	ByCase map[string][][]byte
}

var notInName = regexp.MustCompile(`[^\pL\pN._-]+`)

// ReadReplies reads lines of {case_id, reply}. Its error joins an *input.Error for each bad line.
func ReadReplies(name string, cases []*eval.Case) (*ReplyFile, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, &input.Error{File: name, Message: input.Cause(err)}
	}
	defer file.Close()
	byID, turnsOf := map[string]*eval.Case{}, map[string][][]answer{}
	for _, c := range cases {
		byID[c.ID] = c
	}
	lines := bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxAnswerBytes)
	var mistakes []error
	number, listsCalls := 1, false
	for ; len(mistakes) < maxBadLines && lines.Scan(); number++ {
		if line := strings.TrimSpace(lines.Text()); line != "" {
			c, turns, err := readLine(line, byID)
			if err != nil {
				mistakes = append(mistakes, &input.Error{File: name, Line: number, Message: err.Error()})
				continue
			}
			turnsOf[c.ID] = append(turnsOf[c.ID], turns)
			listsCalls = listsCalls || slices.ContainsFunc(turns, func(a answer) bool { return a.HasCalls })
		}
	}
	if err := lines.Err(); err != nil {
		mistakes = append(mistakes, &input.Error{File: name, Line: number, Message: input.Cause(err)})
	} else if len(turnsOf)+len(mistakes) == 0 {
		mistakes = append(mistakes, &input.Error{File: name, Message: "the file has no replies"})
	}
	read := &ReplyFile{Model: run.NoModel, ByCase: map[string][][]byte{}}
	read.Model.Name = notInName.ReplaceAllString(strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)), "-")
	for id, repeats := range turnsOf {
		for _, turns := range repeats {
			// Where some lines list their calls, the others made none.
			turns[0].HasCalls = listsCalls
			encoded, _ := json.Marshal(turns) // It holds only text.
			read.ByCase[id] = append(read.ByCase[id], encoded)
		}
	}
	return read, errors.Join(mistakes...)
}

func readLine(line string, byID map[string]*eval.Case) (c *eval.Case, turns []answer, err error) {
	parsed := gjson.Parse(line)
	id := parsed.Get("case_id")
	if !gjson.Valid(line) || id.Type != gjson.String && id.Type != gjson.Number {
		return nil, nil, fmt.Errorf(`expected a line of JSON such as {"case_id": "refund", "reply": "Yes."}, found %s`, input.Quote(line))
	}
	if c = byID[norm.NFC.String(strings.TrimSpace(id.String()))]; c == nil {
		return nil, nil, fmt.Errorf("no case has the id %s; `ai-evals cases` lists them", input.Quote(id.String()))
	}
	if !Replies.CanMake(c.Kind()) {
		return nil, nil, fmt.Errorf("the case %s asks for an artifact of kind %s, which a reply cannot hold: use `ai-evals score`", c.ID, c.Artifact.Kind)
	}
	written := append([]gjson.Result{parsed}, parsed.Get("follow_ups").Array()...)
	if len(written) != c.Turns() {
		return nil, nil, fmt.Errorf(`the case %s has %d follow-ups, and the line answers %d: list them as "follow_ups": [{"reply": "…"}]`, c.ID, c.Turns()-1, len(written)-1)
	}
	for _, turn := range written {
		if reply := turn.Get(partReply); reply.Type == gjson.JSON || reply.Type == gjson.Null && len(turn.Get(partCalls).Array()) == 0 {
			return nil, nil, errors.New(`expected "reply" with the reply's text`)
		}
		a, err := paths{}.read([]byte(turn.Raw), c.Tools)
		if err != nil {
			return nil, nil, err
		}
		turns = append(turns, a)
	}
	return c, turns, nil
}

// replayer counts the turns of an attempt.
type replayer struct{ turn *int }

func (replayer) Session() (eval.Driver, func()) {
	return replayer{new(0)}, func() {}
}

func (r replayer) Generate(ctx context.Context, task eval.Task) (run.Generation, error) {
	g := run.Generation{Transcript: task.Case.Conversation()}
	var turns []answer
	if json.Unmarshal(task.Assets[string(run.SurfaceReplies)][task.AttemptID], &turns) != nil || *r.turn >= len(turns) {
		return g, run.Faultf(run.ClassNotGenerated, "the file has no reply for this case")
	}
	if missing, _ := task.Missing(ctx, nil); len(missing) > 0 && !turns[0].HasCalls {
		return g, run.Faultf(run.ClassUnsupported, "the case checks tools, and no line of the file has tool_calls")
	}
	a := turns[*r.turn]
	*r.turn++
	a.addTo(&g, task.Case)
	g.Files = a.withContext(map[string][]byte{})
	if readReply(task.Case, &g); g.Failure != nil {
		return g, g.Failure
	}
	return g, nil
}

// readReply finds the artifact in a reply, and keeps a text's context.
func readReply(c eval.Brief, g *run.Generation) {
	context := answer{Context: check.When(c.Artifact.Kind == run.KindText, string(g.Files[run.ContextFile]))}
	oneshot.Read(c, g)
	g.Files = context.withContext(g.Files)
}
