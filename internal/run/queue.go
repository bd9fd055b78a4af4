package run

// QueueKind names a back end of the job queue.
type QueueKind string

// The back ends.
const (
	QueueJetStream QueueKind = "jetstream"
	QueueRedis     QueueKind = "redis"
)

// EventQueued says that an epoch's jobs belong in Queue, and that the stream holds all that workers need for them.
// From then on anyone may queue those that are missing.
const EventQueued EventKind = "queued"

// Describe names the back end with the flag that chooses it.
func (k QueueKind) Describe() string {
	if k == QueueRedis {
		return "Redis (--redis)"
	}
	return "JetStream (no --redis)"
}
