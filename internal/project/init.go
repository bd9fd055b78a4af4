package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aievals"
	"aievals/internal/project/input"
	"aievals/internal/project/suite"
	"aievals/internal/run/filetree"
)

// TemplateWindmill is the default starter project.
const TemplateWindmill = "windmill"

// templates says whom each starter project is for. All but the default lie under templates/.
var templates = [][2]string{
	{"prompt", "a system prompt, with a few cases written by hand"},
	{"dataset", "a prompt template, with questions or labels in a CSV, JSON or Excel file"},
	{"service", "your own application, as an HTTP service or a command"},
	{TemplateWindmill, "Windmill's scripts and flows, with the built-in benchmark; it runs code in a sandbox"},
}

// Templates lists the starter projects.
func Templates() (names []string) {
	for _, template := range templates {
		names = append(names, template[0])
	}
	return names
}

// DescribeTemplates has a line for each starter project, which says what it tests.
func DescribeTemplates() (lines string) {
	for _, template := range templates {
		lines += fmt.Sprintf("  %-9s %s\n", template[0], template[1])
	}
	return lines
}

// Initialized says what Init did. Paths are relative to the project.
type Initialized struct {
	Written []string `json:"written"`
	// Kept lists the files that were already there.
	Kept []string `json:"kept"`
}

// Init writes a starter project into dir, which it creates. It changes no file that exists.
func Init(dir, template string) (Initialized, error) {
	if !slices.Contains(Templates(), template) {
		return Initialized{}, input.Errorf("unknown template %s; %s", input.Quote(template), input.Suggest(template, Templates()))
	}
	// Starter cases mixed into a team's own would change its numbers.
	if entries, _ := os.ReadDir(filepath.Join(dir, suite.CasesDir)); len(entries) > 0 {
		return Initialized{}, input.Errorf("%s already exists, so nothing was written: name an empty folder", filepath.Join(dir, suite.CasesDir))
	}
	files, err := starterFiles(dir, template)
	if err != nil {
		return Initialized{}, err
	}
	done := Initialized{Written: []string{}, Kept: []string{}}
	for _, name := range files.Paths() {
		switch err := WriteNew(filepath.Join(dir, name), files[name]); {
		case errors.Is(err, fs.ErrExist):
			done.Kept = append(done.Kept, name)
		case err != nil:
			return done, &input.Error{File: filepath.Join(dir, name), Message: input.Cause(err)}
		default:
			done.Written = append(done.Written, name)
		}
	}
	return done, nil
}

// starterFiles is all that Init writes: the template, and then what every project gets.
func starterFiles(dir, template string) (filetree.Tree, error) {
	project, err := embeddedTemplate(template)
	if err != nil {
		return nil, err
	}
	workflows, err := embeddedTemplate("ci")
	if err != nil {
		return nil, err
	}
	return filetree.Overlay(withSchema(project), workflows, ignoreResults(dir)), nil
}

func embeddedTemplate(name string) (filetree.Tree, error) {
	if name == TemplateWindmill {
		return filetree.ReadFS(aievals.Windmill, filetree.ReadOptions{})
	}
	source, err := fs.Sub(aievals.Templates, "templates/"+name)
	if err != nil {
		return nil, err
	}
	return filetree.ReadFS(source, filetree.ReadOptions{})
}

// ignoreResults keeps results/ out of git. Where the project has a .gitignore that does not, the folder ignores itself.
func ignoreResults(dir string) filetree.Tree {
	existing, err := os.ReadFile(filepath.Join(dir, ".gitignore"))
	ignored := slices.ContainsFunc(strings.Fields(string(existing)), func(pattern string) bool { return strings.Trim(pattern, "/") == "results" })
	if err == nil && !ignored {
		return filetree.Tree{"results/.gitignore": []byte("*\n")}
	}
	return filetree.Tree{".gitignore": []byte("/results/\n")}
}

// WriteNew fails with fs.ErrExist rather than replace a file or write through a link.
func WriteNew(name string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Close()); err != nil {
		// A later try would keep the half-written file.
		_ = os.Remove(name)
	}
	return err
}
