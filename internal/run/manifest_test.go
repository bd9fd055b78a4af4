package run_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
)

func TestArmsAreInterleavedAndTakeTurnsToGoFirst(t *testing.T) {
	m := &run.Manifest{Repeat: 2, Cases: []run.PlannedCase{{ID: "a"}, {ID: "b"}, {ID: "c"}}, Arms: []run.PlannedArm{
		{Arm: run.Arm{Name: "X"}, CaseIDs: []string{"a", "b", "c"}},
		{Arm: run.Arm{Name: "Y"}, CaseIDs: []string{"a", "b"}},
	}}
	var order []string
	ids := map[string]bool{}
	for slot := range m.Slots() {
		order = append(order, fmt.Sprint(slot.CaseID, slot.Arm.Name, slot.Repetition))
		ids[slot.AttemptID] = true
	}
	require.Equal(t, []string{"aX1", "aY1", "bY1", "bX1", "cX1", "aY2", "aX2", "bX2", "bY2", "cX2"}, order)
	require.Len(t, ids, m.Planned())
}

// Stored runs are resumed by these ids. The value is the start of: printf 'r\0c\0a\0%d' 1 | sha256sum
func TestAttemptIDsNeverChange(t *testing.T) {
	require.Equal(t, "4b2cf8ce5153c4aa", run.AttemptID("r", "c", "a", 1))
}

func TestAModelNameMayHoldColons(t *testing.T) {
	arm := run.NewArm(run.SurfaceCLI, "codex", "mine", run.Model{Name: "ollama/qwen:7b"})
	require.Equal(t, "cli+codex:mine:ollama/qwen:7b", arm.Name)
	require.Equal(t, "ollama/qwen:7b", arm.ModelName())
}
