package evaluator

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/dop251/goja"
	"github.com/evanw/esbuild/pkg/api"

	"aievals/internal/sandbox"
	"aievals/internal/windmill/expression"
)

var child = sandbox.Register("expressions", serve)

const (
	maxCallDepth = 5000
	maxGoStack   = 64 << 20
)

func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

func serve(stdin io.Reader, stdout io.Writer) error {
	debug.SetMaxStack(maxGoStack)
	in, out := json.NewDecoder(stdin), newEncoder(stdout)
	grown := sandbox.Growth()
	for {
		var next task
		if err := in.Decode(&next); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		// Each program gets a runtime of its own, so that none sees what another changed, in this attempt or another.
		value, err := (&machine{vm: goja.New(), in: in, out: out}).run(next)
		outcome := message{Value: value}
		if err != nil {
			outcome = message{Thrown: new(err.Error())}
		}
		outcome.Grown = grown()
		if err := out.Encode(outcome); err != nil {
			return err
		}
	}
}

// machine runs one program.
type machine struct {
	vm  *goja.Runtime
	in  *json.Decoder
	out *json.Encoder
	// parse and stringify are JSON's, taken before the program can replace them.
	parse, stringify goja.Callable
}

func (m *machine) run(t task) (value string, err error) {
	// goja leaves it to Go to refuse a length that no memory could hold, where QuickJS throws.
	defer func() {
		problem := recover()
		if failure, ok := problem.(runtime.Error); ok && strings.Contains(failure.Error(), "out of range") && strings.Contains(failure.Error(), "slice: ") {
			err = errors.New("RangeError: invalid length")
		} else if problem != nil {
			panic(problem)
		}
	}()
	program, err := compile(t.Program)
	if err != nil {
		return "", err
	}
	m.vm.SetMaxCallStackSize(maxCallDepth)
	m.vm.SetParserOptions(expression.ParserOptions()...)
	m.bind(t)
	matchQuickJS(m.vm)
	result, err := m.vm.RunProgram(program)
	if err != nil {
		return "", m.describe(err)
	}
	if promise, ok := result.Export().(*goja.Promise); ok {
		switch result = promise.Result(); promise.State() {
		case goja.PromiseStateRejected:
			return "", errors.New(m.text(result))
		case goja.PromiseStatePending:
			return "", errors.New("it awaits a promise that never settles")
		case goja.PromiseStateFulfilled:
		}
	}
	if result, err = m.stringify(goja.Undefined(), result); err != nil {
		return "", m.describe(err)
	}
	if goja.IsUndefined(result) {
		return "null", nil
	}
	return result.String(), nil
}

func compile(source string) (*goja.Program, error) {
	parsed, err := expression.Parse(source)
	if err != nil {
		return nil, err
	}
	// goja corrupts its stack when an optional chain skips a call with spread arguments, as in a?.f(...b).
	if strings.Contains(source, "?.") && strings.Contains(source, "...") {
		lowered := api.Transform(source, api.TransformOptions{Supported: map[string]bool{"optional-chain": false}})
		if again, err := expression.Parse(string(lowered.Code)); err == nil && len(lowered.Errors) == 0 {
			parsed = again
		}
	}
	return goja.CompileAST(parsed, false)
}

func (m *machine) describe(err error) error {
	if _, ok := errors.AsType[*goja.StackOverflowError](err); ok {
		return errors.New("RangeError: Maximum call stack size exceeded")
	}
	if thrown, ok := errors.AsType[*goja.Exception](err); ok {
		return errors.New(m.text(thrown.Value()))
	}
	return err
}

// text words a thrown value, whose own toString may throw.
func (m *machine) text(thrown goja.Value) string {
	toString, _ := goja.AssertFunction(m.vm.ToValue(func(goja.FunctionCall) goja.Value { return m.vm.ToValue(thrown.String()) }))
	text, err := toString(goja.Undefined())
	if err != nil {
		return "it threw a value that has no text"
	}
	return text.String()
}

func (m *machine) bind(t task) {
	codec := m.vm.Get("JSON").ToObject(m.vm)
	m.parse, _ = goja.AssertFunction(codec.Get("parse"))
	m.stringify, _ = goja.AssertFunction(codec.Get("stringify"))
	global := m.vm.GlobalObject()
	for _, name := range t.Globals {
		var value goja.Value
		get := func(goja.FunctionCall) goja.Value {
			if value == nil {
				value, _ = m.ask(LookupGlobal, name)
			}
			return value
		}
		set := func(assigned goja.Value) { value = assigned }
		_ = global.DefineAccessorProperty(name, m.vm.ToValue(get), m.vm.ToValue(set), goja.FLAG_TRUE, goja.FLAG_TRUE)
	}
	_ = global.Set("variable", func(path string) *goja.Promise { return m.promise(LookupVariable, path) })
	_ = global.Set("resource", func(path string) *goja.Promise { return m.promise(LookupResource, path) })
	_ = global.Set("flow_user_state", func(key string) *goja.Promise { return m.promise(LookupState, key) })
	if t.HasResults {
		_ = global.Set("results", m.vm.NewProxy(m.vm.NewObject(), &goja.ProxyTrapConfig{
			Get: func(_ *goja.Object, id string, _ goja.Value) goja.Value {
				return m.vm.ToValue(m.promise(LookupResult, id))
			},
		}))
	}
}

func (m *machine) promise(kind Lookup, key string) *goja.Promise {
	promise, resolve, reject := m.vm.NewPromise()
	if value, ok := m.ask(kind, key); ok {
		_ = resolve(value)
	} else {
		_ = reject(value)
	}
	return promise
}

// ask returns the parent's answer, or an Error and false.
func (m *machine) ask(kind Lookup, key string) (goja.Value, bool) {
	var answer message
	if err := errors.Join(m.out.Encode(message{Ask: kind, Key: key}), m.in.Decode(&answer)); err != nil {
		panic(fmt.Sprintf("the parent is gone: %v", err))
	}
	if answer.Thrown != nil {
		thrown, err := m.vm.New(m.vm.Get("Error"), m.vm.ToValue(*answer.Thrown))
		if err != nil {
			panic(err)
		}
		return thrown, false
	}
	value, err := m.parse(goja.Undefined(), m.vm.ToValue(answer.Value))
	if err != nil {
		panic(err) // goja throws this in the program.
	}
	return value, true
}
