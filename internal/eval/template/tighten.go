package template

import (
	"maps"
	"reflect"
	"slices"

	structures "github.com/nikolalohinski/gonja/v2/builtins/control_structures"
	"github.com/nikolalohinski/gonja/v2/exec"
	"github.com/nikolalohinski/gonja/v2/nodes"
	"github.com/nikolalohinski/gonja/v2/parser"
	"github.com/nikolalohinski/gonja/v2/tokens"
)

// statements leaves out those that read files, and macros, which can call themselves.
var statements = func() *exec.ControlStructureSet {
	kept := map[string]parser.ControlStructureParser{"set": parseSet}
	for _, name := range []string{"if", "for", "break", "continue", "raw"} {
		kept[name], _ = structures.All.Get(name)
	}
	return exec.NewControlStructureSet(kept)
}()

// set stands in for the library's, whose expression tighten cannot reach.
type set struct {
	*nodes.Name
	Value, Condition, Alternative nodes.Expression
}

func parseSet(_, args *parser.Parser) (_ nodes.ControlStructure, err error) {
	s := &set{Name: &nodes.Name{Name: args.Match(tokens.Name)}}
	if s.Name.Name != nil && args.Match(tokens.Assign) != nil {
		if s.Value, err = args.ParseExpression(); err == nil {
			s.Condition, s.Alternative, err = args.ParseCondition()
		}
	}
	if err == nil && (s.Value == nil || !args.End() || s.Condition != nil && s.Alternative == nil) {
		failf("expected {%% set NAME = VALUE %%}")
	}
	return s, err
}

func (s *set) Execute(r *exec.Renderer, _ *nodes.ControlStructureBlock) error {
	value := s.Value
	if s.Condition != nil && !sound(r.Eval(s.Condition)).IsTrue() {
		value = s.Alternative
	}
	r.Environment.Context.Set(s.Name.Name.Val, sound(r.Eval(value)))
	return nil
}

// tighten routes names, items, operators, loops and output through the steps of steps.go, and lists the variables that
// the template reads. Left to itself the library cuts letters into bytes, takes "3.5" - 1 for 2, and loops without bound.
func tighten(root *nodes.Template) []string {
	t := tightener{read: map[string]bool{}, bound: []string{Row, "loop"}}
	t.walk(reflect.ValueOf(root))
	for _, name := range t.bound {
		delete(t.read, name)
	}
	return slices.Sorted(maps.Keys(t.read))
}

type tightener struct {
	read  map[string]bool
	bound []string
}

// walk replaces each node below v. The library's own walk does not enter expressions.
func (t *tightener) walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.Interface:
		if node, ok := v.Interface().(nodes.Node); ok {
			v.Set(reflect.ValueOf(t.node(node, false)))
		}
	case reflect.Pointer:
		t.walk(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			t.walk(v.Index(i))
		}
	case reflect.Map:
		named, _ := v.Interface().(map[string]nodes.Expression)
		for name, argument := range named {
			named[name] = t.node(argument, false)
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanSet() {
				t.walk(field)
			}
		}
	}
}

// node tightens one node. mayLack is for what stands before `| default` or `is defined`.
func (t *tightener) node(node nodes.Node, mayLack bool) nodes.Node {
	at := node.Position()
	text := func(value string) nodes.Node { return &nodes.String{Location: at, Val: value} }
	lenient := &nodes.Bool{Location: at, Val: mayLack}
	item := func(of, key nodes.Node) nodes.Node {
		name, isName := of.(*nodes.Name)
		if column, isText := key.(*nodes.String); isName && isText && name.Name.Val == Row {
			t.read[column.Val] = true
		}
		return step("item", t.node(of, mayLack), t.node(key, false), lenient)
	}
	switch n := node.(type) {
	case *nodes.Name:
		t.read[n.Name.Val] = true
		return step("name", text(n.Name.Val), lenient)
	case *nodes.GetItem:
		return item(n.Node, n.Arg)
	case *nodes.GetAttribute:
		if n.Attribute == "" {
			return item(n.Node, &nodes.Integer{Location: at, Val: n.Index})
		}
		return item(n.Node, text(n.Attribute))
	case *nodes.FilteredExpression:
		for _, filter := range n.Filters {
			if t.walk(reflect.ValueOf(filter)); !filters.Exists(filter.Name) {
				failf("there is no filter %s", filter.Name)
			}
		}
		n.Expression = t.node(n.Expression, n.Filters[0].Name == "default" || n.Filters[0].Name == "d")
		return step("sound", n)
	case *nodes.TestExpression:
		t.walk(reflect.ValueOf(n.Test))
		n.Expression = t.node(n.Expression, n.Test.Name == "defined" || n.Test.Name == "undefined")
		return step("sound", n)
	case *nodes.Call:
		return t.call(n)
	}
	t.walk(reflect.ValueOf(node))
	switch n := node.(type) {
	case *nodes.BinaryExpression:
		if operator := n.Operator.Token; operator.Type != tokens.And && operator.Type != tokens.Or {
			return step("operate", n.Left, n.Right, text(operator.Val), &nodes.Integer{Location: at, Val: int(operator.Type)})
		}
	case *nodes.Negation:
		return step("not", n.Term)
	case *nodes.GetSlice, *nodes.UnaryExpression:
		return step("sound", n)
	case *nodes.Output:
		if n.Expression = step("print", n.Expression); n.Alternative != nil {
			n.Alternative = step("print", n.Alternative)
		}
	case *structures.ForControlStructure:
		if n.ObjectEvaluator, t.bound = step("each", n.ObjectEvaluator), append(t.bound, n.Key, n.Value); n.Recursive {
			failf("a loop cannot be recursive")
		}
	case *set:
		t.bound = append(t.bound, n.Name.Name.Val)
	}
	return node
}

func (t *tightener) call(n *nodes.Call) nodes.Node {
	t.walk(reflect.ValueOf(n.Args))
	t.walk(reflect.ValueOf(n.Kwargs))
	method, isMethod := n.Func.(*nodes.GetAttribute)
	switch {
	case isMethod && method.Node.String() == "loop":
	case isMethod:
		// The library would work out the method's owner twice, once for each of these fields.
		n.Parent, method.Node = t.node(method.Node, false), &nodes.None{Location: n.Location}
	case n.Func.String() == "range":
		return step("range", &nodes.None{Location: n.Location}, n.Args...)
	default:
		failf("there is no function %s", n.Func)
	}
	return step("sound", n)
}

// step applies one of steps, as a filter with a name that no template could write.
func step(name string, value nodes.Node, args ...nodes.Expression) nodes.Node {
	return &nodes.FilteredExpression{Expression: value, Filters: []*nodes.FilterCall{{Token: value.Position(), Name: " " + name, Args: args}}}
}
