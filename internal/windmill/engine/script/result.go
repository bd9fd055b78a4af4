package script

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/sandbox"
)

const (
	logBytes = 16 << 10
	// errorLogBytes is how much of the log an error's message repeats.
	errorLogBytes = 2 << 10
	resultFile    = "result.json"
	streamPrefix  = "WM_STREAM: "
)

// Result is how a script ended.
type Result struct {
	Success bool
	// Value is what it returned. That of a failure holds {"error": {"name", "message", …}}.
	Value json.RawMessage
	// Error is that error's name and message.
	Error string
	// Cap names the limit that ended it: time, memory, output, processes or disk.
	Cap string
	// Logs is the end of its stdout and stderr.
	Logs string
	// Elapsed is the time that counted toward its limit.
	Elapsed time.Duration

	value *document.Value
}

// failure is an error that is the script's own doing, and so becomes its Result.
type failure struct{ result *Result }

func (f *failure) Error() string { return f.result.value.Get("error").Get("message").Text() }

func failf(format string, args ...any) error {
	return &failure{executionError(fmt.Sprintf(format, args...))}
}

func field(key, text string) document.Field {
	return document.Field{Key: key, Value: document.NewString(text)}
}

func failed(detail *document.Value) *Result {
	return &Result{value: document.NewObject(document.Field{Key: "error", Value: detail})}
}

func executionError(message string, more ...document.Field) *Result {
	return failed(document.NewObject(append([]document.Field{field("name", "ExecutionErr"), field("message", message)}, more...)...))
}

func capResult(reached sandbox.Cap, message string) *Result {
	result := executionError(message)
	result.Cap = string(reached)
	return result
}

func (r *Result) failLike(other *Result) {
	r.Success, r.value, r.Cap = false, other.value, other.Cap
}

func (j *job) exitError(ended sandbox.Result) *Result {
	message := fmt.Sprintf("exit code for %q: %d, last log lines:\n%s", j.Language+" run", ended.ExitCode, strings.TrimSpace(tail(ended.Stdout, errorLogBytes)))
	return executionError(message, document.Field{Key: "exit_code", Value: document.NewInt(ended.ExitCode)})
}

// readLeft reads a file that the script may have left. A missing one is empty.
func (j *job) readLeft(name string) ([]byte, error) {
	data, err := sandbox.ReadFile(j.dir, name, j.session.runner.Limits.WithDefaults().Output)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if _, ours := errors.AsType[*run.Fault](err); ours {
		j.mutex.Lock()
		defer j.mutex.Unlock()
		j.fault = err
	}
	return data, err
}

// readResult gives nil if there is no result file, or an empty one.
func (j *job) readResult() (*document.Value, error) {
	data, err := j.readLeft(resultFile)
	if err != nil || len(data) == 0 {
		return nil, err
	}
	return document.ParseJSON(data)
}

func unreadable(err error) *Result {
	result := failed(document.NewObject(field("name", "InternalErr"), field("message", "the result cannot be read: "+err.Error())))
	if errors.Is(err, sandbox.ErrTooLarge) {
		result.Cap = string(sandbox.CapOutput)
	}
	return result
}

// concludeWrapped reads what one of our wrappers left in the result file: the value, or after a non-zero exit the error.
func (j *job) concludeWrapped(ended sandbox.Result) (*Result, error) {
	value, err := j.readResult()
	switch {
	case ended.ExitCode != 0 && err == nil && value.Kind() == document.Object:
		return failed(value), nil
	case ended.ExitCode != 0:
		return j.exitError(ended), nil
	case err != nil:
		return unreadable(err), nil
	case value == nil:
		return unreadable(errors.New("the script ended its process without one")), nil
	}
	if stream, found := streamed(ended.Stdout); found && value.Kind() == document.Null {
		value = document.NewString(stream)
	} else if found && value.Kind() == document.Object {
		value = value.With("wm_stream", document.NewString(stream))
	}
	return &Result{Success: true, value: value}, nil
}

func streamed(logs []byte) (text string, found bool) {
	var stream strings.Builder
	for line := range bytes.Lines(logs) {
		if chunk, ok := bytes.CutPrefix(line, []byte(streamPrefix)); ok {
			found = true
			stream.WriteString(strings.ReplaceAll(strings.TrimSuffix(string(chunk), "\n"), `\n`, "\n"))
		}
	}
	return stream.String(), found
}

// publish applies the rules that hold for every language, and takes out the addresses and paths of this very run.
func (j *job) publish(result *Result) *Result {
	if manual := result.value.Get("wm_failure"); result.Success && manual.Kind() == document.String {
		detail := document.NewObject(field("name", "ManualFailure"), field("message", manual.Text()))
		result.Success, result.value = false, result.value.With("error", detail)
	} else if !result.Success && j.StepID != "" {
		result.value = result.value.With("error", result.value.Get("error").With("step_id", document.NewString(j.StepID)))
	}
	general := func(text string) string {
		if text = j.session.fromStub(text); j.dir == "" {
			return text
		}
		return strings.ReplaceAll(strings.ReplaceAll(text, j.dir+"/"+sourceFolder+"/", ""), j.dir+"/", "")
	}
	result.Logs = general(result.Logs)
	if result.Success {
		result.Value = json.RawMessage(j.session.fromStub(string(result.value.JSON())))
		return result
	}
	detail := result.value.Get("error")
	result.Value = json.RawMessage(general(string(result.value.JSON())))
	result.Error = general(cmp.Or(detail.Get("name").Text(), "Error") + ": " + detail.Get("message").Text())
	return result
}

func tail(text []byte, limit int) string {
	if len(text) > limit {
		text = append([]byte("…"), text[len(text)-limit:]...)
	}
	return strings.ToValidUTF8(string(text), "\uFFFD")
}

func capFailure(reached sandbox.Cap, format string, args ...any) error {
	return &failure{capResult(reached, fmt.Sprintf(format, args...))}
}
