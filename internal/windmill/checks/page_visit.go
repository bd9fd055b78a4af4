package checks

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"aievals/internal/eval/check"
	"aievals/internal/run"
	"aievals/internal/windmill/page"
)

// Evidence is kept of so many steps, and of so many calls in each.
const evidencePageSteps, evidencePageCalls = 60, 5

// visit is a page under way.
type visit struct {
	request page.Request
	backend page.Backend
	page    *page.Page
	stubs   map[string]page.Answer
	// dialogs is how the case last said to answer them.
	dialogs string
	// filled is the last fill step's fields.
	filled []pageField

	// Expectations are about the last actions in a row: calls holds those made since the first of them, and before is
	// what the page showed then.
	calls  []page.Call
	before page.Text
	acting bool
	// opened is what the page showed at first, and returned the last answer that it got.
	opened   page.Text
	returned json.RawMessage

	evidence []run.PageEvidence
	now      run.PageEvidence
	shown    string
	// trouble is the last thing that went wrong on the way, which may explain a failure.
	trouble string
}

func (v *visit) close() {
	if v.page != nil {
		v.page.Close()
	}
}

// follow opens the page once the stubs at the head of the steps are in place, and stops at the first step that fails.
func (v *visit) follow(ctx context.Context, steps []pageStep) (failure string, err error) {
	v.stubs = map[string]page.Answer{}
	for i, step := range steps {
		if v.page == nil && step.Do != "stub" {
			if _, err := v.take(ctx, pageStep{Do: "open"}); err != nil {
				return "", err
			}
		}
		if failure, err = v.take(ctx, step); err != nil {
			return "", err
		} else if failure != "" {
			return fmt.Sprintf("step %d, %s: %s%s", i+1, step.Do, failure, check.When(v.trouble != "", "\nbefore that, "+v.trouble)), nil
		}
	}
	if v.page == nil {
		return v.take(ctx, pageStep{Do: "open"})
	}
	return "", nil
}

func (v *visit) take(ctx context.Context, step pageStep) (failure string, err error) {
	v.now = run.PageEvidence{Step: check.Clipped(step.String(), evidenceStepBytes)}
	switch {
	case step.Do == "stub":
		v.stubs[step.Call.Runnable] = *step.Answer
	case step.Do == "answer_dialogs":
		v.dialogs = step.Word
	case step.expects():
		v.acting = false
		failure, err = v.expect(ctx, step)
	default:
		if v.page != nil {
			if !v.acting {
				v.calls, v.before, v.trouble = nil, v.page.View.Text(), ""
			}
			v.acting = true
			v.page.Dismiss, v.page.Reply = v.dialogs == "false", check.When(v.dialogs != "true", v.dialogs)
		}
		failure, err = v.act(ctx, step)
	}
	if v.page != nil {
		if view := v.page.View; len(view.Errors) > 0 {
			v.trouble = "the page threw " + check.Clipped(view.Errors[0], evidenceStepBytes)
		} else if view.Refused != "" {
			v.trouble = check.Clipped(view.Refused, evidenceStepBytes)
		}
		if text := v.page.View.Text().String(); text != v.shown {
			v.shown, v.now.Text = text, check.Clipped(text, 2*evidenceStepBytes)
		}
	}
	if v.now.Failed = failure != "" || err != nil; v.now.Failed || len(v.evidence) < evidencePageSteps {
		v.evidence = append(v.evidence, v.now)
	}
	return failure, err
}

// answer is the page's backend.
func (v *visit) answer(_ context.Context, call page.Call) (page.Answer, error) {
	v.calls = append(v.calls, call)
	answer := v.stubs[call.Runnable]
	if runnable := v.request.App.Runnable(call.Runnable); runnable == nil {
		// Windmill never answers such a call.
		answer, v.trouble = page.Answer{Never: true}, fmt.Sprintf("the page called %.80q, which is no runnable of the app", call.Runnable)
	} else if answer.Result == nil {
		result, err := v.backend.Run(call.Runnable, call.Received(runnable))
		if err != nil {
			return answer, err
		}
		if result.Cap != "" {
			return answer, &page.BrokenError{Cause: call.Runnable + ": " + result.Error}
		}
		if answer.Result, answer.Failed = result.Value, !result.Success; answer.Failed {
			v.trouble = call.Runnable + " failed: " + check.Shortened(result.Error)
		}
	}
	v.returned = answer.Result
	if len(v.now.Calls) < evidencePageCalls {
		v.now.Calls = append(v.now.Calls, showPageCall(call)+" → "+check.Clipped(string(answer.Result), evidenceStepBytes))
	}
	return answer, nil
}

func showPageCall(call page.Call) string {
	return check.Clipped(call.Runnable+" "+string(call.Args), evidenceStepBytes)
}

