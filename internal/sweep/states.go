package sweep

// known is what a process has found out about a run. It learns in two steps: what there is under the run's id, and, if
// that does not settle it, what the run's events say.
type known struct {
	// The flags: --run-id, --detach, and no --nats.
	named, detach, local bool

	// folder: results/ holds a run of this id.
	folder bool
	plan   planOnBroker
	// brokerEpoch is the latest that began on the broker. queued: the broker has been told all that the latest epoch
	// needs, which is a producer's last step before the jobs.
	brokerEpoch int
	queued      bool

	// read: the folder has taken in the broker's events, and the rest is what it says then.
	read  bool
	epoch int
	ended bool
	// due counts the attempts that are released and have no score.
	due int
}

type planOnBroker int

const (
	planAbsent planOnBroker = iota
	planStored
	planDamaged
	planCleared
)

// source is whose plan a run's id stands for.
type source string

const (
	fromRequest source = "request"
	fromFolder  source = "folder"
	fromBroker  source = "broker"
	// fromNowhere: the id is taken, and its plan is out of reach.
	fromNowhere source = "nowhere"
)

func (k known) source() source {
	switch {
	case k.plan == planStored:
		return fromBroker
	case k.folder:
		return fromFolder
	case k.plan == planAbsent:
		return fromRequest
	default:
		return fromNowhere
	}
}

type step string

const (
	// stepLeave: whoever follows the run queues what its first producer did not.
	stepLeave step = "leave"
	// stepQueue begins the first epoch without a folder, and leaves the folding to an aggregator.
	stepQueue step = "queue"
	// stepRead folds the broker's events into the folder, to decide again.
	stepRead   step = "read"
	stepFinish step = "finish"
	// stepJoin follows the epoch that a fleet is working on.
	stepJoin step = "join"
	// stepTakeOver joins an epoch whose producer died before it queued, and does what that left undone.
	stepTakeOver step = "take over"
	stepBegin    step = "begin"
	// stepMove begins an epoch on a fleet that has to be told of the scores that the folder gathered elsewhere.
	stepMove step = "move"
)

// next is the one table of new, resumed and joined runs. The first row that fits holds.
func (k known) next() step {
	leaving := !k.read && k.detach && !k.local && k.source() != fromFolder
	// Only a resume gives a run another epoch. Asking for it again by its id does not, unless its process has died.
	askedAgain := k.named && k.epoch > 0
	onFleet := askedAgain && !k.local && k.brokerEpoch == k.epoch
	switch {
	case leaving && k.queued:
		return stepLeave
	case leaving && k.brokerEpoch <= 1 && !k.folder:
		return stepQueue
	case !k.read:
		return stepRead
	case k.due == 0, askedAgain && k.ended:
		return stepFinish
	case onFleet && k.queued:
		return stepJoin
	case onFleet:
		return stepTakeOver
	case !k.local && k.epoch > 0 && !k.queued:
		return stepMove
	default:
		return stepBegin
	}
}
