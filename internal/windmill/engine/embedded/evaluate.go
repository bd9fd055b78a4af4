package embedded

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/embedded/evaluator"
	"aievals/internal/windmill/engine/script"
	"aievals/internal/windmill/expression"
)

// site is where an expression is evaluated.
type site struct {
	place windmill.Place
	// previous is previous_result, and also result where the place has that.
	previous *document.Value
	// extra holds the names that only this place has.
	extra map[string]*document.Value
	// detached: the expression belongs to a tool of a nested agent, whose job Windmill does not link to the flow.
	detached bool
}

func (at site) hasResults() bool { return at.place.HasResults() && !at.detached }

func (at site) isStop() bool {
	return at.place == windmill.PlaceStopAfterIf || at.place == windmill.PlaceStopAfterAllItersIf
}

// mistake is an error of the flow's own making. What it does to the flow depends on where it is met.
type mistake struct{ message string }

func (m *mistake) Error() string { return m.message }

func mistakef(format string, args ...any) error {
	return &mistake{fmt.Sprintf(format, args...)}
}

func (f *flowRun) transform(ctx context.Context, transform *windmill.Transform, at site) (*document.Value, error) {
	if transform.Type != windmill.TransformJavaScript {
		return transform.Value, nil
	}
	return f.evaluate(ctx, transform.Expr, at)
}

func (f *flowRun) holds(ctx context.Context, predicate windmill.Predicate, at site) (bool, error) {
	value, err := f.evaluate(ctx, predicate.Expr, at)
	if err == nil && value.Kind() != document.Bool {
		err = mistakef("Expected a boolean value from %s `%s`, found %s", at.place, predicate.Expr, brief(value))
	}
	return value.IsTrue(), err
}

// number evaluates a timeout, a parallelism or a sleep. Absent and null are both 0.
func (f *flowRun) number(ctx context.Context, transform *windmill.Transform, at site) (float64, error) {
	if transform == nil {
		return 0, nil
	}
	value, err := f.transform(ctx, transform, at)
	n, ok := value.Float()
	if err == nil && !ok && value.Kind() != document.Null {
		err = mistakef("Expected a number value for %s, found %s", at.place, brief(value))
	}
	return n, err
}

// evaluate takes the first of Windmill's three routes that fits: a stored value, a bare path, JavaScript.
func (f *flowRun) evaluate(ctx context.Context, text string, at site) (*document.Value, error) {
	source, globals := expression.Source(at.place, text), f.globals(at)
	if value, ok := stored(source, globals); ok {
		return value, nil
	}
	if at.hasResults() {
		if id := f.precedingID(at); id != "" && source == "results."+id {
			return at.previous, nil
		}
		if path, ok := expression.BarePath(source); ok {
			return follow(f.results.get(path.Step), path.Keys).Stored(), nil
		}
	}
	return f.javaScript(ctx, source, globals, at)
}

// precedingID is the id under which results gives previous_result, in place of what that step stored.
func (f *flowRun) precedingID(at site) string {
	if at.isStop() {
		return ""
	}
	return f.previousID
}

func (f *flowRun) javaScript(ctx context.Context, source string, globals map[string]*document.Value, at site) (*document.Value, error) {
	limit := min(f.clock.remaining(), expressionTime)
	data, took, err := f.evaluator.Evaluate(ctx, expression.Program(source), evaluator.Scope{
		Globals:    slices.Sorted(maps.Keys(globals)),
		HasResults: at.hasResults(),
		Answer: func(kind evaluator.Lookup, key string) (json.RawMessage, error) {
			if kind == evaluator.LookupState {
				return f.userState(ctx, source, at, key)
			}
			value, err := f.lookUp(globals, at, kind, key)
			return value.JSON(), err
		},
	}, limit)
	f.clock.charge(took)
	if thrown, ok := errors.AsType[*evaluator.ThrownError](err); ok {
		if lackedByGoja.MatchString(thrown.Message) {
			return nil, run.Faultf(run.ClassUnsupported, "the expression `%s` uses what Windmill has and the embedded executor lacks: %s", shorten(source), thrown.Message)
		}
		return nil, mistakef("Error during isolated evaluation of expression `%s`: %s", source, thrown.Message)
	}
	if reached, ok := errors.AsType[*evaluator.CapError](err); ok {
		if reached.Cap == engine.CapTime && limit < expressionTime {
			return nil, f.clock.expired()
		}
		return nil, capf(reached.Cap, "the expression `%s` %s", shorten(source), reached.Cause)
	}
	if err != nil {
		return nil, err
	}
	return admit(data)
}

