package suite

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"aievals/internal/eval"
	"aievals/internal/project/input"
)

// added is a case with what it takes to settle its id once all are read.
type added struct {
	*eval.Case
	// isDerived: the id was not written, and follows from the content.
	isDerived bool
	idFile    string
	idLine    int
}

// rowID is blind to the order of columns, to empty cells and to the file's format, in which 7 may be text or a number.
func rowID(prefix string, row map[string]any) string {
	var content []byte
	for _, name := range slices.Sorted(maps.Keys(row)) {
		if value := row[name]; value != nil && value != "" {
			content = fmt.Appendf(content, "%s\x00%v\x00", name, value)
		}
	}
	return derivedID(prefix, content)
}

// promptID names a row of a plain sheet by its prompt alone, so that it is still the same case with other checks or tags.
func promptID(prompt string) string {
	words := strings.FieldsFunc(strings.ToLower(norm.NFC.String(prompt)), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
	start := fmt.Sprintf("%.30s", strings.Join(words[:min(len(words), 5)], "-"))
	return derivedID(cmp.Or(strings.TrimSuffix(start, "-"), "row"), []byte(prompt))
}

func derivedID(prefix string, content []byte) string {
	sum := sha256.Sum256(norm.NFC.Bytes(content))
	return fmt.Sprintf("%s-%x", prefix, sum[:5])
}

// settleIDs tells apart the cases whose content gave them one id, whatever their order, and refuses any other id that is used twice.
func (l *loader) settleIDs(all []*added) {
	groups := map[string][]*added{}
	for _, c := range all {
		if c.isDerived {
			groups[c.ID] = append(groups[c.ID], c)
		}
	}
	var copies []*added
	for _, c := range all {
		if group := groups[c.ID]; len(group) > 1 {
			delete(groups, c.ID)
			copies = append(copies, tellApart(group)...)
		}
	}
	if len(copies) > 0 {
		l.notes = append(l.notes, fmt.Sprintf("%s repeats another row, and counts as a case of its own%s", copies[0].Source, andMore(len(copies)-1)))
	}
	first, refused := make(map[string]*added, len(all)), 0
	for _, c := range all {
		if earlier := first[c.ID]; earlier == nil || c.ID == "" {
			first[c.ID] = c
		} else if refused++; refused <= maxBadRows {
			l.errs = append(l.errs, &input.Error{File: c.idFile, Line: c.idLine, Field: "id", Message: fmt.Sprintf(
				"%s is already the id of the case at %s:%d", input.Quote(c.ID), earlier.idFile, earlier.idLine)})
		}
	}
}

// tellApart adds a part of their hash to cases that differ, and numbers copies. Copies stay, or a published data set would
// not have its published size.
func tellApart(group []*added) (copies []*added) {
	hashes, byTest := map[*added]string{}, map[string][]*added{}
	for _, c := range group {
		planned := c.Planned()
		hashes[c], byTest[planned.TestHash] = planned.Hash, append(byTest[planned.TestHash], c)
	}
	for _, test := range slices.Sorted(maps.Keys(byTest)) {
		same := byTest[test]
		slices.SortStableFunc(same, func(a, b *added) int { return strings.Compare(hashes[a], hashes[b]) })
		for i, c := range same {
			if len(byTest) > 1 {
				c.ID += "-" + test[:8]
			}
			if i > 0 {
				c.ID, copies = fmt.Sprintf("%s-%d", c.ID, i+1), append(copies, c)
			}
		}
	}
	return copies
}
