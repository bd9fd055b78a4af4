package run

import (
	"errors"
	"fmt"
	"time"
)

// Outcome is how an attempt ended.
type Outcome string

// The outcomes.
const (
	OutcomePass    Outcome = "pass"
	OutcomeFail    Outcome = "fail"
	OutcomeError   Outcome = "error"
	OutcomeSkipped Outcome = "skipped"
)

// Scored reports whether the outcome says something about the system under test. An outage does not.
func (o Outcome) Scored() bool {
	return o == OutcomePass || o == OutcomeFail
}

// Class is the cause of any ending other than a pass or a plainly failed check. It decides the outcome.
type Class string

// Causes that count against the system under test.
const (
	ClassNoArtifact   Class = "no_artifact"
	ClassRefusal      Class = "refusal"
	ClassTurnLimit    Class = "turn_limit"
	ClassContextLimit Class = "context_limit"
	ClassTimeLimit    Class = "time_limit"
	// ClassCutOff: the last reply ended at the token cap.
	ClassCutOff Class = "cut_off"
	// ClassResourceLimit: an agent, or what it started, reached a cap on memory, processes, disk or output.
	ClassResourceLimit Class = "resource_limit"
	// ClassUnavailable: it chose a package, language or step that is not on offer.
	ClassUnavailable Class = "unavailable"
	// ClassCrash: a target answered 500, or crashed, on every try; or a checkout's chat crashed in its own code.
	ClassCrash Class = "crash"
	// ClassLeak: a target's reply held one of its secrets.
	ClassLeak Class = "leak"
)

// Causes that may pass, and so are tried again.
const (
	ClassRateLimit Class = "rate_limit"
	// ClassProvider: the provider turned the call down with a 5xx, so it cost nothing.
	ClassProvider Class = "provider"
	// ClassConnection: the request never reached the provider, so it cost nothing.
	ClassConnection Class = "connection"
	// ClassLostCall: the request was sent and no whole answer came. It may have been billed.
	ClassLostCall Class = "lost_call"
	ClassSandbox  Class = "sandbox"
)

// Causes after which no call to that model can succeed.
const (
	ClassAuth         Class = "auth"
	ClassCredit       Class = "credit"
	ClassUnknownModel Class = "unknown_model"
	// ClassCannotStart: a target's command does not come up.
	ClassCannotStart Class = "cannot_start"
)

// Other errors.
const (
	// ClassBadRequest: the provider refused the request for a reason that is not the model's doing.
	ClassBadRequest Class = "bad_request"
	// ClassTooLarge: the request alone is over the provider's tokens_per_minute, and was not sent.
	ClassTooLarge Class = "too_large"
	ClassJudge    Class = "judge"
	// ClassGrader: a grader of the case's crashed, or gave no usable result.
	ClassGrader Class = "grader"
	// ClassAgent: the agent's program cannot do its work here, whatever the model says.
	ClassAgent Class = "agent"
	// ClassTarget: a target turned the request down, or its answer is not as the settings describe it.
	ClassTarget Class = "target"
	// ClassEngine: the Windmill server could not be reached, refused us, or failed by itself.
	ClassEngine Class = "engine"
	// ClassUnsupported: the harness cannot run what the case itself asks for.
	ClassUnsupported Class = "unsupported"
	ClassWorkerLost  Class = "worker_lost"
	ClassInternal    Class = "internal"
)

// Reasons for skipping an attempt.
const (
	ClassCancelled Class = "cancelled"
	ClassStalled   Class = "stalled"
	ClassModelDead Class = "model_dead"
	ClassBudget    Class = "budget"
	// ClassNotGenerated: a rescore, or a file of replies, has nothing to score.
	ClassNotGenerated Class = "not_generated"
)

// MarshalJSON writes no class as null.
func (c Class) MarshalJSON() ([]byte, error) {
	return Nullable(c).MarshalJSON()
}

// Outcome is what an attempt that ends for this cause counts as.
func (c Class) Outcome() Outcome {
	switch c {
	case ClassNoArtifact, ClassRefusal, ClassTurnLimit, ClassContextLimit, ClassTimeLimit, ClassCutOff, ClassResourceLimit, ClassUnavailable, ClassCrash, ClassLeak:
		return OutcomeFail
	case ClassCancelled, ClassStalled, ClassModelDead, ClassBudget, ClassNotGenerated:
		return OutcomeSkipped
	default:
		return OutcomeError
	}
}

// Transient reports whether trying again may help.
func (c Class) Transient() bool {
	return c == ClassRateLimit || c == ClassProvider || c == ClassConnection || c == ClassLostCall || c == ClassSandbox
}

// KillsModel reports whether the model's remaining attempts should be skipped, if it keeps happening.
func (c Class) KillsModel() bool {
	return c == ClassAuth || c == ClassCredit || c == ClassUnknownModel || c == ClassCannotStart
}

// Fault is an error whose class steers the attempt. Its message is stored, so it must hold no key.
type Fault struct {
	Class   Class  `json:"class"`
	Message string `json:"message"`
	// RetryAfter is the least wait that the provider asked for.
	RetryAfter time.Duration `json:"-"`
	// Midway marks a transient fault that struck when part of the reply had been passed on. The call cannot be sent
	// again, so the whole attempt is.
	Midway bool `json:"-"`
	// TimedOut marks a call that we gave up on. It is tried once more at most, since each try is long and may be billed.
	TimedOut bool `json:"-"`
	// Stale marks the refusal of a token that can be renewed. The call is sent once more, with a new one.
	Stale bool `json:"-"`
}

// Faultf makes a Fault.
func Faultf(class Class, format string, args ...any) *Fault {
	return &Fault{Class: class, Message: fmt.Sprintf(format, args...)}
}

func (f *Fault) Error() string {
	return f.Message
}

// FaultOf finds the Fault in a non-nil err. An error without one is ours, and so never a score.
func FaultOf(err error) *Fault {
	if fault, ok := errors.AsType[*Fault](err); ok {
		return fault
	}
	return &Fault{Class: ClassInternal, Message: err.Error()}
}
