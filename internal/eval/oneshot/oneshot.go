// Package oneshot is the surface on which a model gets the variant as its system message and answers once, without tools.
package oneshot

import (
	"context"
	"slices"

	"aievals/internal/eval"
	"aievals/internal/eval/host"
	"aievals/internal/eval/reply"
	"aievals/internal/model/provider"
	"aievals/internal/model/scripted"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// Surface is the oneshot surface.
var Surface = &eval.Surface{
	Name:   run.SurfaceOneshot,
	Doc:    "One call with no tools. The variant is the system message, and the reply is the answer.",
	Makes:  func(kind *eval.Kind) bool { return kind.Reply != nil },
	Open:   func(context.Context, *host.Host, []run.PlannedArm) (eval.Driver, error) { return Driver{}, nil },
	Reread: Read,
}

// Driver makes one call for each task.
type Driver struct{}

// UserMessage is what the model is sent for a case.
func UserMessage(c eval.Brief, offer run.Offer) string {
	return eval.KindOf(c.Artifact.Kind).Reply.Ask(c, offer)
}

// Extract makes the artifact from a reply, which may hold reasoning. One that has no artifact is a *run.Fault.
func Extract(c eval.Brief, text string, chat ...run.Message) (filetree.Tree, error) {
	return eval.KindOf(c.Artifact.Kind).Reply.Read(c, reply.Answer(text, append(slices.Clip(chat), run.Message{Text: c.UserPrompt})...))
}

// Reply is the reverse of Extract.
func Reply(c eval.Brief, artifact filetree.Tree) string {
	return eval.KindOf(c.Artifact.Kind).Reply.Write(c, artifact)
}

// Generate implements eval.Driver.
func (Driver) Generate(ctx context.Context, task eval.Task) (run.Generation, error) {
	question := run.Message{Role: run.RoleUser, Text: UserMessage(task.Case, task.Offer)}
	reply, err := task.Model.Complete(ctx, provider.Request{System: task.Variant.Text, Messages: []provider.Message{{Message: question}}})

	g := run.Generation{Files: filetree.Overlay(task.Case.Initial), Reply: reply.Message.Text, Trace: run.Trace{StopReason: reply.StopReason}}
	if task.Variant.Text != "" {
		g.Transcript = append(g.Transcript, run.Message{Role: run.RoleSystem, Text: task.Variant.Text})
	}
	g.Transcript = append(g.Transcript, question)
	if reply.Message.Role != "" {
		g.Transcript = append(g.Transcript, reply.Message.Message)
	}
	if err != nil {
		return g, err
	}
	if Read(task.Case, &g); g.Failure != nil {
		return g, g.Failure
	}
	return g, nil
}

// Read sets a generation's artifact, or its failure, from its reply.
func Read(c eval.Brief, g *run.Generation) {
	var err error
	g.Failure = nil
	if g.Files, err = Extract(c, g.Reply, g.Transcript...); err != nil {
		g.Files, g.Failure = filetree.Overlay(c.Initial), run.FaultOf(err)
	}
	g.Trace.FilesChanged = g.Files.ChangedFrom(c.Initial)
}

// Script answers with the artifact as a model would write it.
func (Driver) Script(task eval.Task, _ *eval.Case, answer filetree.Tree) scripted.Script {
	return func(context.Context, scripted.Request) scripted.Reply {
		return scripted.Reply{Text: Reply(task.Case, answer)}
	}
}
