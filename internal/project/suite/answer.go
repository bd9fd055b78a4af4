package suite

import (
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"

	"golang.org/x/text/unicode/norm"

	"aievals/internal/eval"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// readReference reads a right answer that is written in the case itself, as one in a list or a table must be.
func readReference(c *eval.Case, v input.Value) filetree.Tree {
	answer := readReply(c, v.Get("reference"))
	for i, followUp := range v.Get("follow_ups").List() {
		maps.Copy(answer, readReply(c, followUp.Get("reference")).Under(eval.TurnDir(i+1)))
	}
	if len(answer) == 0 {
		return nil
	}
	return filetree.Overlay(c.Initial, answer)
}

// readReply reads one turn's answer: its text, or a mapping that has its calls too.
func readReply(c *eval.Case, v input.Value) filetree.Tree {
	answer, text := filetree.Tree{}, v
	if v.IsMap() {
		text = v.Map("reply", "tool_calls").Get("reply")
		var calls []eval.Call
		for _, item := range v.Get("tool_calls").List() {
			call := readCall(item)
			calls = append(calls, eval.Call{Name: call.Name, Arguments: json.RawMessage(call.Arguments)})
		}
		if calls != nil && len(c.Tools) == 0 && !slices.Contains(c.Surfaces, run.SurfaceTarget) {
			v.Get("tool_calls").Failf("the case offers no tools")
		} else if calls != nil {
			answer[eval.CallsFile], _ = json.Marshal(calls) // readCall has noted arguments that are not JSON.
		}
	}
	if reply := text.Word(); reply != "" {
		// The line break makes it the same file, with the same hash, as an editor would save.
		answer[run.ReplyFile] = []byte(norm.NFC.String(reply) + "\n")
	}
	if len(answer) > 0 && c.Artifact.Kind != run.KindText {
		v.Failf("only a text answer can be written here: put a %s in the folder reference/ beside a case.yaml", c.Artifact.Kind)
	}
	return answer
}

// withOmittedTurns lets an answer hold only the turn in which it differs from the reference. Files last from turn to turn,
// so for them only the turns before its first are filled in.
func withOmittedTurns(c *eval.Case, own filetree.Tree) filetree.Tree {
	if len(c.FollowUps) == 0 || len(own) == 0 {
		return own
	}
	whole := filetree.Overlay(own)
	for index := range c.Turns() {
		part := func(answer filetree.Tree) filetree.Tree {
			if index == 0 {
				return c.AnswerAt(answer, 0)
			}
			return answer.Sub(eval.TurnDir(index)).Under(eval.TurnDir(index))
		}
		if len(part(own)) == 0 {
			maps.Copy(whole, part(c.Reference))
		} else if c.Artifact.Kind != run.KindText {
			break
		}
	}
	return whole
}

// checkAnswer sees that the answer in a folder can be given.
func checkAnswer(c *eval.Case, dir string, answer filetree.Tree) error {
	if _, err := c.Enact(answer); err != nil {
		return &input.Error{File: dir, Message: run.FaultOf(err).Message}
	}
	if c.Artifact.Kind != run.KindText {
		return nil
	}
	if _, replies := answer[run.ReplyFile]; !replies && c.IsPlain() {
		return &input.Error{File: dir, Message: "expected a text answer in the file " + run.ReplyFile}
	}
	var errs []error
	for _, name := range answer.Paths() {
		if name == run.ReplyFile || len(c.FollowUps) > 0 && path.Base(name) == run.ReplyFile {
			_, err := input.DecodeText(path.Join(dir, name), answer[name])
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}
