// Package oneshot is the surface on which a model gets the variant as its system message and answers once, without tools.
package oneshot

import (
	"context"

	"aievals/internal/eval"
	"aievals/internal/model/provider"
	"aievals/internal/model/scripted"
	"aievals/internal/project/suite"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// Surface is the oneshot surface.
type Surface struct{}

var _ eval.Surface = Surface{}

// Generate makes one call.
func (Surface) Generate(ctx context.Context, task eval.Task) (run.Generation, error) {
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
func Read(c *suite.Case, g *run.Generation) {
	var err error
	g.Failure = nil
	if g.Files, err = Extract(c, g.Reply, g.Transcript...); err != nil {
		g.Files, g.Failure = filetree.Overlay(c.Initial), run.FaultOf(err)
	}
	g.Trace.FilesChanged = g.Files.ChangedFrom(c.Initial)
}

// Script answers with the artifact as a model would write it.
func (Surface) Script(task eval.Task, answer filetree.Tree) scripted.Script {
	return func(context.Context, scripted.Request) scripted.Reply {
		return scripted.Reply{Text: Reply(task.Case, answer)}
	}
}
