package project

import (
	"errors"
	"os"
	"path"
	"path/filepath"

	"aievals/internal/project/input"
	"aievals/internal/project/suite"
	"aievals/internal/run/filetree"
)

// AddCase writes a case's folder, and returns it and the files written, relative to the project. It changes nothing that
// exists, and leaves nothing behind that would keep the project from loading.
func (p *Project) AddCase(id string, files filetree.Tree) (folder string, written []string, err error) {
	if err := suite.CheckFolderName(id); err != nil {
		return "", nil, err
	}
	project, err := p.Suite()
	if err != nil {
		return "", nil, err
	}
	folder = path.Join(suite.CasesDir, id)
	if place := p.HolderOf(project, id, folder); place != "" {
		return "", nil, &input.Error{File: place, Message: input.Quote(id) + " is taken, so nothing was written"}
	}
	if written, err = p.WriteCases(map[string]filetree.Tree{folder: files}); err != nil {
		return "", nil, err
	}
	if _, err := suite.Load(p.Settings.Dir); err != nil {
		return "", nil, errors.Join(input.Errorf("the case would not load, so it was not kept:"), err, os.RemoveAll(filepath.Join(p.Settings.Dir, folder)))
	}
	return folder, written, nil
}
