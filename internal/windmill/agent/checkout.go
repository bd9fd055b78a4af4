package agent

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"aievals/internal/project/input"
)

// guidanceFolder holds the code, in a checkout of Windmill, with which `wmill init` writes guidance and skills.
const guidanceFolder = "cli/src/guidance"

const writerEntry = `import { writeAiGuidanceFiles } from "./writer.ts";
await writeAiGuidanceFiles({ targetDir: process.cwd(), nonDottedPaths: true });`

// standIn replaces the rest of the CLI, so that a checkout needs no build and no dependencies. Calling anything else of
// it throws.
const standIn = `exports.readTextFile = (path) => require("node:fs/promises").readFile(path, "utf8");`

// writeGuidanceOf replaces the project's guidance and skills by those of a checkout, and returns its version.
func (w *workspace) writeGuidanceOf(ctx context.Context, checkout string) (version string, err error) {
	folder, err := filepath.EvalSymlinks(filepath.Join(checkout, guidanceFolder))
	if err == nil {
		_, err = os.Stat(filepath.Join(folder, "writer.ts"))
	}
	if err != nil {
		return "", input.Errorf("windmill_source: %s has no %s/writer.ts, so it is no checkout of Windmill, or too old a one", checkout, guidanceFolder)
	}
	script := filepath.Join(w.temp, "guidance.mjs")
	built := api.Build(api.BuildOptions{
		Stdin:  &api.StdinOptions{Contents: writerEntry, ResolveDir: folder},
		Bundle: true, Platform: api.PlatformNode, Format: api.FormatESModule, Outfile: script, Write: true,
		Plugins: []api.Plugin{{Name: "guidance alone", Setup: func(build api.PluginBuild) {
			build.OnResolve(api.OnResolveOptions{Filter: ".*"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
				if strings.HasPrefix(args.Path, "./") || strings.HasPrefix(args.Path, "node:") {
					return api.OnResolveResult{}, nil
				}
				return api.OnResolveResult{Path: "rest", Namespace: "stand-in"}, nil
			})
			build.OnLoad(api.OnLoadOptions{Filter: ".*", Namespace: "stand-in"}, func(api.OnLoadArgs) (api.OnLoadResult, error) {
				return api.OnLoadResult{Contents: new(standIn)}, nil
			})
		}}},
	})
	if len(built.Errors) > 0 {
		return "", input.Errorf("windmill_source: cannot load %s: %s", folder, strings.TrimSpace(api.FormatMessages(built.Errors, api.FormatMessagesOptions{})[0]))
	}
	if err := w.shell(ctx, "write the guidance of windmill_source", "rm -rf .agents .claude ./*.md && bun "+quote(script)); err != nil {
		return "", err
	}
	stated, _ := os.ReadFile(filepath.Join(checkout, "version.txt"))
	return cmp.Or(strings.TrimSpace(string(stated)), "unknown"), nil
}
