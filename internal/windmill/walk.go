package windmill

// Children lists the steps directly inside this one: a loop's body, each branch, the default, an agent's tools.
func (s *Step) Children() []*Step {
	children := append([]*Step(nil), s.Steps...)
	for _, branch := range s.Branches {
		children = append(children, branch.Steps...)
	}
	return append(append(children, s.Default...), s.Tools...)
}

// AllSteps lists every step at any depth, each before those inside it: the preprocessor, the flow's steps, then the
// failure module.
func (f *Flow) AllSteps() []*Step {
	var all []*Step
	var visit func(steps ...*Step)
	visit = func(steps ...*Step) {
		for _, step := range steps {
			if step != nil {
				all = append(all, step)
				visit(step.Children()...)
			}
		}
	}
	visit(f.Preprocessor)
	visit(f.Steps...)
	visit(f.Failure)
	return all
}

// Step finds the first step with this id at any depth, or returns nil.
func (f *Flow) Step(id string) *Step {
	for _, step := range f.AllSteps() {
		if step.ID == id {
			return step
		}
	}
	return nil
}

// Place is where in a flow an expression stands. It decides which names the expression can use.
type Place string

// The places.
const (
	PlaceInput               Place = "input"
	PlaceFailureInput        Place = "failure module input"
	PlaceIterator            Place = "iterator"
	PlaceSkipIf              Place = "skip_if"
	PlaceBranch              Place = "branch expr"
	PlaceStopAfterIf         Place = "stop_after_if"
	PlaceStopAfterAllItersIf Place = "stop_after_all_iters_if"
	PlaceRetryIf             Place = "retry_if"
	PlaceSleep               Place = "sleep"
	PlaceTimeout             Place = "timeout"
	PlaceParallelism         Place = "parallelism"
	PlaceSkipExpr            Place = "skip_expr"
)

// IsPredicate reports whether the expression is wrapped in Boolean(...).
func (p Place) IsPredicate() bool {
	switch p {
	case PlaceSkipIf, PlaceBranch, PlaceStopAfterIf, PlaceStopAfterAllItersIf, PlaceRetryIf, PlaceSkipExpr:
		return true
	default:
		return false
	}
}

// HasResult reports whether the name result exists here.
func (p Place) HasResult() bool {
	return p != PlaceInput && p != PlaceFailureInput
}

// HasResults reports whether the name results exists here.
func (p Place) HasResults() bool {
	return p != PlaceRetryIf && p != PlaceSleep && p != PlaceSkipExpr
}

// Expression is one piece of JavaScript in a flow.
type Expression struct {
	// Step is nil for the flow's skip_expr.
	Step  *Step
	Place Place
	// Input names the argument, at PlaceInput and PlaceFailureInput.
	Input string
	Text  string
	Line  int
}

// Expressions lists every expression of the flow, step by step.
func (f *Flow) Expressions() []Expression {
	var all []Expression
	if f.SkipExpr != nil {
		all = append(all, Expression{Place: PlaceSkipExpr, Text: f.SkipExpr.Expr, Line: f.SkipExpr.Line})
	}
	for _, step := range f.AllSteps() {
		all = append(all, step.expressions(step == f.Failure)...)
	}
	return all
}

func (s *Step) expressions(isFailureModule bool) []Expression {
	var all []Expression
	addPredicate := func(place Place, predicate *Predicate) {
		if predicate != nil {
			all = append(all, Expression{Step: s, Place: place, Text: predicate.Expr, Line: predicate.Line})
		}
	}
	addTransform := func(place Place, input string, transform *Transform) {
		if transform != nil && transform.Type == TransformJavaScript {
			all = append(all, Expression{s, place, input, transform.Expr, transform.Line})
		}
	}
	addPredicate(PlaceSkipIf, s.SkipIf)
	place := PlaceInput
	if isFailureModule {
		place = PlaceFailureInput
	}
	for _, input := range s.Inputs {
		addTransform(place, input.Name, &input.Transform)
	}
	addTransform(PlaceIterator, "", s.Iterator)
	addTransform(PlaceParallelism, "", s.Parallelism)
	addTransform(PlaceTimeout, "", s.Timeout)
	if s.Type == StepBranchOne {
		for _, branch := range s.Branches {
			addPredicate(PlaceBranch, &branch.Condition)
		}
	}
	if s.Retry != nil {
		addPredicate(PlaceRetryIf, s.Retry.If)
	}
	if s.StopAfterIf != nil {
		addPredicate(PlaceStopAfterIf, &s.StopAfterIf.Predicate)
	}
	if s.StopAfterAllItersIf != nil {
		addPredicate(PlaceStopAfterAllItersIf, &s.StopAfterAllItersIf.Predicate)
	}
	addTransform(PlaceSleep, "", s.Sleep)
	return all
}
