package scripted_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/model/scripted"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

func text(answer string) filetree.Tree {
	return filetree.Tree{run.ReplyFile: []byte(answer)}
}

// answers lists what a model says for a thousand seeds, and counts each answer.
func answers(t *testing.T, model string, wrong map[string]filetree.Tree) (said []string, counts map[string]int) {
	counts = map[string]int{}
	for seed := range 1000 {
		tree, err := scripted.Answer(model, text("right"), wrong, strconv.Itoa(seed))
		require.NoError(t, err)
		said = append(said, string(tree[run.ReplyFile]))
		counts[said[seed]]++
	}
	return said, counts
}

func TestAnswer(t *testing.T) {
	wrong := map[string]filetree.Tree{"a": text("a"), "b": text("b")}
	_, counts := answers(t, scripted.Reference, wrong)
	require.Equal(t, map[string]int{"right": 1000}, counts)

	said, counts := answers(t, scripted.Faulty, wrong)
	require.InDeltaMapValues(t, map[string]int{"right": 600, "a": 200, "b": 200}, counts, 50)
	again, _ := answers(t, scripted.Faulty, wrong)
	require.Equal(t, said, again)

	_, withoutWrong := answers(t, scripted.Faulty, nil)
	require.Equal(t, map[string]int{"right": counts["right"], "": 1000 - counts["right"]}, withoutWrong)
}

func TestAnswerRefuses(t *testing.T) {
	for _, model := range []string{scripted.Reference, scripted.Faulty} {
		_, err := scripted.Answer(model, nil, map[string]filetree.Tree{"a": text("a")}, "seed")
		require.ErrorContains(t, err, "and this case has none")
		require.Equal(t, run.ClassUnsupported, run.FaultOf(err).Class)
	}
	_, err := scripted.Answer("perfect", text("right"), nil, "seed")
	require.Equal(t, run.ClassUnknownModel, run.FaultOf(err).Class)
}
