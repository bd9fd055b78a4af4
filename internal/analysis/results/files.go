// Package results owns results/RUN: all that is needed to read, resume or rescore a run, with no broker and no project.
package results

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"aievals/internal/project/input"
	"aievals/internal/run"
)

// SummaryFile is the name of a run's summary inside its folder.
const SummaryFile = "summary.json"

const (
	manifestFile    = "manifest.json"
	bundleFile      = "bundle.json.gz"
	epochFile       = "epoch.json"
	attemptsFile    = "attempts.jsonl"
	callsFile       = "calls.jsonl"
	generationsFile = "generations.jsonl"
	indexFile       = ".index"
	lockFile        = ".lock"
	brokerDir       = ".broker"
)

// epochMark is the content of epochFile.
type epochMark struct {
	Format    int          `json:"format"`
	Epoch     int          `json:"epoch"`
	Ending    *run.Fault   `json:"ending"`
	BudgetUSD float64      `json:"budget_usd,omitempty"`
	Released  run.Released `json:"released,omitempty"`
}

// ReadStored reads a JSON file that has a format number. A damaged or newer one is an *input.Error that names it.
func ReadStored(path string, value any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return decode(path, 0, data, value)
}

// damageError is about data that no release could read.
type damageError struct{ error }

func (e damageError) Unwrap() error { return e.error }

func isDamage(err error) bool {
	_, ok := errors.AsType[damageError](err)
	return ok
}

func decode(path string, line int, data []byte, value any) error {
	err := run.Decode("it", data, value)
	if err == nil {
		return nil
	}
	named := &input.Error{File: path, Line: line, Message: err.Error()}
	if run.IsNewer(err) {
		return named
	}
	if cause := errors.Unwrap(err); cause != nil {
		named.Message = "it is damaged: " + cause.Error()
	}
	if line > 0 {
		named.Message += "; `ai-evals run --resume` sets that line aside"
	}
	return damageError{named}
}

// span is where a line lies in a log, without its end. No line is empty, so the zero value is no line.
type span struct {
	offset int64
	length uint32
}

// read returns the line, in buffer if that has room.
func (s span) read(file io.ReaderAt, buffer []byte) ([]byte, error) {
	buffer = slices.Grow(buffer[:0], int(s.length))[:s.length]
	_, err := file.ReadAt(buffer, s.offset)
	return buffer, err
}

// readLines decodes each line of a log, and returns the length of the part that is whole. A last line without its end
// was cut off by a crash, or is being written; the broker still holds its event.
func readLines[T any](path string, visit func(*T, span) error) (whole int64, err error) {
	file, err := openIfPresent(path)
	if file == nil {
		return 0, err
	}
	defer file.Close()
	return readOpenLines(file, visit)
}

func openIfPresent(path string) (*os.File, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return file, err
}

func readOpenLines[T any](file *os.File, visit func(*T, span) error) (whole int64, err error) {
	reader := bufio.NewReaderSize(file, 64<<10)
	for number := 1; ; number++ {
		line, err := reader.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			if !json.Valid(line) {
				return whole, nil
			}
		} else if err != nil {
			return whole, err
		}
		at := span{offset: whole, length: uint32(len(bytes.TrimSuffix(line, []byte("\n"))))}
		whole += int64(len(line))
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var value T
		if err := decode(file.Name(), number, line, &value); err != nil {
			return whole, err
		}
		if err := visit(&value, at); err != nil {
			return whole, err
		}
	}
}

// replaceFile writes a file so that a reader, or a crash, finds the old content or the new. The folder's lock makes
// a fixed temporary name safe, and leaves no litter after a crash.
func replaceFile(path string, write func(io.Writer) error) error {
	temporary := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".new")
	file, err := os.Create(temporary)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(file, 64<<10)
	if err := errors.Join(write(buffered), buffered.Flush(), file.Sync(), file.Close()); err != nil {
		_ = os.Remove(temporary)
		return err
	}
	return os.Rename(temporary, path)
}

func replaceJSON(path string, value any) error {
	return replaceFile(path, func(out io.Writer) error {
		encoder := newEncoder(out)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	})
}

func newEncoder(out io.Writer) *json.Encoder {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder
}
