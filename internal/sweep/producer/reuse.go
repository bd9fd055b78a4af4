package producer

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"reflect"
	"slices"

	"aievals/internal/analysis/results"
	"aievals/internal/eval"
	"aievals/internal/project/config"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/terminal"
)

// drawKey stands for a whole request and its repetition.
type drawKey struct {
	request    [sha256.Size]byte
	repetition int
}

// draw is a stored generation, with where it was made.
type draw struct {
	slot       run.Slot
	generation *run.Generation
	// takenBy holds the arms that have it. Two cases that ask the same must not share one draw, or they would count as two.
	takenBy map[string]bool
}

// requests gives the digest of all that decides what an arm is asked for a case. Checks, labels, names and prices do not.
type requests struct {
	manifest *run.Manifest
	bundle   *eval.Bundle
	known    map[run.Cell][sha256.Size]byte
}

// keyOf reports false for a slot whose request cannot be known: a target's prompt, and its code, are out of our sight,
// and a later round's follows from a score.
func (r *requests) keyOf(slot run.Slot) (drawKey, bool) {
	cell := run.Cell{Arm: slot.Arm.Name, CaseID: slot.CaseID}
	if request, known := r.known[cell]; known {
		return drawKey{request, slot.Repetition}, true
	}
	arm, c, from := slot.Arm, r.bundle.Case(slot.CaseID), r.manifest.Provenance
	variant, found := r.bundle.Variant(arm.Surface, arm.Variant)
	if c == nil || !found || arm.Surface.IsUsersOwn() || arm.Rounds > 0 {
		return drawKey{}, false
	}
	task := eval.Task{Case: c.Brief()}
	if task.Fill(variant) != nil {
		return drawKey{}, false
	}
	// The variables have done their part, and one that holds only the expected answer may change freely.
	task.Case.Vars, task.Variant.Name, task.Variant.User = nil, "", ""
	model := arm.Settings
	model.Name, model.Price, model.ReportsCost, model.Limits = "", nil, false, c.Limits.Or(model.Limits).Or(r.manifest.Limits)
	parts := []any{task.Case, task.Variant, arm.Agent, model}
	if len(c.FollowUps) > 0 {
		// A turn's checks decide whether the next is played.
		parts = append(parts, c.FollowUps, c.Checks)
	}
	if eval.SurfaceOf(arm.Surface).Tools || c.Artifact.Kind != run.KindText {
		// Part of such a request is this program's own text, or what its tools and the production prompts say.
		parts = append(parts, from.Version, from.Offer, from.Engine, from.EngineVersion, r.bundle.AssetsOf(arm.Arm)[string(arm.Surface)], sourcesOf(arm, from))
	}
	if arm.Scripted() {
		parts = append(parts, c.ID, arm.Variant, c.Reference, c.Wrong)
	}
	hash := sha256.New()
	if json.NewEncoder(hash).Encode(parts) != nil {
		return drawKey{}, false
	}
	r.known[cell] = [sha256.Size]byte(hash.Sum(nil))
	return drawKey{r.known[cell], slot.Repetition}, true
}

// sourcesOf is what a surface's variants are laid over. Only the prompt's hash says which of the run's sources that is.
func sourcesOf(arm *run.PlannedArm, from run.Provenance) any {
	if arm.Agent != "" {
		return []any{arm.PromptHash, from.Sources[run.AgentSource(string(arm.Agent))]}
	} else if eval.SurfaceOf(arm.Surface).Prepare != nil {
		return arm.PromptHash
	}
	return nil
}

// drawsOf gathers the generations that counted in a stored run, failures as well as passes.
func drawsOf(stored *results.Run) (map[drawKey][]*draw, error) {
	bundle, err := bundleOf(stored)
	if err != nil {
		return nil, err
	}
	asked := requests{stored.Manifest, bundle, map[run.Cell][sha256.Size]byte{}}
	draws := map[drawKey][]*draw{}
	return draws, eachCounted(stored, func(slot run.Slot, generation *run.Generation) error {
		if key, known := asked.keyOf(slot); known {
			draws[key] = append(draws[key], &draw{slot, generation, map[string]bool{}})
		}
		return nil
	})
}

