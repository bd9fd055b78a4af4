package eval

import (
	"slices"
	"strings"

	"aievals/internal/run"
)

// mostGuesses bounds the time that Recall spends on a case whose test did change.
const mostGuesses = 500

// Recall completes a record that holds neither a test hash nor tags, if it is of this case with other labels. The
// record's hash covers the tags, so they are found by trying: the case's own or none, and then those with more and more
// of the known tags put on or taken off. A hash that matches is proof.
func (c *Case) Recall(record run.PlannedCase, knownTags []string) (run.PlannedCase, bool) {
	guess := *c
	guess.Critical, guess.Category, guess.Difficulty, guess.KnownFailure = record.Critical, record.Category, record.Difficulty, false
	queue, tried := [][]string{c.Tags, nil}, map[string]bool{}
	for ; len(queue) > 0 && len(tried) < mostGuesses; queue = queue[1:] {
		guess.Tags = queue[0]
		name := strings.Join(guess.Tags, "\x00")
		if tried[name] {
			continue
		}
		tried[name] = true
		if guess.Hash() == record.Hash {
			record.TestHash, record.Tags = guess.Planned().TestHash, guess.Tags
			return record, true
		}
		if len(queue) > 2*mostGuesses {
			continue
		}
		for _, tag := range slices.Concat(c.Tags, knownTags) {
			if i, has := slices.BinarySearch(guess.Tags, tag); has {
				queue = append(queue, slices.Concat(guess.Tags[:i], guess.Tags[i+1:]))
			} else {
				queue = append(queue, slices.Concat(guess.Tags[:i], []string{tag}, guess.Tags[i:]))
			}
		}
	}
	return record, false
}
