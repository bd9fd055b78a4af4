package project

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"aievals/internal/eval"
	"aievals/internal/project/input"
	"aievals/internal/project/suite"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// NewCase writes a sample case, and returns its folder and the files written. Paths are relative to the project. It
// changes nothing that exists.
func (p *Project) NewCase(id string, kind run.Kind, language string) (folder string, written []string, err error) {
	files, err := suite.Scaffold(id, kind, language)
	if err != nil {
		return "", nil, err
	}
	return p.AddCase(id, files)
}

// HolderOf names what already has a new case's id or folder, or nothing.
func (p *Project) HolderOf(project *suite.Project, id, folder string) string {
	if i := slices.IndexFunc(project.Cases, func(c *eval.Case) bool { return c.ID == norm.NFC.String(id) }); i >= 0 {
		return project.Cases[i].Source
	}
	if _, err := os.Lstat(filepath.Join(p.Settings.Dir, folder)); err == nil {
		return folder
	}
	return ""
}

// WriteCases writes folders that do not exist yet, all or none, and the schema if the project has none.
func (p *Project) WriteCases(folders map[string]filetree.Tree) (written []string, err error) {
	files := filetree.Tree{}
	for folder, tree := range folders {
		maps.Copy(files, tree.Under(folder))
	}
	files = withSchema(files)
	for _, name := range files.Paths() {
		switch err := WriteNew(filepath.Join(p.Settings.Dir, name), files[name]); {
		case name == suite.SchemaFile && errors.Is(err, fs.ErrExist):
		case err != nil:
			// Half a case might load, and be scored without its fixtures.
			for folder := range folders {
				_ = os.RemoveAll(filepath.Join(p.Settings.Dir, folder))
			}
			return nil, &input.Error{File: name, Message: input.Cause(err)}
		default:
			written = append(written, name)
		}
	}
	return written, nil
}

// withSchema adds the schema to a project's files, and points each case.yaml at it. One inside another case's folder
// is a fixture, and stays as it is.
func withSchema(files filetree.Tree) filetree.Tree {
	changed, caseDirs := filetree.Overlay(files, filetree.Tree{suite.SchemaFile: suite.Schema()}), []string{}
	names := files.Glob(suite.CasesDir + "/**/case.yaml")
	for _, name := range names {
		caseDirs = append(caseDirs, path.Dir(name)+"/")
	}
	for _, name := range names {
		if !slices.ContainsFunc(caseDirs, func(dir string) bool { return strings.HasPrefix(path.Dir(name), dir) }) {
			changed[name] = suite.WithSchemaComment(name, files[name])
		}
	}
	return changed
}
