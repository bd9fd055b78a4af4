package agent

import (
	"bytes"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"aievals/internal/eval"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/sandbox/toolchain"
)

const (
	skillFile = "SKILL.md"
	// A variant keeps one copy of a skill, in variantSkills. Claude Code reads claudeSkills, and the others sharedSkills.
	variantSkills = "skills"
	sharedSkills  = ".agents/skills"
	claudeSkills  = ".claude/skills"
)

// Production returns the project that `wmill init` writes, with the versions and hashes that identify it. With a
// checkout of Windmill, the guidance and skills are those that its code writes.
func (s *Driver) Production(ctx context.Context, checkout string) (files filetree.Tree, sources map[string]string, err error) {
	w, err := s.newWorkspace(ctx)
	if err != nil {
		return nil, nil, err
	}
	defer w.remove()
	sources = map[string]string{toolchain.WindmillCLI.Name: toolchain.WindmillCLI.Version}
	if err := w.shell(ctx, "run wmill init", "wmill init --use-default --no-bind-profile"); err != nil {
		return nil, nil, err
	}
	if checkout != "" {
		if sources["cli/windmill_source"], err = w.writeGuidanceOf(ctx, checkout); err != nil {
			return nil, nil, err
		}
	}
	if files, err = filetree.Read(w.dir, filetree.ReadOptions{}); err != nil {
		return nil, nil, err
	}
	if len(skillsIn(files)) == 0 {
		return nil, nil, run.Faultf(run.ClassAgent, "wmill init wrote no skills")
	}
	sources["cli/guidance"] = files.Hash()[:16]
	return files, sources, nil
}

// Draft is a variant that changes nothing in production: its guidance, and one copy of each skill.
func Draft(production filetree.Tree) filetree.Tree {
	draft := filetree.Overlay(production.Sub(claudeSkills), production.Sub(sharedSkills)).Under(variantSkills)
	for _, name := range production.Glob("*.md") {
		draft[name] = production[name]
	}
	return draft
}

// layOver lays a variant over a project. A skill goes wherever agents look for one, unless the variant gives that place
// a copy of its own. An empty SKILL.md removes its skill.
func layOver(project, variant filetree.Tree) filetree.Tree {
	skills := filetree.Overlay(variant.Sub(claudeSkills), variant.Sub(sharedSkills), variant.Sub(variantSkills))
	laid := filetree.Overlay(project, skills.Under(claudeSkills), skills.Under(sharedSkills))
	for name, content := range variant {
		if !strings.HasPrefix(name, variantSkills+"/") {
			laid[name] = content
		}
	}
	for _, file := range laid.Glob(".*/skills/*/" + skillFile) {
		if len(bytes.TrimSpace(laid[file])) == 0 {
			maps.DeleteFunc(laid, func(name string, _ []byte) bool { return strings.HasPrefix(name, path.Dir(file)+"/") })
		}
	}
	return laid
}

// skillsIn names a project's skills, in order.
func skillsIn(project filetree.Tree) (names []string) {
	for _, file := range project.Glob(".*/skills/*/" + skillFile) {
		names = append(names, path.Base(path.Dir(file)))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// CheckVariant refuses a skill that no agent would find: the variant would be measured as if it were the baseline.
// Its error is an *input.Error.
func CheckVariant(variant eval.Variant) error {
	found := variant.Files.Glob("{skills,{.agents,.claude,.codex,.opencode}/skills}/*/" + skillFile)
	for _, name := range variant.Files.Paths() {
		misplaced := strings.EqualFold(path.Base(name), skillFile) || (path.Dir(name) == variantSkills && path.Ext(name) == ".md" && path.Base(name) != "README.md")
		if misplaced && !slices.Contains(found, name) {
			return &input.Error{File: path.Join(variant.Source, name), Message: "no agent would load this: a skill is skills/NAME/" + skillFile}
		}
	}
	return nil
}
