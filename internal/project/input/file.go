package input

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// maxReported keeps a mistake that every row repeats from flooding the terminal.
const maxReported = 20

// File is a parsed file. Reading its values never fails on the spot: a mistake yields a zero value and is noted, so
// that Err can report them all at once.
type File struct {
	Name string
	// Documents holds YAML's documents, JSON's top-level values or CSV's rows. Empty ones are left out.
	Documents []Value
	// Semicolons marks a table that is parted by them, as spreadsheets save one where a comma starts the decimals.
	Semicolons bool

	mistakes []*Error
	faulted  map[place]bool
}

type place struct {
	line  int
	field string
}

// Err joins the mistakes noted so far, in order of line. Each is an *Error.
func (f *File) Err() error {
	slices.SortStableFunc(f.mistakes, func(a, b *Error) int { return cmp.Compare(a.Line, b.Line) })
	var errs []error
	for _, mistake := range f.mistakes[:min(len(f.mistakes), maxReported)] {
		errs = append(errs, mistake)
	}
	if more := len(f.mistakes) - len(errs); more > 0 {
		errs = append(errs, &Error{File: f.Name, Message: fmt.Sprintf("and %d more mistakes", more)})
	}
	return errors.Join(errs...)
}

// Mistakes counts the mistakes noted so far. Compare two counts to skip a rule that an earlier mistake makes moot.
func (f *File) Mistakes() int {
	return len(f.mistakes)
}

// Only returns the single document of a file that may not hold several. It is absent if the file is empty.
func (f *File) Only() Value {
	if len(f.Documents) == 0 {
		return Value{file: f}
	}
	if len(f.Documents) > 1 {
		f.Documents[1].Failf("expected one document, but another starts here")
	}
	return f.Documents[0]
}

// Scalar makes a Value of text that is in no file, such as a variable's, so that the same rules can read it.
func Scalar(name, text string) Value {
	return Value{file: &File{Name: name}, node: &Node{Kind: KindText, Text: text}}
}

// failf keeps the first mistake at each place, because later ones follow from it.
func (f *File) failf(line int, field, format string, args ...any) {
	if f.faulted[place{line, field}] {
		return
	}
	if f.faulted == nil {
		f.faulted = map[place]bool{}
	}
	f.faulted[place{line, field}] = true
	f.mistakes = append(f.mistakes, &Error{File: f.Name, Line: line, Field: field, Message: fmt.Sprintf(format, args...)})
}

func (f *File) add(root *Node) {
	if root.Kind != KindNull {
		f.Documents = append(f.Documents, Value{file: f, node: root, line: root.Line})
	}
}