func (v *visit) act(ctx context.Context, step pageStep) (failure string, err error) {
	switch step.Do {
	case "open", "reload":
		v.close()
		if v.page, err = page.Open(ctx, v.request); err == nil && !v.waitsForStub() {
			err = v.page.Mounted(ctx)
		}
		v.opened = v.page.View.Text()
		return "", err
	case "wait":
		return "", v.page.Wait(ctx, time.Duration(step.Seconds*float64(time.Second)))
	case "fill", "select":
		v.filled = step.Controls
		for i := 0; i < len(step.Controls) && failure == "" && err == nil; i++ {
			failure, err = v.fill(ctx, i)
		}
		return failure, err
	case "press":
		if field := v.lastField(); field != nil {
			return "", v.page.Press(ctx, field, step.Word)
		}
		return "no field that was filled in is on the page", nil
	case "submit":
		return "", v.submit(ctx, step.Controls[0].Target)
	case "try_click":
		control, err := v.seek(ctx, page.Pressable, step.Controls[0].Target, false)
		if control == nil || control.Disabled {
			return "", err
		}
		return v.click(ctx, control)
	}
	kind := page.Ticks
	if step.Do == "click" {
		kind = page.Pressable
	}
	control, err := v.find(ctx, kind, step.Controls[0].Target)
	if control == nil {
		return v.page.View.Missing(kind, step.Controls[0].Target), err
	}
	if step.Do != "click" && control.Checked == (step.Do == "check") {
		return "", nil
	}
	return v.click(ctx, control)
}

// find waits for a control. One with the target's name comes first, even if only the mouse brings it up.
func (v *visit) find(ctx context.Context, kind page.Kind, target page.Target) (*page.Control, error) {
	control, err := v.seek(ctx, kind, target, false)
	if control != nil || err != nil {
		return control, err
	}
	if found, err := v.page.Until(ctx, func() bool {
		control = v.page.View.Find(kind, []page.Target{target}, true)[0]
		return control != nil
	}); found || err != nil {
		return control, err
	}
	return v.seek(ctx, kind, target, true)
}

// seek finds a control that is there now, or that the page draws under the mouse. byOrder is Find's.
func (v *visit) seek(ctx context.Context, kind page.Kind, target page.Target, byOrder bool) (control *page.Control, err error) {
	_, err = v.page.Seek(ctx, target.In, func() bool {
		control = v.page.View.Find(kind, []page.Target{target}, byOrder)[0]
		return control != nil
	})
	return control, err
}

// bringUp puts the mouse where the page draws a control of this name, if it is not there without.
func (v *visit) bringUp(ctx context.Context, kind page.Kind, target page.Target) error {
	_, err := v.page.Seek(ctx, target.In, func() bool { return len(v.page.View.Named(kind, target)) > 0 })
	return err
}

// waitsForStub is true of a page whose first data the case holds back, and which may be blank until then.
func (v *visit) waitsForStub() bool {
	return slices.ContainsFunc(v.calls, func(call page.Call) bool { return v.stubs[call.Runnable].Delay > 0 })
}

func targetsOf(fields []pageField) (targets []page.Target) {
	for _, field := range fields {
		targets = append(targets, field.Target)
	}
	return targets
}

// use notes a control in the evidence, or says why it cannot be used.
func (v *visit) use(control *page.Control) (failure string) {
	v.now.Did = check.Clipped(strings.TrimPrefix(v.now.Did+", "+control.String(), ", "), evidenceStepBytes)
	return check.When(control.Disabled, fmt.Sprintf("the %s is disabled", control))
}

func (v *visit) click(ctx context.Context, control *page.Control) (string, error) {
	if failure := v.use(control); failure != "" {
		return failure, nil
	}
	return "", v.page.Click(ctx, control)
}

// fill looks for all the step's fields each time, since the page may have drawn them anew.
func (v *visit) fill(ctx context.Context, index int) (string, error) {
	field := v.filled[index]
	if err := v.bringUp(ctx, page.Fields, field.Target); err != nil {
		return "", err
	}
	var control, choice *page.Control
	if found, err := v.page.Until(ctx, func() bool {
		view := v.page.View
		// A field that radio buttons stand for has no place in the order of the others.
		typed, at := []page.Target{}, 0
		for i, other := range v.filled {
			stands := view.Choice(other.Target, other.Value)
			if len(view.Named(page.Fields, other.Target)) > 0 {
				stands = nil
			}
			if i == index {
				choice, at = stands, len(typed)
			}
			if stands == nil {
				typed = append(typed, other.Target)
			}
		}
		if choice == nil {
			control = view.Find(page.Fields, typed, true)[at]
		}
		return control != nil || choice != nil
	}); !found {
		return v.page.View.Missing(page.Fields, field.Target), err
	}
	if choice != nil {
		return v.click(ctx, choice)
	}
	if failure := v.use(control); failure != "" {
		return failure, nil
	}
	if control.Type == "select" {
		value, offered := control.Option(field.Value)
		if !offered {
			return fmt.Sprintf("the %s has no option %q", control, field.Value), nil
		}
		field.Value = value
	}
	return "", v.page.Fill(ctx, control, field.Value)
}

// lastField is the lowest on the page of those that were last filled in.
func (v *visit) lastField() (last *page.Control) {
	for _, field := range v.page.View.Find(page.Fields, targetsOf(v.filled), true) {
		if field != nil && (last == nil || field.ID > last.ID) {
			last = field
		}
	}
	return last
}

// submit does what a user would to send the fields off. That nothing can be sent is for the expectations to judge.
func (v *visit) submit(ctx context.Context, target page.Target) error {
	field := v.lastField()
	if button := v.page.View.MainButton(target, field); button != nil {
		failure, err := v.click(ctx, button)
		v.trouble = cmp.Or(failure, v.trouble)
		return err
	}
	for _, key := range []string{"Enter", "Tab"} {
		if field = v.lastField(); field != nil {
			if err := v.page.Press(ctx, field, key); err != nil {
				return err
			}
		}
	}
	return nil
}
