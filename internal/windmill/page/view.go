package page

import (
	"fmt"
	"slices"
	"strings"
)

// View is what a user could see and use at one moment.
type View struct {
	Body node
	// Dialogs holds what alert, confirm and prompt have said since the last action.
	Dialogs []string
	// Errors holds what the page threw meanwhile, and Lacks all that it has reached for in vain.
	Errors, Lacks []string
	// Left says how the page was unloaded, and Refused why the last action came to nothing.
	Left, Refused string
	// Restless: it never got quiet. Pending: it has timers or answers to wait for.
	Restless, Pending bool

	// nodes and controls are in the order of the page.
	nodes    []*node
	controls []*Control
	// blank: the page itself shows nothing, whatever its dialogs said.
	blank bool
}

// node is an element or a piece of text.
type node struct {
	Text                        string
	Parts                       []*node
	Block, Row, Dialog, Picture bool
	Control                     *Control
	// Spot is the place of an element that may draw something when the mouse is on it.
	Spot string

	parent *node
}

// The roles of controls. A link may also be a tab or an item of a menu, and roleOther is anything else that takes a click.
const (
	roleField    = "field"
	roleCheckbox = "checkbox"
	roleRadio    = "radio"
	roleButton   = "button"
	roleLink     = "link"
	roleOther    = "other"
)

// Control is something to fill in, tick or press.
type Control struct {
	ID                            int
	Role, Type, Name, Placeholder string
	// Hints are what else may tell it apart, such as the text before it and its id.
	Hints   []string
	Value   string
	Options []struct{ Label, Value string }
	// Submits: it is a form's submit button.
	Checked, Disabled, Submits bool

	node *node
}

func (c *Control) String() string {
	role := strings.Replace(c.Role, roleOther, "element", 1)
	for _, name := range append([]string{c.Name, c.Placeholder}, c.Hints...) {
		if name = oneLine(name); name != "" {
			return fmt.Sprintf("%s %.60q", role, name)
		}
	}
	return "unnamed " + role
}

func (v *View) index() {
	v.blank = v.Body.empty()
	for _, said := range v.Dialogs {
		v.Body.Parts = append(v.Body.Parts, &node{Block: true, Parts: []*node{{Text: said}}})
	}
	var visit func(*node)
	visit = func(n *node) {
		if v.nodes = append(v.nodes, n); n.Control != nil {
			n.Control.node, v.controls = n, append(v.controls, n.Control)
		}
		n.Parts = slices.DeleteFunc(n.Parts, func(part *node) bool { return part == nil })
		for _, part := range n.Parts {
			part.parent = n
			visit(part)
		}
	}
	visit(&v.Body)
}

func (n *node) empty() bool {
	return n == nil || n.Control == nil && !n.Picture && strings.TrimSpace(n.Text) == "" &&
		!slices.ContainsFunc(n.Parts, func(part *node) bool { return !part.empty() })
}

// Text is all that the page shows.
func (v *View) Text() Text { return v.Body.text() }

// Rows gives the text of each row, item or card that shows a pattern.
func (v *View) Rows(pattern Pattern) (rows []Text) {
	for _, found := range v.showing(pattern) {
		row := found.closest(func(n *node) bool { return n.Row || n.Dialog })
		if row == nil {
			row = found.closest(func(n *node) bool { return n.parent == nil || n.Block && !pattern.is(n.text().String()) })
		}
		rows = append(rows, row.text())
	}
	return rows
}

// showing lists the smallest elements that show a pattern.
func (v *View) showing(pattern Pattern) (found []*node) {
	var search func(*node) bool
	search = func(n *node) bool {
		if len(n.Parts) == 0 || n.text().Count(pattern) == 0 {
			return false
		}
		inner := false
		for _, part := range n.Parts {
			inner = search(part) || inner
		}
		if !inner {
			found = append(found, n)
		}
		return true
	}
	search(&v.Body)
	return found
}

func (n *node) closest(fits func(*node) bool) *node {
	for n != nil && !fits(n) {
		n = n.parent
	}
	return n
}

func (n *node) within(outer *node) bool {
	return n.closest(func(above *node) bool { return above == outer }) != nil
}

func (n *node) holds(c *Control) bool { return c.node.within(n) }

func (n *node) text() (lines Text) {
	var all strings.Builder
	n.write(&all)
	for line := range strings.SplitSeq(all.String(), "\n") {
		if line = strings.Trim(oneLine(line), " "+seam); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func (n *node) write(into *strings.Builder) {
	edge := seam
	if n.Block {
		edge = "\n"
	} else if n.Parts == nil {
		edge = ""
	}
	into.WriteString(edge + strings.ReplaceAll(n.Text, "\n", " "))
	for _, part := range n.Parts {
		part.write(into)
	}
	into.WriteString(edge)
}
