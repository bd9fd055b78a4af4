package eval

import (
	"context"
	"slices"

	"aievals/internal/eval/check"
	"aievals/internal/eval/host"
	"aievals/internal/model/chat"
	"aievals/internal/model/scripted"
	"aievals/internal/project/config"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// Surface is a way of driving an AI system. Only Name, Doc and Open must be set.
type Surface struct {
	Name run.Surface
	Doc  string
	// Makes says which kinds of artifact it can make. Without it, any.
	Makes func(*Kind) bool
	// Variants is how a variant of it is written, under variants/ and the surface's name, with / for each dash.
	Variants VariantForm
	// Tools: its attempts call tools, so the tool checks apply.
	Tools bool
	// Converses: it takes a case's messages, images and tools as they are. Every surface takes follow-ups.
	Converses bool
	// Agents, if set, lists what --agent may name. An agent works in a folder, with skills and a shell, and each has arms of its own.
	Agents func(*config.Settings) []string
	// NoModel: it calls no model through us. Its arms need no --model, and their cost is unknown.
	NoModel bool
	// Whole: its replies are what users see, so no reasoning is taken out of them.
	Whole bool
	// Unhashed: to add it to a case's other surfaces leaves the case's hash, and so its history, as it is.
	Unhashed bool
	// Needs, if set, says what the settings lack for it, or nothing. A run then leaves it out, unless it was asked for by name.
	Needs func(*config.Settings) string
	// Origin is set if its production text comes from windmill_source.
	Origin *Origin

	// Check refuses a plan that cannot work, and may say something of one that can. It also runs on --dry-run, so it
	// installs and runs nothing.
	Check func(h *host.Host, arms []run.PlannedArm, bundle *Bundle) (notes []string, err error)
	// Prepare runs on the producer, and gathers what workers need beyond the project.
	Prepare func(ctx context.Context, h *host.Host, arms []run.PlannedArm) (Production, error)
	// Open runs on a worker. arms are those of the one run that a local worker will serve. They are nil on a fleet, where a
	// worker may never get a job for the surface and so should install nothing yet.
	Open func(ctx context.Context, h *host.Host, arms []run.PlannedArm) (Driver, error)
	// Missing lists what a case demands that no attempt with these tools could do. Without it, that is the tools which its checks name.
	Missing func(ctx context.Context, h *host.Host, c *Case, offer run.Offer, tools []string) ([]string, error)
	// Draft gives what `variants new` starts from: a variant that behaves as the baseline does. Without it, that is the
	// baseline as the project has it.
	Draft func(context.Context, *host.Host) (Variant, error)
	// Reread, for a surface that takes the artifact from the reply, does so again when a run is rescored.
	Reread func(Brief, *run.Generation)
}

// CanMake reports whether a case of that kind can run on the surface.
func (s *Surface) CanMake(kind *Kind) bool { return s.Makes == nil || s.Makes(kind) }

// Runs reports whether a case runs on the surface. A case need not name a target or replies, so its hash stays as it is.
func (s *Surface) Runs(c *Case) bool {
	if s.Name == run.SurfaceTarget && len(c.Initial)+len(c.Workspace) > 0 {
		return false
	}
	return slices.Contains(c.Surfaces, s.Name) || s.Name.IsUsersOwn() && s.CanMake(c.Kind())
}

// HasTools is a condition for SurfaceNames.
func HasTools(s *Surface) bool { return s.Tools }

// HasAgents is a condition for SurfaceNames.
func HasAgents(s *Surface) bool { return s.Agents != nil }

// Production is the outside text that a surface's variants are laid over.
type Production struct {
	// Assets reaches workers as Task.Assets.
	Assets filetree.Tree
	// Sources holds its versions and hashes. A change in them counts as a change of prompt.
	Sources map[string]string
	// Programs holds the versions of what some arms run. They are only recorded, or one agent's prompt hash would depend on
	// which others were chosen.
	Programs map[string]string
}

// Task is one turn of an attempt's generation.
type Task struct {
	AttemptID string
	Case      Brief
	// FollowedUp is set on every turn of a case that has follow-ups.
	FollowedUp bool
	// Retry is set on the turn with which a later round begins.
	Retry   *Retry
	Variant Variant
	// Agent is set on a surface that has agents.
	Agent string
	Offer run.Offer
	// Assets holds the surface's Production.Assets, at the arm's revision, under the surface's name.
	Assets map[string]filetree.Tree
	Model  chat.Model
	// CheckedTools names the tools whose calls the case checks on a target, so that a driver can see to it that it misses none.
	CheckedTools []string
	// Missing is Surface.Missing for this case. A driver asks once it knows its tools, since every model would fail such a case alike.
	Missing func(ctx context.Context, tools []string) ([]string, error)
}

// Task starts a task for a case.
func (s *Surface) Task(h *host.Host, c *Case, offer run.Offer) Task {
	task := Task{Case: c.Brief(), FollowedUp: len(c.FollowUps) > 0, Offer: offer, CheckedTools: check.CheckedTools(c.AllChecks())}
	task.Missing = func(ctx context.Context, tools []string) ([]string, error) {
		if s.Missing == nil {
			return check.Missing(c.AllChecks(), s.Name, tools, nil), nil
		}
		return s.Missing(ctx, h, c, offer, tools)
	}
	return task
}

// Driver fills a file tree. It serves many tasks at once, and is closed with its worker if it is an io.Closer.
// For a follow-up it is asked again, with all that was said so far
// in the task's Conversation.
type Driver interface {
	// Generate returns what it has, beside any error. A fault whose class is a fail is the doing of the system under test, and
	// is scored; the worker fills in the generation's ids, failure and effort. When ctx ends, so must all that it started.
	Generate(ctx context.Context, task Task) (run.Generation, error)
}

// Resumer is a Driver that keeps something from one turn of an attempt to the next, such as an agent's session.
type Resumer interface {
	// Session gives the Driver of one attempt's turns, and what must be called after the last.
	Session() (turns Driver, end func())
}

// Scripter is a Driver through which the scripted models can answer.
type Scripter interface {
	// Script plays a model that gives answer, a whole artifact for one turn of a case. An empty answer gives no artifact.
	Script(task Task, c *Case, answer filetree.Tree) scripted.Script
}