var readsResults = regexp.MustCompile(`results(\.|\[|\?\.)`)

// userState serves flow_user_state, which Windmill binds along with results: in a stop, only if its text reads those.
func (f *flowRun) userState(ctx context.Context, source string, at site, key string) (json.RawMessage, error) {
	if !at.hasResults() || at.isStop() && !readsResults.MatchString(source) {
		return nil, errors.New("flow_user_state() is not available here")
	}
	return f.session.UserState(script.RootJob(ctx), key), nil
}

var lackedByGoja = regexp.MustCompile(`\b(performance|queueMicrotask|WeakRef) is not defined|no member 'fromAsync'|Invalid flags supplied to RegExp constructor '\w*d`)

func (f *flowRun) globals(at site) map[string]*document.Value {
	globals := map[string]*document.Value{
		"flow_input": f.args, "flow_env": f.env, "previous_result": at.previous, "error": errorOf(at.previous),
	}
	if at.place.HasResult() {
		globals["result"] = at.previous
	} else {
		globals["params"] = document.NewObject()
	}
	switch at.place {
	case windmill.PlaceInput, windmill.PlaceFailureInput, windmill.PlaceIterator, windmill.PlaceSkipIf, windmill.PlaceBranch:
		globals["resume"] = f.resumed.latest()
		globals["resumes"] = document.NewArray(f.resumed.payloads...)
		globals["approvers"] = document.NewArray(f.resumed.approvers...)
	default:
	}
	maps.Copy(globals, at.extra)
	return globals
}

func (f *flowRun) lookUp(globals map[string]*document.Value, at site, kind evaluator.Lookup, key string) (*document.Value, error) {
	switch kind {
	case evaluator.LookupResult:
		if key == f.precedingID(at) {
			return at.previous, nil
		}
		if key != "" && key == f.resumed.waitingID && f.precedingID(at) != "" {
			return f.resumed.result.Stored(), nil
		}
		return f.results.get(key).Stored(), nil
	case evaluator.LookupResource:
		return windmill.ResolveResource(f.session, key)
	case evaluator.LookupVariable:
		if text, ok := f.session.Variable(key); ok {
			return document.NewString(text), nil
		}
		return nil, fmt.Errorf("variable %s %w", key, windmill.ErrNotFound)
	default:
		return globals[key], nil
	}
}

var javaScriptName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// stored finds a value that is passed on untouched, so that it keeps digits which JavaScript would lose.
func stored(source string, globals map[string]*document.Value) (*document.Value, bool) {
	if value, bound := globals[source]; bound {
		return value, true
	}
	if name, key, _ := strings.Cut(source, "."); name == "flow_input" || name == "flow_env" {
		value, found := globals[name].Lookup(key)
		// JavaScript would give null for a missing key too, at the price of a process.
		return value, found || globals[name] != nil && javaScriptName.MatchString(key)
	}
	return nil, false
}

func follow(value *document.Value, keys []string) *document.Value {
	for _, key := range keys {
		if index, err := strconv.Atoi(key); err == nil && index < len(value.Items()) {
			value = value.Items()[index]
		} else {
			value = value.Get(key)
		}
	}
	return value
}

// results is the map behind results.ID. Only the goroutine that made one writes to it, and never while a private one
// that falls back to it is in use.
type results struct {
	own       map[string]*document.Value
	enclosing *results
}

func newResults(enclosing *results) *results {
	return &results{map[string]*document.Value{}, enclosing}
}

func (r *results) get(id string) *document.Value {
	for ; r != nil; r = r.enclosing {
		if value, found := r.own[id]; found {
			return value
		}
	}
	return nil
}
