package frontend

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"aievals/internal/eval"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/toolchain"
	"aievals/internal/windmill"
)

// The files of a cached source, and of a run's assets.
const (
	modulesFile     = "modules.json"
	descriptionFile = "description.json"
	sourcesFile     = "sources.json"
)

const checkoutLib = "frontend/src/lib"

// bundleFormat must rise whenever the same source would be bundled differently.
const bundleFormat = 1

// Source is one version of Windmill's chat, ready to run.
type Source struct {
	version string
	modules []byte
	modes   map[run.Kind]description
}

// description is what production says in one mode before any case is known: for scripts, in every language.
type description struct {
	Prompts  json.RawMessage `json:"prompts"`
	Tools    json.RawMessage `json:"tools"`
	Template string          `json:"template"`
}

// Load bundles the chat of a Windmill checkout, or of the pinned package if checkout is empty, unless the cache has
// that very code already. What is wrong with a checkout is an *input.Error.
func Load(ctx context.Context, tools *toolchain.Toolchain, checkout string) (*Source, error) {
	if err := CheckCheckout(checkout); err != nil {
		return nil, err
	}
	installed, err := tools.Install(ctx, toolchain.WindmillChat)
	if err != nil {
		return nil, err
	}
	source := &Source{version: toolchain.WindmillChat.String()}
	var code filetree.Tree
	blame := func(err error) error { return err }
	if checkout != "" {
		blame = func(err error) error { return input.Errorf("windmill_source %s: %v", checkout, err) }
		if source.version, code, err = readCheckout(checkout); err != nil {
			return nil, blame(err)
		}
	}
	key := fmt.Sprint(bundleFormat, reach, roots, toolchain.WindmillChat.NPM, toolchain.ModelClients.NPM, bridgeFiles().Hash(), code.Hash())
	dir, err := tools.Cached(ctx, "windmill-chat", key, func(ctx context.Context, dir string) (err error) {
		if code == nil {
			if code, err = readModules(filepath.Join(installed, "node_modules", toolchain.WindmillChat.Name, "package"), lib); err != nil {
				return err
			}
		}
		clients, err := installClients(ctx, tools, code)
		if err != nil {
			return err
		}
		modules, err := bundle(code, installed, clients)
		if err != nil {
			return blame(err)
		}
		bun, err := tools.Program(ctx, toolchain.Bun)
		if err != nil {
			return err
		}
		described, err := describe(ctx, bun, modules, nil)
		if err != nil {
			return blame(err)
		}
		return filetree.Tree{modulesFile: modules, descriptionFile: described}.Write(dir)
	})
	if err != nil {
		return nil, err
	}
	cached, err := filetree.Read(dir, filetree.ReadOptions{})
	if err != nil {
		return nil, err
	}
	source.modules = cached[modulesFile]
	return source, json.Unmarshal(cached[descriptionFile], &source.modes)
}

// CheckCheckout refuses a folder that does not hold Windmill's chat. An empty name is fine.
func CheckCheckout(checkout string) error {
	core := checkoutLib + strings.TrimPrefix(chatFolder, lib) + "/shared.ts"
	if _, err := os.Stat(filepath.Join(checkout, core)); checkout != "" && err != nil {
		return input.Errorf("windmill_source %s: expected a checkout of Windmill, which has %s", checkout, core)
	}
	return nil
}

// checkoutVersion begins the version of any source but the pinned package.
const checkoutVersion = "checkout "

// readCheckout reads the files as they are now, committed or not.
func readCheckout(dir string) (version string, code filetree.Tree, err error) {
	number, err := os.ReadFile(filepath.Join(dir, "version.txt"))
	if err != nil {
		number = []byte("of an unknown version")
	}
	code, err = readModules(filepath.Join(dir, checkoutLib), lib)
	prompts, promptsErr := readModules(filepath.Join(dir, "system_prompts", "auto-generated"), promptsFolder)
	if err == nil {
		err = requireLoop(dir, code)
	}
	return checkoutVersion + strings.TrimSpace(string(number)), filetree.Overlay(code, prompts), errors.Join(err, promptsErr)
}

// requireLoop refuses a chat that calls a loop which is not where we load it from. Our own loop would take its place, and
// a change that lost or moved the file would pass without having been run.
func requireLoop(dir string, code filetree.Tree) error {
	if hasLoop(code) {
		return nil
	}
	folder := checkoutLib + strings.TrimPrefix(chatFolder, lib)
	// The caller is one of Svelte's modules, which code leaves out.
	chat, err := filetree.Read(filepath.Join(dir, folder), filetree.ReadOptions{})
	for _, name := range chat.Paths() {
		if bytes.Contains(chat[name], []byte("runChatLoop")) {
			return fmt.Errorf("%s/%s uses runChatLoop, and there is no %[1]s/chatLoop.ts to load it from", folder, name)
		}
	}
	return err
}

func readModules(dir, under string) (filetree.Tree, error) {
	tree, err := filetree.Read(dir, filetree.ReadOptions{Skip: func(name string, isDir bool) bool {
		return !isDir && !isModule(under+"/"+name)
	}})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s does not exist", dir)
	}
	return tree.Under(under), err
}

// describe asks about the editors' modes or, given its user, about the global one.
func describe(ctx context.Context, bun toolchain.Program, modules []byte, user *globalSetting) (described json.RawMessage, err error) {
	box, err := sandbox.New(sandbox.ModeAuto)
	if err != nil {
		// A fleet's producer needs no sandbox for the user's own code. Fetching a revision has already demanded one.
		if box, err = sandbox.New(sandbox.ModeNone); err != nil {
			return nil, err
		}
	}
	b, err := startBridge(ctx, box, bun, modules, nil)
	if err != nil {
		return nil, err
	}
	defer b.close()
	// With a database attached, a script's chat has every tool.
	anyCase := setting{Model: modelInfo{Provider: otherProvider}, Language: "bun", Attached: eval.ChatContext{Databases: []string{"any"}}, Global: user}
	anyCase.TriggerKinds = windmill.TriggerKinds()
	err = b.exchange(ctx, order{Setting: anyCase}, &described)
	return described, err
}

// Assets is what workers need to drive a surface, and sources says what is under test there.
func (s *Source) Assets(name run.Surface) (assets filetree.Tree, sources map[string]string) {
	hash := func(content []byte) string { return filetree.Tree{"": content}.Hash()[:16] }
	mode := s.modes[kinds[name]]
	sources = map[string]string{
		"windmill-chat": s.version, "windmill-chat.code": hash(s.modules),
		string(name) + ".prompt": hash(mode.Prompts), string(name) + ".tools": hash(mode.Tools),
	}
	for _, library := range toolchain.WindmillChat.NPM[1:] {
		sources[library.Name] = library.Version
	}
	maps.Copy(sources, loopSources(s.modules))
	return filetree.Tree{modulesFile: s.modules, sourcesFile: marshal(sources)}, sources
}

// Variant replaces a surface's prompt with itself. It has placeholders for the parts that depend on the case.
func (s *Source) Variant(name run.Surface) eval.Variant {
	return eval.Variant{Surface: name, Mode: eval.ModeReplace, Text: strings.TrimSpace(s.modes[kinds[name]].Template)}
}
