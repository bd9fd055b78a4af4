package commands

import (
	"fmt"
	"os"
	"path"
	"testing/fstest"

	"aievals/internal/project"
	"aievals/internal/project/input"
	"aievals/internal/project/suite"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill/windmillcases"
)

// ImportDir holds the cases imported from Windmill, in a folder for each mode.
const ImportDir = suite.CasesDir + "/windmill"

// Imported says what importWindmill did.
type Imported struct {
	Licence string         `json:"licence"`
	Cases   []ImportedCase `json:"cases"`
	// SkippedFiles lists the checkout's case files of other modes.
	SkippedFiles []string `json:"skipped_files"`
}

// ImportedCase is one case of the checkout.
type ImportedCase struct {
	windmillcases.Case
	// Source is its folder or, if it was not Written, what already has its id or folder.
	Source  string `json:"source"`
	Written bool   `json:"written"`
}

// importWindmill converts a checkout's cases of these modes. It changes nothing that exists, and writes nothing if any
// case cannot be read.
func importWindmill(p *project.Project, checkout string, modes []string) (*Imported, error) {
	root, err := os.OpenRoot(checkout)
	if err != nil {
		return nil, &input.Error{File: checkout, Message: input.Cause(err)}
	}
	defer root.Close()
	benchmark, err := windmillcases.Convert(root.FS(), modes)
	if err != nil {
		return nil, err
	}
	project, err := p.Suite()
	if err != nil {
		return nil, err
	}
	done, folders := &Imported{Licence: "AGPL-3.0", SkippedFiles: benchmark.Skipped}, map[string]filetree.Tree{}
	trial := fstest.MapFS{}
	for _, c := range benchmark.Cases {
		folder := path.Join(ImportDir, c.Mode, c.ID)
		if place := p.HolderOf(project, c.ID, folder); place != "" {
			done.Cases = append(done.Cases, ImportedCase{c, place, false})
			continue
		}
		done.Cases, folders[folder] = append(done.Cases, ImportedCase{c, folder, true}), c.Files
		for name, content := range c.Files.Under(folder) {
			trial[name] = &fstest.MapFile{Data: content}
		}
	}
	// One case that does not load would stop every command in the project.
	if _, err := suite.LoadFS(trial, nil); err != nil {
		return nil, fmt.Errorf("nothing was written, because these cases would not load once converted:\n%w", err)
	}
	if len(folders) > 0 {
		_, err = p.WriteCases(folders)
	}
	return done, err
}
