package history

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aievals/internal/analysis/results"
)

const (
	indexFile       = "summary.jsonl"
	trendsFile      = "rollups/trends.json"
	leaderboardFile = "rollups/leaderboard.json"
	// rowDepth is how deep a snapshot's cases, a trend's points and a board's rows lie. Each is written on one line.
	rowDepth = 4
)

func rebuild(folder *results.Folder, dir string) error {
	all, err := Load(dir)
	if err != nil {
		return err
	}
	entries := all.Entries()
	old, err := os.ReadFile(filepath.Join(dir, indexFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var index bytes.Buffer
	for _, entry := range inIndexOrder(entries, old) {
		if err := encode(&index, entry); err != nil {
			return err
		}
	}
	if _, err := folder.Put(indexFile, index.Bytes()); err != nil {
		return err
	}
	if _, err := putJSON(folder, trendsFile, TrendsOf(entries)); err != nil {
		return err
	}
	_, err = putJSON(folder, leaderboardFile, LeaderboardOf(entries))
	return err
}

// inIndexOrder keeps each run on the line that it has in the old index, and puts new runs last. Whatever else is
// there, such as a merge's markers or a run's second line, goes.
func inIndexOrder(entries []Entry, old []byte) []Entry {
	// Places count up to -1, which leaves the zero value, and so the end, to new runs.
	places, place := map[string]int{}, -len(old)
	for line := range bytes.Lines(old) {
		var head struct {
			RunID string `json:"run_id"`
		}
		if json.Unmarshal(line, &head) == nil && places[head.RunID] == 0 {
			places[head.RunID] = place
		}
		place++
	}
	return slices.SortedStableFunc(slices.Values(entries), func(a, b Entry) int { return cmp.Compare(places[a.RunID], places[b.RunID]) })
}

func putJSON(folder *results.Folder, name string, value any) (changed bool, err error) {
	var compact bytes.Buffer
	if err := encode(&compact, value); err != nil {
		return false, err
	}
	return folder.Put(name, indentToRows(compact.Bytes()))
}

func encode(out *bytes.Buffer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// indentToRows indents compact JSON down to rowDepth. Indenting it all would make a diff a dozen times as long.
func indentToRows(compact []byte) []byte {
	var out bytes.Buffer
	depth, inString, escaped := 0, false, false
	newLine := func() { out.WriteString("\n" + strings.Repeat("  ", depth)) }
	for i, b := range compact {
		if inString {
			out.WriteByte(b)
			inString, escaped = escaped || b != '"', !escaped && b == '\\'
			continue
		}
		opens, closes := b == '{' || b == '[', b == '}' || b == ']'
		spread := depth <= rowDepth
		if closes {
			if depth--; spread && compact[i-1] != '{' && compact[i-1] != '[' {
				newLine()
			}
		}
		out.WriteByte(b)
		switch {
		case opens:
			if depth++; depth <= rowDepth && compact[i+1] != '}' && compact[i+1] != ']' {
				newLine()
			}
		case b == ',' && spread:
			newLine()
		case b == ':' && spread:
			out.WriteByte(' ')
		case b == '"':
			inString = true
		}
	}
	return out.Bytes()
}
