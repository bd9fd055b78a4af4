package run

import (
	"slices"

	"aievals/internal/run/filetree"
)

// Turn is what came of one message of the user's: the artifact as it then stood, and how it was made.
type Turn struct {
	Files   filetree.Tree `json:"files"`
	Reply   string        `json:"reply"`
	Failure *Fault        `json:"failure,omitempty"`
	Trace   Trace         `json:"trace"`
	// Messages counts the entries of the transcript that belong to it.
	Messages int `json:"messages"`
}

// AddTurn continues a conversation with the generation of its next turn.
func (g *Generation) AddTurn(next Generation) {
	said, own, before := next.Transcript, next.Trace, g.Trace
	if len(g.Turns) > 0 {
		said = Fresh(said)
	}
	union := func(a, b []string) []string {
		return slices.Concat(a, slices.DeleteFunc(slices.Clone(b), func(name string) bool { return slices.Contains(a, name) }))
	}
	next.Turns = append(g.Turns, Turn{next.Files, next.Reply, next.Failure, own, len(said)})
	next.Transcript = append(g.Transcript, said...)
	next.Trace.Tools, next.Trace.Commands = slices.Concat(before.Tools, own.Tools), slices.Concat(before.Commands, own.Commands)
	next.Trace.Skills, next.Trace.FilesChanged = union(before.Skills, own.Skills), union(before.FilesChanged, own.FilesChanged)
	if len(before.FilesChanged) > 0 {
		next.Trace.SkillsBeforeEdit = before.SkillsBeforeEdit
	}
	*g = next
}

// EachTurn is the reverse of AddTurn. In a turn's transcript, the turns before it are given.
func (g *Generation) EachTurn() []Generation {
	if len(g.Turns) == 0 {
		return []Generation{*g}
	}
	turns, start := make([]Generation, len(g.Turns)), 0
	for i, turn := range g.Turns {
		end := min(start+max(turn.Messages, 0), len(g.Transcript))
		own := *g
		own.Turns, own.Trace, own.Transcript = nil, turn.Trace, append(AsGiven(g.Transcript[:start]), g.Transcript[start:end]...)
		if i < len(turns)-1 {
			own.Files, own.Reply, own.Failure = turn.Files, turn.Reply, turn.Failure
		}
		turns[i], start = own, end
	}
	return turns
}

// ReviseTurns lets revise change each turn, or the generation itself if it has only the one.
func (g *Generation) ReviseTurns(revise func(index int, turn *Generation)) {
	if len(g.Turns) == 0 {
		revise(0, g)
		return
	}
	var revised Generation
	for i, turn := range g.EachTurn() {
		revise(i, &turn)
		revised.AddTurn(turn)
	}
	*g = revised
}
