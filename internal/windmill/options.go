package windmill

import (
	"math"

	"aievals/internal/project/input/document"
)

// options reads the fields that stand beside a step's value.
func (p flowParser) options(step *Step, module object) {
	step.SkipIf = predicate(module.child("skip_if"))
	step.StopAfterIf = stop(module.child("stop_after_if"))
	step.StopAfterAllItersIf = stop(module.child("stop_after_all_iters_if"))
	step.Retry = p.retry(module.child("retry"))
	step.ContinueOnError = module.flag("continue_on_error")
	step.Sleep = transform(module.child("sleep"))
	step.Timeout = numberOrTransform(module, "timeout", math.MinInt32, math.MaxInt32)
	if module.Get("cache_ttl").Kind() != document.Null {
		step.CacheTTL = new(module.integer("cache_ttl", 0, math.MaxUint32))
	}
	if mock := module.child("mock"); mock.flag("enabled") {
		step.Mock = &Mock{mock.Get("return_value")}
	}
	if suspend := module.child("suspend"); suspend.present() {
		step.Suspend = &Suspend{
			RequiredEvents:              suspend.integer("required_events", 0, math.MaxUint32),
			TimeoutSeconds:              suspend.integer("timeout", 0, math.MaxUint32),
			ContinueOnDisapproveTimeout: suspend.flag("continue_on_disapprove_timeout"),
		}
	}
}

func predicate(o object) *Predicate {
	if !o.present() {
		return nil
	}
	o.require("expr")
	return &Predicate{o.text("expr"), o.Get("expr").Line()}
}

func stop(o object) *Stop {
	if !o.present() {
		return nil
	}
	o.require("skip_if_stopped")
	parsed := &Stop{Predicate: *predicate(o), SkipIfStopped: o.flag("skip_if_stopped"), ErrorIncludeResult: o.flag("error_include_result")}
	if message := o.field("error_message", document.String); message != nil {
		parsed.ErrorMessage = new(message.Text())
	}
	return parsed
}

func (p flowParser) retry(o object) *Retry {
	if !o.present() {
		return nil
	}
	constant, exponential := o.child("constant"), o.child("exponential")
	retry := &Retry{
		ConstantAttempts:    constant.integer("attempts", 0, math.MaxUint32),
		ConstantSeconds:     constant.integer("seconds", 0, math.MaxUint16),
		ExponentialAttempts: exponential.integer("attempts", 0, math.MaxUint32),
		ExponentialSeconds:  exponential.integer("seconds", 0, math.MaxUint16),
		Multiplier:          1,
		If:                  predicate(o.child("retry_if")),
	}
	exponential.integer("random_factor", math.MinInt8, math.MaxInt8)
	if exponential.Get("multiplier").Kind() != document.Null {
		retry.Multiplier = exponential.integer("multiplier", 0, math.MaxUint16)
	}
	if !p.preview && retry.ExponentialAttempts > 0 && retry.ExponentialSeconds == 0 {
		p.failf(exponential.Line(), "%s must be above 0 when there are attempts", exponential.nameOf("seconds"))
	}
	return retry
}
