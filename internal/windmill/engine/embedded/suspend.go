package embedded

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"aievals/internal/project/input/document"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
)

const defaultSuspendSeconds = 30 * 60

// approval is an engine.Approval with its payload read.
type approval struct {
	step, approver string
	payload        *document.Value
	reject         bool
}

// resumption is what the step after a suspend sees.
type resumption struct {
	payloads, approvers []*document.Value
	// result is the suspended step's. Windmill files it under the id of the step that waits, waitingID, until that has run.
	result    *document.Value
	waitingID string
}

func (r resumption) latest() *document.Value {
	if len(r.payloads) == 0 {
		return nil
	}
	return r.payloads[len(r.payloads)-1]
}

// suspend answers a step's suspend from the request's approvals. It returns the wrapper that fails the flow, or nil.
func (f *flowRun) suspend(step *windmill.Step) *document.Value {
	var refusal *document.Value
	f.resumed.result = f.previous
	for refusal == nil && len(f.resumed.payloads) < step.Suspend.RequiredEvents {
		switch answer, found := f.approvals.take(step.ID); {
		case !found:
			f.trace.waited += float64(cmp.Or(step.Suspend.TimeoutSeconds, defaultSuspendSeconds))
			refusal = wrap(newError(errorTimedOut, fmt.Sprintf("Timed out with %d of %d approvals", len(f.resumed.payloads), step.Suspend.RequiredEvents)))
		default:
			if answer.reject {
				refusal = wrap(newError(errorDisapproved, "Disapproved by "+answer.approver))
			}
			f.resumed.payloads = append(f.resumed.payloads, answer.payload.Stored())
			f.resumed.approvers = append(f.resumed.approvers, document.NewString(answer.approver))
		}
	}
	if refusal != nil && step.Suspend.ContinueOnDisapproveTimeout {
		f.resumed.payloads = append(f.resumed.payloads, refusal)
		return nil
	}
	return refusal
}

// approvals holds the answers that are still unused.
type approvals struct {
	mu   sync.Mutex
	left []approval
}

func readApprovals(given []engine.Approval) (*approvals, error) {
	all := &approvals{}
	for i, one := range given {
		answer := approval{step: one.Step, approver: cmp.Or(one.Approver, "anonymous"), reject: one.Reject}
		if len(one.Payload) > 0 {
			var err error
			if answer.payload, err = document.ParseJSON(one.Payload); err != nil {
				return nil, fmt.Errorf("the payload of approval %d: %w", i+1, err)
			}
		}
		all.left = append(all.left, answer)
	}
	return all, nil
}

func (a *approvals) take(stepID string) (approval, bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	i := slices.IndexFunc(a.left, func(answer approval) bool { return answer.step == "" || answer.step == stepID })
	if i < 0 {
		return approval{}, false
	}
	answer := a.left[i]
	a.left = slices.Delete(a.left, i, i+1)
	return answer, true
}
