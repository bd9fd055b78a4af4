package checks

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"aievals/internal/eval/check"
	"aievals/internal/project/input/document"
	"aievals/internal/windmill/page"
)

// expect waits for what must be there. What must not is looked for at once, since a wrong message may fade.
func (v *visit) expect(ctx context.Context, step pageStep) (failure string, err error) {
	if strings.HasPrefix(step.Do, "expect_no_") || step.Do == "expect_disabled" {
		return v.examine(ctx, step)
	}
	_, waitErr := v.page.Until(ctx, func() bool {
		failure, err = v.examine(ctx, step)
		return failure == "" || err != nil
	})
	return failure, cmp.Or(err, waitErr)
}

// examine says what is unmet, once the mouse has looked for the controls that the step names.
func (v *visit) examine(ctx context.Context, step pageStep) (string, error) {
	if step.Do == oneOfStep {
		var failures []string
		for _, other := range step.OneOf {
			failure, err := v.examine(ctx, other)
			if failure == "" || err != nil {
				return "", err
			}
			failures = append(failures, failure)
		}
		return strings.Join(failures, "; and "), nil
	}
	for _, control := range step.Controls {
		if err := v.bringUp(ctx, page.Any, control.Target); err != nil {
			return "", err
		}
	}
	return v.unmet(step), nil
}

func (v *visit) unmet(step pageStep) string {
	view := v.page.View
	switch step.Do {
	case "expect_text", "expect_no_text":
		return v.unmetText(*step.Text, step.Do == "expect_text")
	case "expect_call", "expect_no_call":
		return step.Call.unmet(v.calls, step.Do == "expect_call")
	case "expect_value":
		for i, control := range view.Find(page.Valued, targetsOf(step.Controls), true) {
			if want := step.Controls[i]; control == nil {
				return view.Missing(page.Valued, want.Target)
			} else if !control.Holds(want.Value) {
				return fmt.Sprintf("the %s does not hold %q, but %.200q", control, want.Value, control.Shown())
			}
		}
		return ""
	}
	target := step.Controls[0].Target
	named := view.Named(page.Any, target)
	enabled := slices.IndexFunc(named, func(c *page.Control) bool { return !c.Disabled })
	switch {
	case step.Do == "expect_no_control" && len(named) > 0:
		return fmt.Sprintf("the page has the %s", named[0])
	case step.Do == "expect_disabled" && enabled >= 0:
		return fmt.Sprintf("the %s can be used", named[enabled])
	case step.Do == "expect_enabled" && len(named) == 0:
		return view.Missing(page.Any, target)
	case step.Do == "expect_enabled" && enabled < 0:
		return fmt.Sprintf("the %s is disabled", named[0])
	}
	return ""
}

func (v *visit) unmetText(want pageText, present bool) string {
	places, where := []page.Text{v.page.View.Text()}, "the page shows"
	if want.In != "" {
		if places, where = v.page.View.Rows(want.In), fmt.Sprintf("the row of %q shows", want.In); len(places) == 0 {
			return fmt.Sprintf("there is no row with %q; the page shows %.600q", want.In, v.page.View.Text())
		}
	}
	if want.Returned != "" {
		answer, _ := document.ParseJSON(v.returned)
		value, returned := answer.Lookup(want.Returned)
		if !returned {
			return fmt.Sprintf("the page's last call returned no %s", want.Returned)
		}
		want.All = append(slices.Clip(want.All), page.Pattern(strings.Trim(string(value.JSON()), `"`)))
	}
	failure := ""
	for _, text := range places {
		if want.New {
			text = text.Without(v.before)
		}
		if want.SinceOpen {
			text = text.Without(v.opened)
		}
		wrong := want.unmet(text, present)
		if wrong == "" && present {
			return ""
		} else if wrong != "" && failure == "" {
			failure = fmt.Sprintf("%s; %s %.600q", wrong, check.When(want.New || want.SinceOpen, "newly, ")+where, text)
		}
	}
	return failure
}

func (t *pageText) unmet(text page.Text, present bool) string {
	shows := func(pattern page.Pattern) bool { return text.Count(pattern) > 0 }
	if all := slices.Concat(t.All, t.Any); !present {
		if found := slices.IndexFunc(all, shows); found >= 0 {
			return fmt.Sprintf("found %q", all[found])
		}
		return ""
	}
	for _, pattern := range t.All {
		if count := text.Count(pattern); count == 0 {
			return fmt.Sprintf("missing %q", pattern)
		} else if t.Times > 0 && count != t.Times {
			return fmt.Sprintf("found %q %d times, not %d", pattern, count, t.Times)
		}
	}
	if len(t.Any) > 0 && !slices.ContainsFunc(t.Any, shows) {
		return fmt.Sprintf("missing all of %q", t.Any)
	}
	return check.When(t.InOrder && !text.InOrder(t.All), fmt.Sprintf("%q are not in that order", t.All))
}

func (c *pageCall) unmet(all []page.Call, present bool) string {
	var shown []string
	count, fitting, diff := 0, -1, ""
	for i, call := range all {
		if shown = append(shown, showPageCall(call)); c.Runnable == "" || c.Runnable == call.Runnable {
			if count, diff = count+1, c.diff(call.Args); diff == "" {
				fitting = i
			}
		}
	}
	switch {
	case !present && fitting >= 0:
		return "the page called " + shown[fitting]
	case !present:
		return ""
	case count == 0:
		return "the call was not made; calls: " + check.ListOrNone(shown)
	case fitting < 0:
		return diff
	case c.Times > 0 && count != c.Times:
		return fmt.Sprintf("expected %d, got %d: %s", c.Times, count, check.ListOrNone(shown))
	}
	return ""
}

// diff compares only the arguments that the case names. One that was left out is null.
func (c *pageCall) diff(args json.RawMessage) string {
	if c.Args == nil {
		return ""
	}
	names, _ := document.ParseJSON(c.Args.Value)
	given, _ := document.ParseJSON(args)
	named := document.NewObject()
	for _, name := range names.Fields() {
		named = named.With(name.Key, given.Get(name.Key))
	}
	return c.Args.diff(c.Runnable+" args", named.JSON())
}
