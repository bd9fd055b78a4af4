package results

// Done reports whether this epoch has no more to do for an attempt.
func (l *Ledger) Done(attemptID string) bool {
	e := l.find(attemptID)
	return e == nil || l.ending != nil || l.isDone(e)
}
