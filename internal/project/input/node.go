package input

// Kind is what a Node holds.
type Kind int

// The kinds.
const (
	KindNull Kind = iota
	KindText
	// KindBare is a scalar without quotes. Whether it is text, a number or a truth value depends on what is wanted.
	KindBare
	KindList
	KindMap
	// KindCell is a spreadsheet's cell: text, or a list with one value per line.
	KindCell
)

// Node is the one shape that every format is read into. YAML aliases share nodes, so a node never changes once built.
type Node struct {
	Kind Kind
	Line int
	// Text is a scalar as it was spelled.
	Text    string
	Items   []*Node
	Entries []Entry
	// Tag is a YAML tag that was written out, such as !inline.
	Tag string

	comment comment
	// isBlock marks YAML's | and >, and inBrackets a YAML list that is written as [a, b].
	isBlock, inBrackets bool
	// isBlank marks an expression that gave empty text. Like an empty cell it counts as not given, but as JSON it is "".
	isBlank bool
}

// Entry is a mapping's key, the key's line, and its value.
type Entry struct {
	Key   string
	Line  int
	Value *Node
}

func (n *Node) describe() string {
	switch n.Kind {
	case KindNull:
		return "nothing"
	case KindList:
		return "a list"
	case KindMap:
		return "a mapping"
	default:
		return Quote(n.Text)
	}
}
