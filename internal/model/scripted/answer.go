package scripted

import (
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"slices"

	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// The ids of the built-in models.
const (
	Reference = "reference"
	Faulty    = "faulty"
)

const faultyRightPercent = 60

// Answer picks the artifact that a built-in model gives for a case. Reference gives the reference. Faulty gives it
// for about 60% of seeds, and for the rest one of the wrong answers, or an empty tree if there are none. The same seed
// always gets the same answer. An error is a *run.Fault.
func Answer(modelID string, reference filetree.Tree, wrong map[string]filetree.Tree, seed string) (filetree.Tree, error) {
	if modelID != Reference && modelID != Faulty {
		return nil, run.Faultf(run.ClassUnknownModel, "the built-in models are %s and %s, not %q", Reference, Faulty, modelID)
	}
	// Faulty refuses on every seed: to answer only when it draws a wrong one would score it at zero.
	if len(reference) == 0 {
		return nil, run.Faultf(run.ClassUnsupported, "%s/%s answers from a case's reference, and this case has none", run.ScriptedProvider, modelID)
	}
	draw := sha256.Sum256([]byte(seed))
	if modelID == Reference || binary.BigEndian.Uint64(draw[:])%100 < faultyRightPercent {
		return reference, nil
	}
	if len(wrong) == 0 {
		return filetree.Tree{}, nil
	}
	names := slices.Sorted(maps.Keys(wrong))
	return wrong[names[binary.BigEndian.Uint64(draw[8:])%uint64(len(names))]], nil
}
