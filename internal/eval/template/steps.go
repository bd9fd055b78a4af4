package template

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nikolalohinski/gonja/v2/exec"
	"github.com/nikolalohinski/gonja/v2/nodes"
	"github.com/nikolalohinski/gonja/v2/tokens"

	"aievals/internal/project/input"
)

// call is one use of a step or of one of our filters.
type call struct {
	*filling
	*exec.VarArgs
	evaluator *exec.Evaluator
	in        *exec.Value
}

// sound ends the filling if the value is an error.
func sound(v *exec.Value) *exec.Value {
	if v.IsError() {
		failf("%.300s", wrapping.ReplaceAllString(v.Error(), ""))
	}
	return v
}

// lack is the library's form of an undefined value, which only `default` and `is defined` get to see.
var lack = exec.AsValue(&input.Error{Message: "undefined"})

func (c call) name() any {
	name := c.in.String()
	if local, ok := c.evaluator.Environment.Context.Get(name); ok && name != "self" {
		return local
	}
	switch value, ok := c.vars[name]; {
	case ok:
		return c.native(value)
	case name == Row:
		return c.native(c.vars)
	case !c.Args[0].Bool():
		failf("%s", Unknown(name, slices.Sorted(maps.Keys(c.vars))))
	}
	return lack
}

// Unknown words the mistake of a name that is none of the variables.
func Unknown(name string, known []string) string {
	for _, column := range known {
		if input.ColumnKey(column) == input.ColumnKey(name) && strings.ContainsAny(column, " -") {
			return "unknown name " + input.Quote(name) + "; did you mean row[" + strconv.Quote(column) + "]?"
		}
	}
	return "unknown name " + input.Quote(name) + "; " + input.Suggest(name, known)
}

func (c call) item() any {
	key, mayLack := c.Args[0], c.Args[1].Bool()
	switch {
	case key.IsInteger() && (c.in.IsString() || c.in.IsList()):
		if at, length := key.Integer(), c.in.Len(); at >= -length && at < length {
			return c.in.Index((at + length) % length)
		}
	case c.in.IsDict():
		if value, ok := c.in.GetItem(key.String()); ok {
			return value
		}
	case !c.in.IsNil():
		if loop, ok := c.in.Interface().(exec.AttributeGetter); ok {
			if value, ok := loop.GetAttribute(key.String()); ok {
				return value
			}
		}
	}
	switch {
	case mayLack:
	case sound(c.in).IsDict():
		var known []string
		for _, name := range c.in.Keys() {
			known = append(known, name.String())
		}
		failf("unknown name %s; %s", input.Quote(key.String()), input.Suggest(key.String(), known))
	case key.IsString() && strings.Trim(key.String(), "0123456789") == "":
		failf("the index %q is text: make it a number with | int", key.String())
	default:
		failf("%s has no item %s", input.Quote(c.in.String()), key.String())
	}
	return lack
}

func (c call) operate() any {
	left, right := sound(c.in), c.Args[0]
	operator := &tokens.Token{Val: c.Args[1].String(), Type: tokens.Type(c.Args[2].Integer())}
	numbers, texts := left.IsNumber() && right.IsNumber(), left.IsString() && right.IsString()
	fits := numbers
	switch operator.Type {
	case tokens.Equals, tokens.Ne:
		// A cell is text, and never equals a number. Jinja would let that pass as false on every row.
		fits = left.IsNumber() == right.IsNumber() || left.IsString() == right.IsString() || c.text(left) != c.text(right)
	case tokens.In:
		fits = true
	case tokens.Tilde:
		left, right, fits = exec.AsValue(c.text(left)), exec.AsValue(c.text(right)), true
	case tokens.Addition:
		fits = numbers || texts || left.IsList() && right.IsList()
	case tokens.LowerThan, tokens.LowerThanOrEqual, tokens.GreaterThan, tokens.GreaterThanOrEqual:
		fits = numbers || texts
	case tokens.Multiply:
		if left.IsString() && right.IsInteger() {
			checkSize(len(left.String()) * min(right.Integer(), MaxBytes+1))
			fits = true
		}
	}
	if !fits {
		failf("cannot work out %s %s %s: a cell is text until | int or | float makes it a number", c.show(left), operator.Val, c.show(right))
	}
	if divided, ok := divide(operator.Type, left, right); ok {
		return divided
	}
	scope := c.evaluator.Environment.Context
	scope.Set(" left", left)
	scope.Set(" right", right)
	result := sound(c.evaluator.Eval(&nodes.BinaryExpression{Left: leftName, Right: rightName, Operator: &nodes.BinOperator{Token: operator}}))
	if result.IsIterable() {
		checkSize(result.Len())
	}
	return result
}

var leftName, rightName = &nodes.Name{Name: &tokens.Token{Val: " left"}}, &nodes.Name{Name: &tokens.Token{Val: " right"}}

// divide follows Python where the library follows Go: // and % round down, and a power of whole numbers is whole.
func divide(operator tokens.Type, left, right *exec.Value) (result any, ok bool) {
	if !slices.Contains([]tokens.Type{tokens.Division, tokens.FloorDivision, tokens.Modulo, tokens.Power}, operator) {
		return nil, false
	}
	a, b := left.Float(), right.Float()
	number := map[tokens.Type]float64{
		tokens.Division: a / b, tokens.FloorDivision: math.Floor(a / b), tokens.Modulo: a - b*math.Floor(a/b), tokens.Power: math.Pow(a, b),
	}[operator]
	whole := left.IsInteger() && right.IsInteger() && operator != tokens.Division && number == math.Trunc(number)
	if math.IsNaN(number) || math.IsInf(number, 0) || whole && max(math.Abs(number), math.Abs(a)) > 1<<53 {
		failf("a division by zero, or a number too large to be exact")
	}
	if whole {
		return int(number), true
	}
	return number, true
}

// each is what a loop runs over.
func (c call) each() any {
	items := c.list()
	c.turn(items.Len())
	return items
}

func (c call) list() *exec.Value {
	if !sound(c.in).IsIterable() {
		failf("%s is no list", c.show(c.in))
	}
	switch {
	case c.in.IsString():
		return exec.AsValue(strings.Split(c.in.String(), ""))
	case c.in.IsDict():
		return exec.AsValue(c.keys())
	}
	return c.in
}

// keys sorts, since the order of a Go map is random.
func (c call) keys() exec.ValuesList {
	keys := c.in.Keys()
	if _, isLiteral := c.in.Interface().(*exec.Dict); !isLiteral {
		slices.SortFunc(keys, func(a, b *exec.Value) int { return strings.Compare(a.String(), b.String()) })
	}
	return keys
}

func (f *filling) turn(count int) {
	if f.turns += count; f.turns > MaxTurns {
		failf("the template's loops take more than the limit of %d turns", MaxTurns)
	}
}

// numbers is range.
func (c call) numbers() any {
	bounds := []int{0, 0, 1}
	for i, arg := range c.Args {
		if len(c.Args) == 1 {
			i = 1
		}
		if i > 2 || !arg.IsInteger() || i == 2 && arg.Integer() == 0 {
			failf("expected range(STOP) or range(START, STOP, STEP), with whole numbers")
		}
		bounds[i] = arg.Integer()
	}
	list := []int{}
	for n := bounds[0]; bounds[2] > 0 && n < bounds[1] || bounds[2] < 0 && n > bounds[1]; n += bounds[2] {
		if list = append(list, n); len(list) > MaxTurns {
			c.turn(len(list))
		}
	}
	return list
}

func (c call) print() any {
	c.printed = sound(c.in)
	return c.text(c.in)
}
