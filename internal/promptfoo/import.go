package promptfoo

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"aievals/internal/eval"
	"aievals/internal/project"
	"aievals/internal/project/config"
	"aievals/internal/project/input"
	"aievals/internal/project/suite"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// Import converts a configuration into the project, under a name for its folder, tag and suite. It changes nothing
// that exists, and writes nothing unless all of it loads.
func Import(p *project.Project, configuration, name string) (*Imported, error) {
	if name == "" || name != slug(name) {
		return nil, input.Errorf("--name: expected lower-case letters, digits and dashes, found %s", input.Quote(name))
	}
	existing, err := p.Suite()
	if err != nil {
		return nil, err
	}
	if configuration, err = filepath.Abs(configuration); err != nil {
		return nil, err
	}
	c := &converter{
		project: p.Settings.Dir, folder: path.Join(suite.CasesDir, name), files: filetree.Tree{}, borrowed: filetree.Tree{}, providers: map[string]object{},
		settings: settings{Providers: map[string]object{}, Targets: map[string]object{}}, taken: map[string]bool{},
	}
	if c.exists(c.folder) || slices.ContainsFunc(existing.Cases, func(other *eval.Case) bool { return slices.Contains(other.Tags, name) }) {
		return nil, input.Errorf("the project already has the folder %s or the tag %s, so nothing was written: choose another --name", c.folder, name)
	}
	for _, other := range existing.Cases {
		c.taken["case "+other.ID] = true
	}
	for _, variant := range existing.Variants {
		c.taken["variant "+strings.ToLower(variant.Name)] = true
	}
	c.taken["variant readme"] = true
	hasBaseline := slices.ContainsFunc(existing.Variants, func(v eval.Variant) bool { return v.Name == run.Baseline && v.Source != "" })
	if err := c.convert(configuration, name, len(existing.Cases) == 0 && !hasBaseline); err != nil {
		return nil, err
	}

	for _, entries := range []map[string]object{c.settings.Providers, c.settings.Targets} {
		for key, entry := range entries {
			entries[key] = forYAML(entry, false).(object)
		}
	}
	for i, model := range c.settings.Models {
		c.settings.Models[i] = forYAML(model, false).(object)
	}
	c.files[config.FileName] = toYAML(c.settings)
	loaded, err := load(filetree.Overlay(c.borrowed, c.files))
	if err != nil {
		return nil, fmt.Errorf("nothing was written, because the result would not load:\n%w", err)
	}
	done := &Imported{
		Suite: name, Cases: len(loaded.Cases), Variants: c.suite.Variants, Models: append([]string{}, c.suite.Models...),
		Targets: append([]string{}, c.suite.Targets...), Settings: config.FileName, NotCarried: distinct(c.lost), Notes: distinct(c.notes),
	}
	if c.exists(config.FileName) {
		done.Settings = path.Join(c.folder, "_settings", config.FileName)
		c.files[done.Settings] = c.files[config.FileName]
		delete(c.files, config.FileName)
	}
	done.Written = c.files.Paths()
	return done, write(c.project, c.files)
}

func (c *converter) exists(name string) bool {
	_, err := os.Lstat(filepath.Join(c.project, name))
	return !errors.Is(err, fs.ErrNotExist)
}

// load reads the files as a project of their own. One that does not load would stop every command.
func load(files filetree.Tree) (*suite.Project, error) {
	dir, err := os.MkdirTemp("", "ai-evals-import-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := write(dir, files); err != nil {
		return nil, err
	}
	if _, err := config.Load(dir, nil, eval.SurfaceNames()); err != nil {
		return nil, err
	}
	return suite.Load(dir)
}

// write adds all the files or none.
func write(dir string, files filetree.Tree) error {
	names := files.Paths()
	for i, name := range names {
		if err := project.WriteNew(filepath.Join(dir, name), files[name]); err != nil {
			for _, written := range names[:i] {
				_ = os.Remove(filepath.Join(dir, written))
			}
			return &input.Error{File: name, Message: input.Cause(err)}
		}
	}
	return nil
}
