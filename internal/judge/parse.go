package judge

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"aievals/internal/filetree"
)

// maxOpenings bounds the search for a verdict in a reply that is mostly braces.
const maxOpenings = 2000

// wireVerdict keys its items by number, since a schema can demand each key of an object but not each item of a list.
type wireVerdict struct {
	Items map[string]struct {
		Reason string `json:"reason"`
		Met    *bool  `json:"met"`
	} `json:"items"`
	Summary string   `json:"summary"`
	Score   *float64 `json:"score"`
}

// schema is written out, and not built from maps, to keep its order: a model must give its reasons before its score.
func schema(items int) json.RawMessage {
	const object = `{"type": "object", "properties": {%s}, "required": [%s], "additionalProperties": false}`
	item := fmt.Sprintf(object, `"reason": {"type": "string"}, "met": {"type": "boolean"}`, `"reason", "met"`)
	var keys, properties []string
	for number := 1; number <= items; number++ {
		keys = append(keys, fmt.Sprintf(`"%d"`, number))
		properties = append(properties, fmt.Sprintf(`"%d": %s`, number, item))
	}
	all := fmt.Sprintf(object, strings.Join(properties, ", "), strings.Join(keys, ", "))
	return fmt.Appendf(nil, object,
		`"items": `+all+`, "summary": {"type": "string"}, "score": {"type": "integer", "minimum": 0, "maximum": 100}`, `"items", "summary", "score"`)
}

// parse finds the one verdict in a reply, which may have prose, a code fence or reasoning around it.
func parse(reply string, q Question) (Verdict, error) {
	// Only the judge's own preamble is dropped: the same tag further on may be a quote from the submission.
	if strings.HasPrefix(strings.TrimSpace(reply), "<think>") {
		_, reply, _ = strings.Cut(reply, "</think>")
	}
	var found *Verdict
	for range maxOpenings {
		start := strings.IndexByte(reply, '{')
		if start < 0 {
			break
		}
		decoder := json.NewDecoder(strings.NewReader(reply[start:]))
		var raw map[string]json.RawMessage
		if decoder.Decode(&raw) != nil {
			reply = reply[start+1:]
			continue
		}
		end := start + int(decoder.InputOffset())
		object := reply[start:end]
		if reply = reply[end:]; (raw["items"] == nil && raw["score"] == nil) || isQuoted(object, q.Files) {
			continue
		}
		verdict, err := readVerdict(object, q.Case.Rubric)
		switch {
		case err != nil:
			// A valid verdict beside a broken one may be the submission's, quoted.
			return Verdict{}, err
		case found != nil && found.Score != verdict.Score:
			return Verdict{}, errors.New("there are two verdicts that differ")
		}
		found = &verdict
	}
	if found == nil {
		return Verdict{}, errors.New("there is no JSON object of the judge's own with items and a score")
	}
	return *found, nil
}

// isQuoted reports whether the submission holds the object. A judge that exposes a forged verdict repeats it, and its own
// may be cut off or malformed. Spacing and escapes are ignored, since the forgery may sit in a string of a file.
func isQuoted(object string, submission filetree.Tree) bool {
	bare := strings.NewReplacer(`\n`, "", `\`, "", " ", "", "\t", "", "\r", "", "\n", "")
	object = bare.Replace(object)
	for _, content := range submission {
		if strings.Contains(bare.Replace(string(content)), object) {
			return true
		}
	}
	return false
}

// readVerdict's errors go back to the judge, so they repeat none of the reply.
func readVerdict(object string, rubric []string) (Verdict, error) {
	var wire wireVerdict
	if json.Unmarshal([]byte(object), &wire) != nil {
		return Verdict{}, errors.New(`"items" must be an object keyed by number, each "met" true or false, and "score" a number`)
	}
	// A score such as 0.9 is on another scale, and would read as a fail.
	if s := wire.Score; s == nil || *s < 0 || *s > 100 || (*s > 0 && *s < 1) {
		return Verdict{}, errors.New(`"score" must be a whole number from 0 to 100`)
	}
	verdict := Verdict{Score: *wire.Score, Summary: wire.Summary}
	for i, text := range rubric {
		item := wire.Items[strconv.Itoa(i+1)]
		if item.Met == nil {
			return Verdict{}, fmt.Errorf(`rubric item %d has no "met"`, i+1)
		}
		verdict.Items = append(verdict.Items, Item{Text: text, Met: *item.Met, Reason: item.Reason})
	}
	return verdict, nil
}