// askerOf follows a rescore back to the run that asked for its answers. A rescore's own plan has the limits, checks and
// version of the day that it scored them, and so would pass them off as answers to other requests.
func askerOf(stored *results.Run) (*results.Run, error) {
	for stored.Manifest.Provenance.RescoreOf != "" {
		from := stored.Manifest.Provenance
		earlier, err := results.Open(filepath.Join(filepath.Dir(stored.Dir), from.RescoreOf))
		if err != nil || !earlier.Manifest.Provenance.Timestamp.Before(from.Timestamp) {
			return nil, input.Errorf("--reuse: run %s is a rescore, and only run %s says what its answers were asked; that run cannot be read from %s",
				stored.Manifest.RunID, from.RescoreOf, filepath.Dir(stored.Dir))
		}
		stored = earlier
	}
	return stored, nil
}

// reuse packs, for each attempt, the stored generation of the same request and repetition. The run must have its id.
func (p *Plan) reuse(settings *config.Settings, stored *results.Run, dryRun bool) (note string, err error) {
	if stored, err = askerOf(stored); err != nil {
		return "", err
	}
	draws, err := drawsOf(stored)
	if err != nil {
		return "", err
	}
	m, packed := p.Manifest, filetree.Tree{}
	asked := requests{m, p.Bundle, map[run.Cell][sha256.Size]byte{}}
	p.Reused = map[run.Cell]int{}
	changed := p.changedProviders(settings, stored.Manifest)
	// An attempt takes its own earlier draw before anyone may take another's.
	for _, ownOnly := range []bool{true, false} {
		for slot := range m.Slots() {
			if changed[slot.Arm.Settings.Provider] != "" {
				continue
			}
			key, known := asked.keyOf(slot)
			for _, d := range draws[key] {
				own := d.slot.CaseID == slot.CaseID && d.slot.Arm.Name == slot.Arm.Name
				if !known || packed[slot.AttemptID] != nil || d.takenBy[slot.Arm.Name] || ownOnly && !own {
					continue
				}
				if packed[slot.AttemptID], err = d.as(slot, p.Bundle.Case(slot.CaseID), stored.Manifest.RunID); err != nil {
					return "", err
				}
				d.takenBy[slot.Arm.Name] = true
				p.Reused[run.Cell{Arm: slot.Arm.Name, CaseID: slot.CaseID}]++
			}
		}
	}
	p.Bundle.Assets[eval.ReusedAsset], m.Provenance.ReuseOf = packed, stored.Manifest.RunID
	note = fmt.Sprintf("reusing %d of %s from run %s", len(packed), terminal.Count(m.AtMost(), "generation"), stored.Manifest.RunID)
	for _, name := range slices.Sorted(maps.Keys(changed)) {
		note += fmt.Sprintf("; %s is asked again, since %s", name, changed[name])
	}
	if len(m.ArmsOn(run.SurfaceTarget)) > 0 {
		note += "; a target is always asked again, since it may have changed"
	}
	if dryRun && slices.ContainsFunc(m.Surfaces(), func(name run.Surface) bool { return eval.SurfaceOf(name).Prepare != nil }) {
		note += "; a dry run loads no production prompt, and so counts none on the surfaces that have one"
	}
	return note, nil
}

// as encodes the draw as another attempt's generation, read by today's rules and at today's price.
func (d *draw) as(slot run.Slot, c *eval.Case, runID string) ([]byte, error) {
	// A round trip makes a deep copy, which rereading may change.
	var g run.Generation
	encoded, err := json.Marshal(d.generation)
	if err == nil {
		err = json.Unmarshal(encoded, &g)
	}
	if err != nil {
		return nil, err
	}
	rereadAll(&g, c, slot)
	if g.Effort.ReusedFrom == "" {
		g.Effort.ReusedFrom = runID
	}
	if was, now := d.slot.Arm.Settings.Price, slot.Arm.Settings.Price; !reflect.DeepEqual(was, now) && !isReported(g.Effort, was) {
		g.Effort.CostUSD = costAt(now, g.Effort)
	}
	return json.Marshal(g)
}

// costAt is nil if the price cannot say. Tiers go by each call's own prompt, and only the calls' sum is stored.
func costAt(price *run.Price, effort run.Effort) *float64 {
	if price != nil && len(price.Tiers) > 0 && effort.Iterations != 1 {
		return nil
	}
	return price.Cost(effort.Usage)
}

// isReported tells a cost that the provider reported, which outranks any price, from one that the run's price gave.
func isReported(effort run.Effort, price *run.Price) bool {
	if effort.CostUSD == nil {
		return false
	} else if priced := costAt(price, effort); priced != nil {
		return math.Abs(*priced-*effort.CostUSD) > 1e-9**priced
	}
	return price == nil || effort.Usage == nil
}
