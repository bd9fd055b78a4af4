package labels

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aievals/internal/project/input"
	"aievals/internal/run"
)

// maxMistakes keeps a mistake that every row repeats from flooding the terminal.
const maxMistakes = 20

var required = []string{"user_prompt", "reply", "judge_rubric", "label"}

// Load reads the labels of the project in dir. It may have none.
func Load(dir string) ([]Label, error) {
	data, err := os.ReadFile(Path(dir))
	if errors.Is(err, fs.ErrNotExist) || err == nil && strings.TrimSpace(string(data)) == "" {
		return nil, nil
	}
	return Read(Path(dir))
}

// Read reads labels from a file in any format of a data set. Other columns are passed over, and an attempt that is there
// twice, as after a merge, counts once. Its error is an *input.Error, or joins several.
func Read(path string) ([]Label, error) {
	rows, err := input.Dataset{Wanted: required}.Read(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		nameInFull(err, path)
		return nil, err
	}
	var labels []Label
	var mistakes []error
	for _, row := range rows {
		label, mistake := readRow(row)
		if mistake == nil {
			labels = append(labels, label)
			continue
		}
		mistake.File, mistake.Line = path, row.Line
		// A column that the first row lacks, they probably all lack.
		if mistakes = append(mistakes, mistake); len(mistakes) == maxMistakes || len(labels) == 0 && strings.HasPrefix(mistake.Message, noColumn) {
			break
		}
	}
	labels, conflicts := settle(labels)
	for _, conflict := range conflicts[:min(len(conflicts), maxMistakes-len(mistakes))] {
		conflict.File, mistakes = path, append(mistakes, conflict)
	}
	if len(mistakes) > 0 {
		return nil, errors.Join(mistakes...)
	}
	return labels, nil
}

func nameInFull(err error, path string) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			nameInFull(each, path)
		}
	} else if mistake, ok := errors.AsType[*input.Error](err); ok {
		mistake.File = path
	}
}

func outcomeOf(written string) run.Outcome {
	return run.Outcome(strings.ToLower(strings.TrimSpace(written)))
}

const noColumn = "there is no such column"

func readRow(row input.Row) (Label, *input.Error) {
	values := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(row.Values)) {
		key := input.ColumnKey(name)
		if _, twice := values[key]; twice && slices.Contains(required, key) {
			return Label{}, &input.Error{Field: key, Message: "the column appears twice"}
		}
		values[key] = row.Values[name]
	}
	for _, key := range required {
		if _, ok := values[key]; !ok {
			return Label{}, &input.Error{Field: key, Message: fmt.Sprintf("%s: expected %s, found %s",
				noColumn, strings.Join(required, ", "), input.Quote(strings.Join(slices.Sorted(maps.Keys(row.Values)), ", ")))}
		}
	}
	var mistake *input.Error
	text := func(key string, value any) string {
		switch value := value.(type) {
		case nil:
			return ""
		case string:
			return value
		case []any, map[string]any:
			mistake = &input.Error{Field: key, Message: "expected text, found a list or a mapping"}
		}
		spelled, _ := json.Marshal(value) // It was read from JSON.
		return string(spelled)
	}
	column := func(key string) string { return text(key, values[key]) }
	l := Label{
		Run: column("run"), Attempt: column("attempt"), CaseID: column("case_id"), Note: column("note"), Line: row.Line,
		Label:      outcomeOf(column("label")),
		UserPrompt: column("user_prompt"), Reply: column("reply"), Reference: column("reference"), Context: column("context"),
		Rubric: []string{}, Version: column("version"), TaskHash: column("task_hash"), TestHash: column("test_hash"), Failure: column("failure"),
		FailedChecks: strings.EqualFold(strings.TrimSpace(column("failed_checks")), "true"),
	}
	earlier, _ := values["replaces"].([]any)
	for _, each := range earlier {
		l.Replaces = append(l.Replaces, text("replaces", each))
	}
	items, isList := values["judge_rubric"].([]any)
	// A list that was saved to a sheet is JSON in a cell. Any other cell has an item on each line.
	if !isList && json.Unmarshal([]byte(column("judge_rubric")), &items) != nil {
		for line := range strings.Lines(column("judge_rubric")) {
			items = append(items, line)
		}
	}
	for _, item := range items {
		if statement := strings.TrimSpace(text("judge_rubric", item)); statement != "" {
			l.Rubric = append(l.Rubric, statement)
		}
	}
	if shown := values["shown"]; shown != nil && shown != "" {
		spelled, _ := json.Marshal(shown)
		if cell, ok := shown.(string); ok {
			spelled = []byte(cell)
		}
		if err := json.Unmarshal(spelled, &l.Shown); err != nil {
			return l, &input.Error{Field: "shown", Message: "not as the studio wrote it: " + err.Error()}
		}
	}
	switch {
	case mistake != nil:
	case l.Label != run.OutcomePass && l.Label != run.OutcomeFail && l.Label != "":
		mistake = &input.Error{Field: "label", Message: "expected pass or fail, found " + input.Quote(column("label"))}
	case strings.TrimSpace(l.UserPrompt) == "" && l.Shown == nil && l.Label != "":
		mistake = &input.Error{Field: "user_prompt", Message: "missing: expected what the user asked"}
	}
	return l, mistake
}
