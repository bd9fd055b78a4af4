// Package oneshot is the surface on which a model gets the variant as its system message and answers once, without tools.
package oneshot

import (
	"context"

	"aievals/internal/filetree"
	"aievals/internal/provider"
	"aievals/internal/run"
	"aievals/internal/scripted"
	"aievals/internal/surface"
)

// Surface is the oneshot surface.
type Surface struct{}

var _ surface.Surface = Surface{}

// Generate makes one call. A reply that was cut off is taken as it is, and Trace.StopReason says so.
func (Surface) Generate(ctx context.Context, task surface.Task) (run.Generation, error) {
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
	files, err := Extract(task.Case, g.Reply)
	if err != nil {
		return g, err
	}
	g.Files, g.Trace.FilesChanged = files, files.ChangedFrom(task.Case.Initial)
	return g, nil
}

// Script answers with the artifact as a model would write it.
func (Surface) Script(task surface.Task, answer filetree.Tree) scripted.Script {
	return func(context.Context, scripted.Request) scripted.Reply {
		return scripted.Reply{Text: Reply(task.Case, answer)}
	}
}
