// Package memo spares a caller from starting a program again whose outcome is known. The mutants of one reference differ in
// one place, so most of what they run has been run before, on the same input.
package memo

import (
	"context"
	"crypto/sha256"
	"sync"
	"sync/atomic"
	"time"
)

// Digest stands for a program with its input, or for an outcome.
type Digest = [sha256.Size]byte

// apart is how long after its first outcome a program must give the same one to be trusted. That weeds out most that draw
// lots or tell the time. It proves nothing, so a caller confirms without the memo whatever must be certain.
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

// Use is one piece of work's use of a Memo.
type Use struct {
	*Memo
	recalled atomic.Bool
}

// With lets all that runs under the context use the memo.
func With(ctx context.Context, m *Memo) (context.Context, *Use) {
	use := &Use{Memo: m}
	return context.WithValue(ctx, contextKey{}, use), use
}

// From gives nil if the context has no memo.
func From(ctx context.Context) *Use {
	use, _ := ctx.Value(contextKey{}).(*Use)
	return use
}

// Recalled reports whether the work may have left anything out.
func (u *Use) Recalled() bool { return u.recalled.Load() }

// Recall gives the value that was noted for a program, if its outcome is trusted, and else nil.
func (u *Use) Recall(program Digest) any {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	if e := u.entries[program]; e != nil && e.trusted != nil {
		u.recalled.Store(true)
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
