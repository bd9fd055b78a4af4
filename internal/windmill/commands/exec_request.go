package commands

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"

	"aievals/internal/project"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
)

// execRequest starts the request for a script, flow or app on disk, filling in its files. name is a file or an item's
// folder. What exists beside it comes from workspaceDir, if that is not empty, and from the wmill folder that it is in.
func execRequest(p *project.Project, name, workspaceDir string) (request engine.Request, err error) {
	file, err := definingFile(name)
	if err != nil {
		return request, err
	}
	if request.Artifact.Kind, err = kindOf(file); err != nil {
		return request, err
	}
	if workspaceDir != "" {
		if request.Workspace, err = readWorkspace(p, workspaceDir); err != nil {
			return request, err
		}
	}
	if file, err = filepath.Abs(file); err != nil {
		return request, err
	}
	root, inLayout := layoutRoot(file, workspaceDir, p.Settings.Dir)
	request.Files = filetree.Tree{}
	if inLayout && sameFolder(root, workspaceDir) {
		request.Files, request.Workspace = request.Workspace, nil
	} else if inLayout {
		if request.Files, err = readWorkspace(p, root); err != nil {
			return request, err
		}
	}
	request.File = relativeTo(root, file)
	own, err := readItem(root, request.File, request.Artifact.Kind)
	maps.Copy(request.Files, own)
	return request, err
}

func definingFile(name string) (string, error) {
	info, err := os.Stat(name)
	if err != nil {
		return "", unreadable(name, err)
	}
	if info.Mode().IsRegular() {
		return name, nil
	}
	for _, main := range []string{windmill.FlowFile, "flow.json", windmill.AppFile} {
		if info, err := os.Stat(filepath.Join(name, main)); err == nil && info.Mode().IsRegular() {
			return filepath.Join(name, main), nil
		}
	}
	return "", &input.Error{File: name, Message: "expected a file, or a folder that holds " + windmill.FlowFile + " or " + windmill.AppFile}
}

func kindOf(file string) (run.Kind, error) {
	if _, _, ok := (windmill.Layout{}).Language(file); ok {
		return run.KindScript, nil
	}
	if filepath.Base(file) == windmill.AppFile {
		return run.KindApp, nil
	}
	switch strings.ToLower(filepath.Ext(file)) {
	case ".json", ".yaml", ".yml":
		return run.KindFlow, nil
	default:
		return "", &input.Error{File: file, Message: "expected a script such as .ts, .py, .sh or .go, or a flow in .json or .yaml"}
	}
}

// layoutRoot finds the folder that an item's Windmill path starts from: the nearest with a wmill.yaml, else one of the
// candidates that has it under f/, u/ or g/. An item outside any such layout has only the folder that it is in.
func layoutRoot(file string, candidates ...string) (root string, inLayout bool) {
	for dir := filepath.Dir(file); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, windmill.ConfigFile)); err == nil {
			return dir, true
		}
	}
	for _, candidate := range candidates {
		if dir, err := filepath.Abs(candidate); err == nil && candidate != "" && windmill.IsWorkspacePath(relativeTo(dir, file)) {
			return dir, true
		}
	}
	return filepath.Dir(file), false
}

func relativeTo(dir, file string) string {
	relative, _ := filepath.Rel(dir, file) // Both are absolute.
	return filepath.ToSlash(relative)
}

func sameFolder(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// readWorkspace reads only what the layout has a place for, since the folder may be a whole repository.
func readWorkspace(p *project.Project, dir string) (filetree.Tree, error) {
	tree, err := filetree.Read(dir, filetree.ReadOptions{
		Skip: func(name string, isDir bool) bool {
			if isDir {
				return isToolFolder(name) || (!windmill.IsWorkspacePath(name+"/") && !windmill.IsHubPath(name+"/"))
			}
			return path.Dir(name) == "." && name != windmill.ConfigFile && !strings.Contains(name, ".resource-type.")
		},
		OnIrregular: func(name string) { p.Notef("Left out %s: %v.", filepath.Join(dir, name), filetree.ErrIrregular) },
	})
	if err != nil {
		return nil, unreadable(dir, err)
	}
	return tree, nil
}

func isToolFolder(name string) bool {
	return path.Base(name) == "node_modules" || strings.HasPrefix(path.Base(name), ".")
}

// readItem reads a file with those that belong to it, and nothing else of the folder, which may be the user's home.
func readItem(root, file string, kind run.Kind) (filetree.Tree, error) {
	data, err := os.ReadFile(filepath.Join(root, file))
	if err != nil {
		return nil, unreadable(filepath.Join(root, file), err)
	}
	var parts []string
	switch kind {
	case run.KindFlow:
		parts = windmill.InlineFiles(file, data)
	case run.KindApp:
		parts = []string{path.Join(path.Dir(file), "backend")}
	default:
		stem, _, _ := windmill.Layout{}.Language(file)
		parts = []string{stem + windmill.ModuleSuffix}
	}
	tree, err := filetree.Read(root, filetree.ReadOptions{
		Skip: func(name string, isDir bool) bool {
			for _, part := range parts {
				if strings.HasPrefix(part+"/", name+"/") || (strings.HasPrefix(name, part+"/") && (!isDir || !isToolFolder(name))) {
					return false
				}
			}
			return true
		},
	})
	if err != nil {
		return nil, unreadable(root, err)
	}
	tree[file] = data
	return tree, nil
}

func unreadable(name string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok && cause.Path == name {
		err = cause.Err
	}
	return &input.Error{File: name, Message: err.Error()}
}
