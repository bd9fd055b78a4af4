package run

// QueueKind names a back end of the job queue.
type QueueKind string

// The back ends.
const (
	QueueJetStream QueueKind = "jetstream"
	QueueRedis     QueueKind = "redis"
)

// Describe names the back end with the flag that chooses it.
func (k QueueKind) Describe() string {
	if k == QueueRedis {
		return "Redis (--redis)"
	}
	return "JetStream (no --redis)"
}
