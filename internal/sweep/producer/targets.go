package producer

import (
	"cmp"
	"fmt"
	"slices"

	"aievals/internal/eval"
	"aievals/internal/eval/target"
	"aievals/internal/project/config"
	"aievals/internal/project/input"
	"aievals/internal/project/suite"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/terminal"
)

// addOwnArms adds an arm for each target and each file of replies.
func (p *Plan) addOwnArms(settings *config.Settings, project *suite.Project, selection config.Selection, cases []*eval.Case) error {
	var targets []run.Model
	for _, name := range distinct(selection.Targets) {
		if _, err := settings.Target(name); err != nil {
			return err
		}
		targets = append(targets, run.TargetModel(name))
	}
	if ids := casesOn(target.Surface, cases); len(targets) > 0 {
		if len(ids) == 0 {
			return input.Errorf("--target: a target answers text cases that have no files, and none is selected")
		}
		p.noteLeftOut(cases, ids, "a target answers only text cases that have no files")
		p.addArms(project, target.Surface, selection, targets, ids)
	}
	selection.Variants = []string{run.Baseline}
	for _, name := range distinct(selection.Replies) {
		file, err := target.ReadReplies(name, project.Cases)
		if err != nil {
			return err
		}
		ids := casesOn(target.Replies, cases)
		missing := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return file.ByCase[id] != nil })
		switch {
		case p.replies[file.Model.Name] != nil:
			return &input.Error{File: name, Message: "its arm would have the name of another file's: rename one"}
		case len(missing) == len(ids):
			return &input.Error{File: name, Message: "it has no reply for any of the selected cases"}
		case len(missing) > 0:
			p.Notes = append(p.Notes, fmt.Sprintf("%s has no reply for %s, such as %s: they are skipped, and have no score", name, terminal.Count(len(missing), "selected case"), missing[0]))
		}
		if others := len(file.ByCase) - len(ids) + len(missing); others > 0 {
			p.Notes = append(p.Notes, fmt.Sprintf("%s also answers %s that the selection leaves out", name, terminal.Count(others, "case")))
		}
		p.noteLeftOut(cases, ids, "a reply cannot hold their kind of artifact")
		p.replies[file.Model.Name] = file
		p.addArms(project, target.Replies, selection, []run.Model{file.Model}, ids)
	}
	return nil
}

func (p *Plan) noteLeftOut(cases []*eval.Case, kept []string, why string) {
	if note := fmt.Sprintf("leaving out %s: %s", terminal.Count(len(cases)-len(kept), "case"), why); len(cases) > len(kept) && !slices.Contains(p.Notes, note) {
		p.Notes = append(p.Notes, note)
	}
}

// planReplies makes an attempt of each line, whatever --repeat says, and packs its reply. The run must have its id.
func (p *Plan) planReplies() error {
	if len(p.replies) == 0 {
		return nil
	}
	m, asked := p.Manifest, p.Manifest.Repeat
	repeats := func(arm *run.PlannedArm, id string) int {
		if arm.Surface != run.SurfaceReplies {
			return asked
		}
		return max(1, len(p.replies[arm.Settings.Name].ByCase[id]))
	}
	m.Repeat = 1
	for i := range m.Arms {
		for _, id := range m.Arms[i].CaseIDs {
			m.Repeat = max(m.Repeat, repeats(&m.Arms[i], id))
		}
	}
	if m.Planned() > maxAttempts {
		return input.Errorf("--replies: the most repeats of a case, times the cases, are over %d", maxAttempts)
	}
	if asked > 1 && asked != m.Repeat {
		p.Notes = append(p.Notes, fmt.Sprintf("the lines of a case are its repeats, so --repeat %d has no effect on replies", asked))
	}
	packed, only, place, isEven := filetree.Tree{}, make(run.Released, (m.Planned()+7)/8), 0, true
	for slot := range m.Slots() {
		if slot.Repetition > repeats(slot.Arm, slot.CaseID) {
			isEven = false
		} else if only.Add(place); slot.Arm.Surface == run.SurfaceReplies {
			if lines := p.replies[slot.Arm.Settings.Name].ByCase[slot.CaseID]; lines != nil {
				packed[slot.AttemptID] = lines[slot.Repetition-1]
			}
		}
		place++
	}
	if !isEven {
		m.Only = only
	}
	p.Bundle.Assets[string(run.SurfaceReplies)] = packed
	return nil
}

// recordTargets takes the project's commit for each target's version, since nothing else says what it is.
func (p *Plan) recordTargets() {
	from := &p.Manifest.Provenance
	for _, arm := range p.Manifest.ArmsOn(run.SurfaceTarget) {
		version := cmp.Or(string(from.GitSHA), "unknown")
		if from.GitDirty {
			version += "-dirty"
		}
		from.Sources["target."+arm.Model] = version
	}
}
