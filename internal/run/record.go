package run

import (
	"errors"
	"time"
)

// Record is a small value that workers change by compare-and-swap. The zero Record stands for none.
type Record struct {
	Value    []byte
	Revision uint64
	// Stored is by the broker's clock.
	Stored time.Time
}

// ErrChanged means that a record is no longer at the revision that a write was based on.
var ErrChanged = errors.New("the record has changed")

// DefaultLease outlasts a broker's restart or election, and a busy machine's hiccup.
const DefaultLease = 15 * time.Second
