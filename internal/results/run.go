package results

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"aievals/internal/input"
	"aievals/internal/run"
	"aievals/internal/summary"
)

// Run reads a run's folder. It takes no lock, and may be used while the run is being written.
type Run struct {
	Dir      string
	Manifest *run.Manifest
}

// Open reads a run's manifest. Its error matches fs.ErrNotExist if dir holds no run.
func Open(dir string) (*Run, error) {
	r := &Run{Dir: dir, Manifest: &run.Manifest{}}
	if err := readJSON(r.path(manifestFile), r.Manifest); err != nil {
		return nil, err
	}
	return r, nil
}

// List opens the runs under root, newest first. Those that cannot be read are named in the error, beside the rest.
func List(root string) ([]*Run, error) {
	entries, err := os.ReadDir(root)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var runs []*Run
	var unreadable []error
	for _, entry := range entries {
		if entry.Type().IsRegular() {
			continue
		}
		if r, err := Open(filepath.Join(root, entry.Name())); err == nil {
			runs = append(runs, r)
		} else if !errors.Is(err, fs.ErrNotExist) {
			unreadable = append(unreadable, err)
		}
	}
	slices.SortFunc(runs, func(a, b *Run) int {
		return cmp.Or(b.Manifest.Provenance.Timestamp.Compare(a.Manifest.Provenance.Timestamp), cmp.Compare(b.Dir, a.Dir))
	})
	return runs, errors.Join(unreadable...)
}

// ReadSummary reads a summary.json or a snapshot, wherever it lies.
func ReadSummary(path string) (*summary.Summary, error) {
	stored := &summary.Summary{}
	if err := readJSON(path, stored); err != nil {
		return nil, err
	}
	if stored.RunID == "" || stored.State == "" {
		return nil, &input.Error{File: path, Message: "expected a run's summary.json"}
	}
	return stored, nil
}

func (r *Run) path(name string) string {
	return filepath.Join(r.Dir, name)
}

// Summary is the stored summary of a run that has ended. Any other is counted afresh, since its file may lag.
func (r *Run) Summary() (*summary.Summary, error) {
	stored, err := ReadSummary(r.path(SummaryFile))
	if err == nil && stored.State != run.StateRunning {
		return stored, nil
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	ledger, err := r.Ledger()
	if err != nil {
		return nil, err
	}
	return ledger.Summary(), nil
}

// Attempts lists the records in plan order.
func (r *Run) Attempts() ([]run.Attempt, error) {
	ledger, err := r.Ledger()
	if err != nil {
		return nil, err
	}
	return ledger.Attempts(), nil
}

// Ledger folds what the folder holds.
func (r *Run) Ledger() (*Ledger, error) {
	ledger, _, err := r.load()
	return ledger, err
}

// load also returns the length of the whole part of each log that it read.
func (r *Run) load() (*Ledger, map[string]int64, error) {
	ledger := NewLedger(r.Manifest)
	var mark epochMark
	if err := readJSON(r.path(epochFile), &mark); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	ledger.begin(mark.Epoch)
	ledger.end(mark.Epoch, mark.Ending)

	attempts, err := readLines(r.path(attemptsFile), func(attempt *run.Attempt) error {
		ledger.addAttempt(attempt)
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	calls, err := readLines(r.path(callsFile), func(call *run.Call) error {
		ledger.addCall(*call)
		return nil
	})
	return ledger, map[string]int64{attemptsFile: attempts, callsFile: calls}, err
}

// Bundle returns the packed cases and variants.
func (r *Run) Bundle() ([]byte, error) {
	data, err := os.ReadFile(r.path(bundleFile))
	if err != nil {
		return nil, &input.Error{File: r.path(bundleFile), Message: input.Cause(err)}
	}
	// Reading to the end tests the checksum.
	unpacked, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		_, err = io.Copy(io.Discard, unpacked)
	}
	if err != nil {
		return nil, &input.Error{File: r.path(bundleFile), Message: "it is damaged: " + err.Error()}
	}
	return data, nil
}

// Generations visits every stored generation, oldest first, holding one in memory at a time.
func (r *Run) Generations(visit func(*run.Generation) error) error {
	_, err := readLines(r.path(generationsFile), visit)
	return err
}

// Generation finds the files and the transcript that an attempt's GenerationID names.
func (r *Run) Generation(id string) (*run.Generation, error) {
	var found *run.Generation
	err := r.Generations(func(generation *run.Generation) error {
		if generation.ID != id {
			return nil
		}
		found = generation
		return fs.SkipAll
	})
	switch {
	case found != nil:
		return found, nil
	case err != nil:
		return nil, err
	default:
		return nil, &input.Error{File: r.path(generationsFile), Message: "generation " + id + " is missing"}
	}
}

// BrokerDir is where a local run's embedded server keeps its store until the folder holds everything.
func (r *Run) BrokerDir() string {
	return r.path(brokerDir)
}
