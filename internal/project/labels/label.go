// Package labels reads and writes what people said of answers: that each should pass, or fail. A label changes no score.
// It holds all that a judge would be shown, so a judge can be checked where the run's results are not at hand.
package labels

import (
	"maps"

	"aievals/internal/eval"
	"aievals/internal/eval/judge"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// Label is one row. The short fields come first, so that a diff shows them.
type Label struct {
	// Run, Attempt and CaseID are empty for an answer that came from elsewhere.
	Run     string `json:"run,omitempty"`
	Attempt string `json:"attempt,omitempty"`
	CaseID  string `json:"case_id,omitempty"`
	// Label is run.OutcomePass or run.OutcomeFail. It is empty in a row that is yet to be labelled.
	Label run.Outcome `json:"label"`
	Note  string      `json:"note,omitempty"`
	// FailedChecks: the answer failed the case's checks, so its run did not ask the judge about it.
	FailedChecks bool `json:"failed_checks,omitempty"`
	// Failure is the class of an answer that failed whatever any check says, as one that was cut off does.
	Failure string `json:"failure,omitempty"`
	// TestHash is that of the case whose checks FailedChecks speaks of.
	TestHash string `json:"test_hash,omitempty"`
	// TaskHash is that of the case as the run had it. While the project's case has the same, the label is about that case.
	TaskHash string `json:"task_hash,omitempty"`
	// Version names this state of the label, and Replaces its earlier ones. They are in the file alone: Set fills them in,
	// and Read uses them up.
	Version    string   `json:"version,omitempty"`
	Replaces   []string `json:"replaces,omitempty"`
	UserPrompt string   `json:"user_prompt"`
	Reply      string   `json:"reply"`
	// Rubric is empty for a case that has no judge_rubric, of which a judge has nothing to say.
	Rubric    []string `json:"judge_rubric"`
	Reference string   `json:"reference,omitempty"`
	// Context is what the application retrieved.
	Context string `json:"context,omitempty"`
	// Shown is nil if the fields above are all that a judge is shown.
	Shown *Shown `json:"shown,omitempty"`

	// Line is where the row was read.
	Line int `json:"-"`
}

// Shown is the rest of a judge.Question: files, and a conversation.
type Shown struct {
	Kind run.Kind `json:"kind"`
	// Files leaves out a text's reply, which is the label's.
	Files     filetree.Tree `json:"files,omitempty"`
	Initial   filetree.Tree `json:"initial,omitempty"`
	Reference filetree.Tree `json:"reference,omitempty"`
	Dialogue  []run.Message `json:"dialogue,omitempty"`
	Tools     []Tool        `json:"tools,omitempty"`
	Images    []run.Image   `json:"images,omitempty"`
	Whole     bool          `json:"whole,omitempty"`
	Context   []string      `json:"context,omitempty"`
}

// Tool is one that was on offer. Its schema is kept as text, since a reader of data sets would reorder its keys.
type Tool struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Parameters  string `json:"parameters,omitempty"`
}

// Of is the row for an attempt's generation, with the case as the run had it. Label and Note are left to the caller.
func Of(runID, attemptID string, c *eval.Case, g *run.Generation) Label {
	q := judge.About(c, g)
	l := Label{Run: runID, Attempt: attemptID, CaseID: c.ID, TaskHash: c.TaskHash(), UserPrompt: c.UserPrompt, Reply: g.Reply}
	l.Rubric = append([]string{}, c.Rubric...)
	if l.TestHash = c.Planned().TestHash; g.Failure != nil {
		l.Failure = string(g.Failure.Class)
	}
	files := maps.Clone(q.Files)
	if c.Artifact.Kind == run.KindText {
		if reply, ok := files[run.ReplyFile]; ok {
			l.Reply = string(reply)
		}
		delete(files, run.ReplyFile)
		reference := q.Reference[run.ReplyFile]
		if q.Dialogue == nil && len(files)+len(c.Initial) == 0 && len(q.Reference) == min(len(reference), 1) {
			if l.Reference = string(reference); len(q.Context) > 0 {
				l.Context = q.Context[0]
			}
			return l
		}
	}
	l.Shown = &Shown{
		Kind: c.Artifact.Kind, Files: files, Initial: c.Initial, Reference: q.Reference,
		Dialogue: q.Dialogue, Images: c.Images(), Whole: q.Whole, Context: q.Context,
	}
	for _, tool := range c.Tools {
		l.Shown.Tools = append(l.Shown.Tools, Tool{tool.Name, tool.Description, string(tool.Parameters)})
	}
	return l
}

// Follow takes the rubric and the reference from the case as it now is, since a run would show the judge those. It reports
// false and changes nothing if the case asks something else than this answer was asked.
func (l *Label) Follow(c *eval.Case) bool {
	if l.TaskHash != c.TaskHash() {
		return false
	}
	reference := c.Turn(c.Turns() - 1).Reference
	if l.Rubric = c.Rubric; l.Shown != nil {
		l.Shown.Reference = reference
	} else {
		l.Reference = string(reference[run.ReplyFile])
	}
	return true
}

// Generation is the answer as checks would read it. It is nil where the row does not hold all of that: for a
// conversation, calls to tools, or an answer that ended in a failure.
func (l Label) Generation() *run.Generation {
	q := l.Question()
	if l.Failure != "" || q.Dialogue != nil {
		return nil
	}
	if len(q.Context) > 0 && q.Context[0] != "" {
		q.Files[run.ContextFile] = []byte(q.Context[0])
	}
	return &run.Generation{Files: q.Files, Reply: l.Reply}
}

// Question is what a run asks its judge about this answer.
func (l Label) Question() judge.Question {
	shown := l.Shown
	if shown == nil {
		shown = &Shown{Kind: run.KindText, Context: []string{l.Context}}
		if l.Reference != "" {
			shown.Reference = filetree.Tree{run.ReplyFile: []byte(l.Reference)}
		}
	}
	c := &eval.Case{ID: l.CaseID, UserPrompt: l.UserPrompt, Rubric: l.Rubric, Artifact: run.Artifact{Kind: shown.Kind}, Initial: shown.Initial}
	c.Messages = []run.Message{{Images: shown.Images}}
	for _, tool := range shown.Tools {
		c.Tools = append(c.Tools, eval.Tool{Name: tool.Name, Description: tool.Description, Parameters: []byte(tool.Parameters)})
	}
	files := filetree.Overlay(shown.Files)
	if shown.Kind == run.KindText {
		files[run.ReplyFile] = []byte(l.Reply)
	}
	return judge.Question{Case: c, Files: files, Reference: shown.Reference, Dialogue: shown.Dialogue, Whole: shown.Whole, Context: shown.Context}
}
