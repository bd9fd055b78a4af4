// Package results owns results/RUN: all that is needed to read, resume or rescore a run, with no broker and no project.
package results

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"aievals/internal/input"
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
	lockFile        = ".lock"
	brokerDir       = ".broker"
)

// epochMark is the content of epochFile.
type epochMark struct {
	Format int        `json:"format"`
	Epoch  int        `json:"epoch"`
	Ending *run.Fault `json:"ending"`
}

// readJSON reads a stored file. A damaged one is the user's to mend, and says so by its name.
func readJSON(path string, value any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return decode(path, 0, data, value)
}

func decode(path string, line int, data []byte, value any) error {
	if err := run.Decode("it", data, value); err != nil {
		if _, ok := errors.AsType[*run.FormatError](err); !ok {
			err = fmt.Errorf("it is damaged: %w", errors.Unwrap(err))
		}
		return &input.Error{File: path, Line: line, Message: err.Error()}
	}
	return nil
}

// readLines decodes each line of a log, and returns the length of the part that is whole. A last line without its end
// was cut off by a crash, or is being written; the broker still holds its event.
func readLines[T any](path string, visit func(*T) error) (whole int64, err error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	defer file.Close()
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
		whole += int64(len(line))
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var value T
		if err := decode(path, number, line, &value); err != nil {
			return whole, err
		}
		if err := visit(&value); err != nil {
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

func replaceLines[T any](path string, values []T) error {
	return replaceFile(path, func(out io.Writer) error {
		encoder := newEncoder(out)
		for i := range values {
			if err := encoder.Encode(&values[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

func newEncoder(out io.Writer) *json.Encoder {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder
}
