// Package memo spares a caller from starting a program again whose outcome is known. The mutants of one reference differ in
// one place, so most of what they run has been run before, on the same input.
package memo

import (
	"context"
	"crypto/sha256"
	"sync"
	"time"
)

// Digest stands for a program with its input, or for an outcome.
type Digest = [sha256.Size]byte

// apart is how long after its first outcome a program must give the same one to be trusted. One that draws lots or tells
// the time will not.
const apart = time.Second

// Memo holds outcomes. It is safe for concurrent use, and its zero value is empty.
type Memo struct {
	mutex   sync.Mutex
	entries map[Digest]*entry
}

type entry struct {
	outcome Digest
	first   time.Time
	varies  bool
	// trusted is nil until the outcome has been seen again.
	trusted any
}

type contextKey struct{}

// With lets all that runs under the context use the memo.
func With(ctx context.Context, m *Memo) context.Context {
	return context.WithValue(ctx, contextKey{}, m)
}

// From gives the context's memo, or nil.
func From(ctx context.Context) *Memo {
	m, _ := ctx.Value(contextKey{}).(*Memo)
	return m
}

// Recall gives the value that was noted for a program, if its outcome is trusted, and else nil.
func (m *Memo) Recall(program Digest) any {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if e := m.entries[program]; e != nil {
		return e.trusted
	}
	return nil
}

// Note records how a run that began at started ended. Nobody may change value afterwards.
func (m *Memo) Note(program, outcome Digest, started time.Time, value any) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	switch e := m.entries[program]; {
	case e == nil:
		if m.entries == nil {
			m.entries = map[Digest]*entry{}
		}
		m.entries[program] = &entry{outcome: outcome, first: time.Now()}
	case e.varies || e.outcome != outcome:
		e.varies, e.trusted = true, nil
	case started.Sub(e.first) >= apart:
		e.trusted = value
	}
}
