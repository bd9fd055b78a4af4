package windmill

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// Workspace indexes what exists, by Windmill path. Items with problems are in it too, as far as they could be read.
type Workspace struct {
	Scripts   map[string]*Script
	Flows     map[string]*Flow
	Apps      map[string]*App
	Resources map[string]*Resource
	// ResourceTypes is keyed by name.
	ResourceTypes map[string]*ResourceType
	Variables     map[string]*Variable
	Schedules     map[string]*Schedule
	// Triggers is keyed by PATH.KIND_trigger, since each kind has paths of its own.
	Triggers map[string]*Trigger
	// Hub holds the trees' own hub scripts, keyed by version. Script also finds the built-in ones.
	Hub map[string]*Script

	// Problems lists what is wrong in any file of any tree.
	Problems []*Problem

	flowErrors map[*Flow]error
}

// NewWorkspace indexes trees. An item in a later tree replaces one with the same path, whatever its language or its
// folder's spelling: pass the case's workspace, then the artifact.
func NewWorkspace(trees ...filetree.Tree) *Workspace {
	w := &Workspace{
		Scripts: map[string]*Script{}, Flows: map[string]*Flow{}, Apps: map[string]*App{}, Hub: map[string]*Script{},
		Resources: map[string]*Resource{}, ResourceTypes: map[string]*ResourceType{}, Variables: map[string]*Variable{},
		Schedules: map[string]*Schedule{}, Triggers: map[string]*Trigger{}, flowErrors: map[*Flow]error{},
	}
	for _, tree := range trees {
		layout, claimed := LayoutOf(tree), map[run.Artifact]string{}
		for _, file := range tree.Paths() {
			item, ok := layout.Identify(file)
			if !ok {
				w.Problems = append(w.Problems, Problems(w.addItem(tree, file))...)
				continue
			}
			if !IsWorkspacePath(file) && !IsHubPath(file) {
				continue
			}
			if item.Language = ""; claimed[item] != "" {
				w.Problems = append(w.Problems, claimedTwice(item, claimed[item], file))
			}
			claimed[item] = file
			w.Problems = append(w.Problems, Problems(w.addRunnable(layout, tree, file, item))...)
		}
	}
	return w
}

func (w *Workspace) addRunnable(layout Layout, tree filetree.Tree, file string, item run.Artifact) (err error) {
	switch {
	case IsHubPath(file):
		version, ok := hubVersion(item.Path)
		if !ok || item.Kind != run.KindScript {
			return &Problem{File: file, Message: "a hub script's file must be named hub/VERSION/APP/NAME.EXT, with a number as VERSION"}
		}
		w.Hub[version], err = layout.loadScript(tree, file)
	case item.Kind == run.KindScript:
		w.Scripts[item.Path], err = layout.loadScript(tree, file)
	case item.Kind == run.KindFlow:
		w.Flows[item.Path], err = LoadFlow(tree, file)
		w.flowErrors[w.Flows[item.Path]] = err
	default:
		w.Apps[item.Path], err = LoadApp(tree, file)
	}
	return err
}

// Script finds a workspace script or a hub script. As on a server, only the version of a hub path counts.
// The error wraps ErrNotFound.
func (w *Workspace) Script(path string) (*Script, error) {
	script := w.Scripts[path]
	if version, ok := hubVersion(path); ok {
		script = cmp.Or(w.Hub[version], builtinHub()[version])
	}
	if script == nil {
		return nil, fmt.Errorf("script %s %w", path, ErrNotFound)
	}
	return script, nil
}

// Flow finds a flow that a server would have saved. The error wraps ErrNotFound, or holds the flow's problems.
func (w *Workspace) Flow(path string) (*Flow, error) {
	flow := w.Flows[path]
	if flow == nil {
		return nil, fmt.Errorf("flow %s %w", path, ErrNotFound)
	}
	return flow, w.flowErrors[flow]
}

// Variable implements Store.
func (w *Workspace) Variable(path string) (string, bool) {
	if variable := w.Variables[path]; variable != nil {
		return variable.Value, true
	}
	return "", false
}

// Resource implements Store.
func (w *Workspace) Resource(path string) (json.RawMessage, bool) {
	if resource := w.Resources[path]; resource != nil {
		return resource.Value, true
	}
	return nil, false
}

// EntryKind is the kind of a catalogue's entry.
type EntryKind string

// The kinds of entry.
const (
	EntryScript       EntryKind = "script"
	EntryFlow         EntryKind = "flow"
	EntryHubScript    EntryKind = "hub script"
	EntryResource     EntryKind = "resource"
	EntryResourceType EntryKind = "resource type"
	EntryVariable     EntryKind = "variable"
)

// Entry is what a model may be told of an item. It never holds code, or a resource's or variable's value.
type Entry struct {
	Kind        EntryKind `json:"kind"`
	Path        string    `json:"path"`
	Summary     string    `json:"summary,omitempty"`
	Description string    `json:"description,omitempty"`
	Language    string    `json:"language,omitempty"`
	// ResourceType is a resource's.
	ResourceType string `json:"resource_type,omitempty"`
	// Schema is that of a script's or flow's arguments, or of a resource type's values.
	Schema json.RawMessage `json:"schema,omitempty"`
}

// Catalogue lists what the trees offer to a flow or script, by kind and then path. The built-in hub scripts are left
// to HubCatalogue.
func (w *Workspace) Catalogue() []Entry {
	entries := append(scriptEntries(EntryScript, w.Scripts), scriptEntries(EntryHubScript, w.Hub)...)
	for _, flow := range w.Flows {
		entries = append(entries, Entry{Kind: EntryFlow, Path: flow.Path, Summary: flow.Summary, Description: flow.Description, Schema: flow.Schema})
	}
	for _, resource := range w.Resources {
		entries = append(entries, Entry{Kind: EntryResource, Path: resource.Path, Description: resource.Description, ResourceType: resource.Type})
	}
	for _, kind := range w.ResourceTypes {
		entries = append(entries, Entry{Kind: EntryResourceType, Path: kind.Name, Description: kind.Description, Schema: kind.Schema})
	}
	for _, variable := range w.Variables {
		entries = append(entries, Entry{Kind: EntryVariable, Path: variable.Path, Description: variable.Description})
	}
	return sorted(entries)
}

func scriptEntries(kind EntryKind, scripts map[string]*Script) []Entry {
	var entries []Entry
	for _, s := range scripts {
		entries = append(entries, Entry{Kind: kind, Path: s.Path, Summary: s.Summary, Description: s.Description, Language: s.Language, Schema: s.Schema})
	}
	return entries
}

func sorted(entries []Entry) []Entry {
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), strings.Compare(a.Path, b.Path)) })
	return entries
}
