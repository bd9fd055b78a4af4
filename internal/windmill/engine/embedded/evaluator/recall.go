package evaluator

import (
	"crypto/sha256"
	"fmt"
	"time"

	"aievals/internal/sandbox/memo"
)

// A memo holds a conversation move by move: what the child said next, after the task and all the answers so far.
type move struct {
	message
	// took comes with an outcome.
	took time.Duration
}

// position stands for a conversation up to some point.
type position memo.Digest

func opening(first task) position {
	return position{}.after(fmt.Sprintf("%#v", first))
}

func (p position) after(text string) position {
	return sha256.Sum256(append(p[:], text...))
}

// recall plays a conversation from the memo, with the scope's present answers. It gives up at the first that is new.
func recall(known *memo.Use, first task, scope Scope) (outcome move, found bool) {
	for at := opening(first); ; {
		next, found := known.Recall(at).(move)
		if !found || next.Ask == "" {
			return next, found
		}
		at = at.after(scope.reply(next.message).text())
	}
}

// note records a whole conversation, in which the child's messages and ours take turns.
func note(known *memo.Use, first task, said []message, started time.Time, took time.Duration) {
	at := opening(first)
	for i, m := range said {
		if i%2 == 0 {
			known.Note(at, position{}.after(m.text()), started, move{m, took})
		} else {
			at = at.after(m.text())
		}
	}
}

func (m message) text() string {
	if m.Thrown != nil {
		return "thrown " + *m.Thrown
	}
	return fmt.Sprintf("%q %q %s", m.Ask, m.Key, m.Value)
}
