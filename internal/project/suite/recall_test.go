package suite_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestARecordWithoutATestHashIsRecalled(t *testing.T) {
	const test = ", id: a, user_prompt: Hi, artifact_checks: [contains: hello]}"
	now := files{"cases/a.yaml": "{tags: [b, smoke], category: new, known_failure: true" + test}.mustLoad(t).Cases[0]
	for labels, same := range map[string]bool{
		"{critical: true": true, "{tags: [smoke], category: old": true, "{tags: [a, b, smoke], difficulty: hard": true, "{tags: [a, z]": true,
		"{tags: [forgotten]": false, "{tags: [smoke], judge_rubric: It is kind.": false,
	} {
		whole := files{"cases/a.yaml": labels + test}.mustLoad(t).Cases[0].Planned()
		record := whole
		record.TestHash, record.Tags = "", nil
		recalled, ok := now.Recall(record, []string{"a", "z"})
		require.Equal(t, same, ok, labels)
		require.Equal(t, same, recalled.SameTest(now.Planned()), labels)
		if same {
			require.Equal(t, whole, recalled)
		}
	}
}
