// Package surface says what a way of driving an AI system must do. Its sub-packages are the ways.
package eval

import (
	"context"

	"aievals/internal/model/chat"
	"aievals/internal/model/scripted"
	"aievals/internal/project/suite"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// Task is one attempt's generation.
type Task struct {
	AttemptID string
	// Case holds the expected answers too. A surface must let none of them reach the model.
	Case    *suite.Case
	Variant suite.Variant
	// Agent is set on the cli surface.
	Agent string
	Offer run.Offer
	// Assets is what the producer gathered for the surfaces, such as production prompts, by the surfaces' own names for it.
	Assets map[string]filetree.Tree
	Model  chat.Model
}

// Surface fills a file tree by driving a model. It serves many tasks at once.
type Surface interface {
	// Generate returns what it has, beside any error. A fault whose class is a fail is the model's doing, and is
	// scored; the worker fills in the generation's ids, failure and effort. When ctx ends, so must all that it started.
	Generate(ctx context.Context, task Task) (run.Generation, error)
	// Script plays a model that gives answer, a whole artifact, through this surface. An empty answer gives no artifact.
	Script(task Task, answer filetree.Tree) scripted.Script
}
