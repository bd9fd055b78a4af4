package frontend

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/evanw/esbuild/pkg/api"

	"aievals/internal/eval"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/toolchain"
)

//go:embed bridge/*.ts
var bridgeSource embed.FS

var bridgeFiles = sync.OnceValue(func() filetree.Tree {
	tree, err := filetree.ReadFS(bridgeSource, filetree.ReadOptions{})
	if err != nil {
		panic(err) // The files are part of the binary.
	}
	return tree.Sub("bridge")
})

// bridgeProgram is the bridge as one file, which bun loads faster than it does the sources.
var bridgeProgram = sync.OnceValue(func() []byte {
	embedded := api.Plugin{Name: "embedded", Setup: func(b api.PluginBuild) {
		b.OnResolve(api.OnResolveOptions{Filter: `^\./`}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			return api.OnResolveResult{Path: path.Clean(args.Path), Namespace: "bridge"}, nil
		})
		b.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: "bridge"}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			return api.OnLoadResult{Contents: new(string(bridgeFiles()[args.Path])), Loader: api.LoaderTS}, nil
		})
	}}
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{"./main.ts"}, Bundle: true, Platform: api.PlatformNode, Format: api.FormatESModule, Plugins: []api.Plugin{embedded},
	})
	if len(built.Errors) > 0 {
		panic(built.Errors[0].Text) // The files are part of the binary.
	}
	return built.OutputFiles[0].Contents
})

// silenceLimit ends production code that hangs, which the attempt's stopped clock would not. It takes milliseconds.
const silenceLimit = 2 * time.Minute

// order, setting and modelInfo are read by bridge/main.ts and bridge/types.ts.
type order struct {
	Mode    run.Kind     `json:"mode,omitempty"`
	Setting setting      `json:"setting"`
	Variant eval.Variant `json:"variant"`
}

type setting struct {
	Model        modelInfo        `json:"model"`
	Path         string           `json:"path"`
	Language     string           `json:"language"`
	Deployed     bool             `json:"deployed"`
	Instructions string           `json:"instructions"`
	Attached     eval.ChatContext `json:"attached"`
	Data         appData          `json:"data"`
	Global       *globalSetting   `json:"global,omitempty"`
	TriggerKinds []string         `json:"triggerKinds"`
}

type modelInfo struct {
	Provider string `json:"provider"`
	Model    string `json:"model"`
}

// refusal is what a Windmill server or editor would not do. It goes back to production code, and so to the model.
type refusal string

func (r refusal) Error() string {
	return string(r)
}

func refusef(format string, args ...any) error {
	return refusal(fmt.Sprintf(format, args...))
}

// crash is the failure of production's own code. It is a score only where that code is under test: see session.blame.
type crash struct{ error }

// answerer serves one kind of question from the bridge. Any error but a refusal ends the attempt.
type answerer func(ctx context.Context, params json.RawMessage) (any, error)

func answering[Params, Answer any](answer func(context.Context, Params) (Answer, error)) answerer {
	return func(ctx context.Context, data json.RawMessage) (any, error) {
		var params Params
		if err := json.Unmarshal(data, &params); err != nil {
			return nil, fmt.Errorf("a question from the bridge: %w", err)
		}
		return answer(ctx, params)
	}
}

// none is the parameters of a question, or the answer, where there are none.
type none struct{}

// bridge is the process in which production code runs.
type bridge struct {
	work      *sandbox.WorkDir
	process   *sandbox.Process
	lines     *json.Decoder
	answerers map[string]answerer
}

func startBridge(ctx context.Context, box *sandbox.Sandbox, bun toolchain.Program, modules []byte, answerers map[string]answerer) (*bridge, error) {
	work, err := box.WorkDir(bun.Files, nil)
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(work.Dir, "main.js"), bridgeProgram(), 0o644); err != nil {
		work.Close()
		return nil, run.Faultf(run.ClassSandbox, "writing the bridge: %v", err)
	}
	process, err := work.Start(ctx, sandbox.Command{
		Argv:   slices.Concat([]string{bun.Path}, toolchain.BunFlags(), []string{"./main.js"}),
		Env:    toolchain.BunEnvironment(),
		Limits: sandbox.Limits{Time: sandbox.NoTimeLimit, Output: 1 << 30},
	})
	if err != nil {
		work.Close()
		return nil, err
	}
	b := &bridge{work: work, process: process, lines: json.NewDecoder(process.Stdout), answerers: answerers}
	b.send(modules)
	return b, nil
}

// close lets the process end by itself, as it does at the end of its input, so that its sandbox can be used again.
func (b *bridge) close() {
	_ = b.process.Stdin.Close()
	impatient := time.AfterFunc(time.Second, b.process.Kill)
	_, _ = b.process.Wait()
	impatient.Stop()
	b.process.Close()
	b.work.Close()
}

// send fails only if the process has ended, which the next read explains.
func (b *bridge) send(line []byte) {
	_, _ = b.process.Stdin.Write(line)
	_, _ = b.process.Stdin.Write([]byte{'\n'})
}

// exchange sends a message, and answers the bridge's questions until it gives the result.
func (b *bridge) exchange(ctx context.Context, message, result any) error {
	for {
		var line struct {
			Question, Lacks, Crashed string
			Params, Value            json.RawMessage
		}
		stopTimer := b.process.Limit(silenceLimit, sandbox.Timing{})
		b.send(marshal(message))
		err := b.lines.Decode(&line)
		if stopTimer() >= silenceLimit {
			return crash{fmt.Errorf("the production chat code gave no answer in %s", silenceLimit)}
		}
		switch {
		case err != nil:
			return b.ending(err)
		case line.Lacks != "":
			return run.Faultf(run.ClassUnsupported, "Windmill's chat needs what ai-evals does not supply: %s", line.Lacks)
		case line.Crashed != "":
			return crash{fmt.Errorf("the production chat code crashed: %s", line.Crashed)}
		case line.Question == "":
			return json.Unmarshal(line.Value, result)
		case b.answerers[line.Question] == nil:
			return fmt.Errorf("the bridge asked for %s out of turn", line.Question)
		}
		value, err := b.answerers[line.Question](ctx, line.Params)
		if refused, ok := errors.AsType[refusal](err); ok {
			message = map[string]any{"refusal": refused}
		} else if err != nil {
			return err
		} else {
			message = map[string]any{"value": value}
		}
	}
}

func (b *bridge) ending(readErr error) error {
	b.process.Kill()
	result, err := b.process.Wait()
	if err != nil {
		return err
	}
	said := bytes.TrimSpace(result.Stderr[max(0, len(result.Stderr)-1000):])
	return fmt.Errorf("the production chat code %s (%w): %s", result.Cause(), readErr, said)
}

func marshal(value any) json.RawMessage {
	data, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("a message must encode as JSON: %v", err))
	}
	return data
}
