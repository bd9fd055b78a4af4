package windmill

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"aievals/internal/project/input/document"
	"aievals/internal/run/filetree"
)

// App is a raw app.
type App struct {
	Path string
	// Dir is the app's folder, and File its raw_app.yaml.
	Dir     string
	File    string
	Summary string
	// Frontend holds every file but raw_app.yaml and backend/, relative to Dir.
	Frontend filetree.Tree
	// Runnables are in order of id.
	Runnables []*Runnable
	// Document is all of raw_app.yaml.
	Document *document.Value
}

// RunnableType says where a backend runnable's code is.
type RunnableType string

// The runnable types. A hub script is a RunnableScript with a hub path.
const (
	RunnableInline RunnableType = "inline"
	RunnableScript RunnableType = "script"
	RunnableFlow   RunnableType = "flow"
)

// Runnable is what the frontend calls as backend.ID.
type Runnable struct {
	ID   string
	Type RunnableType
	// File is its YAML file if it has one, else its code.
	File string
	// Script is an inline runnable's code, and Path what any other one runs.
	Script *Script
	Path   string
	// Static holds the arguments that the app fixes, whatever the frontend sends.
	Static []document.Field
	// Context holds those that say who the viewer is, each with what it says, such as email.
	Context []document.Field
	// UserResources names those in which the frontend may send a reference to a resource.
	UserResources []string
}

// Runnable finds a backend runnable, or returns nil.
func (a *App) Runnable(id string) *Runnable {
	for _, runnable := range a.Runnables {
		if runnable.ID == id {
			return runnable
		}
	}
	return nil
}

// LoadApp reads the app whose raw_app.yaml is file. Beside an error comes as much of it as could be read.
func LoadApp(tree filetree.Tree, file string) (*App, error) {
	r, root := open(tree, file)
	app := &App{Dir: path.Dir(file), File: file, Summary: root.text("summary"), Document: root.Value}
	app.Path, _ = cutFolder(app.Dir, "raw_app")
	app.Frontend = tree.Sub(app.Dir)
	maps.DeleteFunc(app.Frontend, func(name string, _ []byte) bool { return name == AppFile || strings.HasPrefix(name, "backend/") })

	layout, backend, problems := LayoutOf(tree), app.Dir+"/backend/", []error{r.err()}
	code, ids := map[string]*Script{}, map[string]bool{}
	for _, name := range tree.Sub(backend).Paths() {
		if strings.Contains(name, "/") {
			continue
		}
		if id, ok := strings.CutSuffix(name, ".yaml"); ok {
			ids[id] = true
		} else if id, language, ok := layout.Language(name); ok && code[id] != nil {
			problems = append(problems, &Problem{File: backend + name, Message: fmt.Sprintf("the runnable %s is also defined by %s", id, code[id].File)})
		} else if ok {
			ids[id] = true
			code[id] = &Script{Path: app.Path + "/" + id, File: backend + name, Language: language, Content: string(tree[backend+name])}
		} else if strings.HasSuffix(name, ".sql") {
			problems = append(problems, bareSQL(backend+name))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(ids)) {
		runnable, err := loadRunnable(tree, backend+id+".yaml", id, code[id])
		app.Runnables, problems = append(app.Runnables, runnable), append(problems, err)
	}
	return app, errors.Join(problems...)
}

func loadRunnable(tree filetree.Tree, file, id string, code *Script) (*Runnable, error) {
	if _, exists := tree[file]; !exists {
		return &Runnable{ID: id, Type: RunnableInline, File: code.File, Script: code}, nil
	}
	r, root := open(tree, file)
	runnable := &Runnable{ID: id, File: file}
	switch kind := root.text("type"); kind {
	case "", "inline":
		if runnable.Type, runnable.Script = RunnableInline, code; code == nil {
			r.failf(0, "the inline runnable %s has no code file beside it", id)
		}
	case "script", "hubscript":
		root.require("path")
		runnable.Type, runnable.Path = RunnableScript, root.text("path")
	case "flow":
		root.require("path")
		runnable.Type, runnable.Path = RunnableFlow, root.text("path")
	default:
		r.failf(root.Get("type").Line(), "type is %q, which is none of [inline script hubscript flow]", kind)
	}
	for _, field := range root.child("fields").Fields() {
		switch field.Value.Get("type").Text() {
		case string(TransformStatic):
			runnable.Static = append(runnable.Static, document.Field{Key: field.Key, Value: field.Value.Get("value")})
		case "ctx":
			runnable.Context = append(runnable.Context, document.Field{Key: field.Key, Value: field.Value.Get("ctx")})
		}
		if field.Value.Get("allowUserResources").IsTrue() {
			runnable.UserResources = append(runnable.UserResources, field.Key)
		}
	}
	return runnable, r.err()
}
