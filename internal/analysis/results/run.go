package results

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"aievals/internal/analysis/summary"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// Run reads a run's folder. It takes no lock, and may be used while the run is being written.
type Run struct {
	Dir      string
	Manifest *run.Manifest
}

// Open reads a run's manifest. Its error matches fs.ErrNotExist if dir holds no run.
func Open(dir string) (*Run, error) {
	r := &Run{Dir: dir, Manifest: &run.Manifest{}}
	if err := ReadStored(r.path(manifestFile), r.Manifest); err != nil {
		return nil, err
	}
	if r.Manifest.RunID == "" || r.Manifest.Repeat < 0 {
		return nil, &input.Error{File: r.path(manifestFile), Message: "it is damaged: it is no run's plan"}
	}
	return r, nil
}

// List opens the runs under root, newest first. Those that cannot be read are named in the error, beside the rest.
func List(root string) ([]*Run, error) {
	runs, unreadable, err := list(root)
	for _, dir := range slices.Sorted(maps.Keys(unreadable)) {
		err = errors.Join(err, unreadable[dir])
	}
	return runs, err
}

// Latest opens the newest run under root, or returns nil if there is none. It passes over an unreadable run only if one
// of that run's files is older than the newest run, since an older run's figures must not pass for the latest.
func Latest(root string) (*Run, error) {
	runs, unreadable, err := list(root)
	for _, dir := range slices.Sorted(maps.Keys(unreadable)) {
		files, _ := os.ReadDir(dir)
		if len(runs) == 0 || !slices.ContainsFunc(files, func(file fs.DirEntry) bool {
			info, err := file.Info()
			return err == nil && info.ModTime().Before(runs[0].Manifest.Provenance.Timestamp)
		}) {
			return nil, fmt.Errorf("%w; that run may be the latest, so name one by its id", unreadable[dir])
		}
	}
	if len(runs) == 0 {
		return nil, err
	}
	return runs[0], nil
}

func list(root string) (runs []*Run, unreadable map[string]error, err error) {
	entries, err := os.ReadDir(root)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	unreadable = map[string]error{}
	for _, entry := range entries {
		dir := filepath.Join(root, entry.Name())
		if r, err := Open(dir); err == nil {
			runs = append(runs, r)
		} else if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
			unreadable[dir] = err
		}
	}
	slices.SortFunc(runs, func(a, b *Run) int {
		return cmp.Or(b.Manifest.Provenance.Timestamp.Compare(a.Manifest.Provenance.Timestamp), cmp.Compare(b.Dir, a.Dir))
	})
	return runs, unreadable, nil
}

// ReadSummary reads a summary.json or a snapshot, wherever it lies.
func ReadSummary(path string) (*summary.Summary, error) {
	stored := &summary.Summary{}
	if err := ReadStored(path, stored); err != nil {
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

// Summary is the stored summary of a run that has ended. Any other is counted afresh, since its file may lag or be damaged.
func (r *Run) Summary() (*summary.Summary, error) {
	stored, err := ReadSummary(r.path(SummaryFile))
	if err == nil && stored.State != run.StateRunning {
		return stored, nil
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !isDamage(err) {
		return nil, err
	}
	ledger, err := r.Ledger()
	if err != nil {
		return nil, err
	}
	return ledger.Summary(), nil
}

// Attempts lists the records in plan order. It holds them all in memory, which Index does not.
func (r *Run) Attempts() ([]run.Attempt, error) {
	index, err := r.Index()
	if err != nil {
		return nil, err
	}
	defer index.Close()
	attempts, _, err := index.Page(Filter{}, 0, r.Manifest.Planned())
	return attempts, err
}

// Ledger folds what the folder holds.
func (r *Run) Ledger() (*Ledger, error) {
	attempts, err := openIfPresent(r.path(attemptsFile))
	if err != nil {
		return nil, err
	}
	defer attempts.Close()
	ledger, _, err := r.load(attempts)
	return ledger, err
}

// load also returns the length of the whole part of each log that it read. The ledger's places are those in attempts,
// which may be nil: a writer may put another file in its stead at any time.
func (r *Run) load(attempts *os.File) (_ *Ledger, whole map[string]int64, err error) {
	ledger := NewLedger(r.Manifest)
	var mark epochMark
	if err := ReadStored(r.path(epochFile), &mark); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	ledger.releaseAll(mark.Released)
	ledger.begin(mark.Epoch)
	ledger.end(mark.Epoch, mark.Ending)
	ledger.budgetUSD = cmp.Or(mark.BudgetUSD, ledger.budgetUSD)

	whole = map[string]int64{attemptsFile: 0}
	if attempts != nil {
		whole[attemptsFile], err = readOpenLines(attempts, func(attempt *run.Attempt, at span) error {
			if e := ledger.addAttempt(attempt); e != nil {
				e.line = at
			}
			return nil
		})
		if err != nil {
			return nil, nil, err
		}
	}
	ledger.releaseNext()
	whole[callsFile], err = readLines(r.path(callsFile), func(call *run.Call, at span) error {
		if c := ledger.addCall(call); c != nil {
			c.line = at
		}
		return nil
	})
	return ledger, whole, err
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

// Calls visits every line of calls.jsonl. Until the run is finished, a call may have one for its opening as well.
func (r *Run) Calls(visit func(*run.Call) error) error {
	_, err := readLines(r.path(callsFile), func(call *run.Call, _ span) error { return visit(call) })
	return err
}

// Generations visits every stored generation, oldest first, holding one in memory at a time.
func (r *Run) Generations(visit func(*run.Generation) error) error {
	_, err := readLines(r.path(generationsFile), func(generation *run.Generation, _ span) error { return visit(generation) })
	return err
}

// findGenerations maps the key of each generation's id to its line.
func (r *Run) findGenerations() (lines map[uint64]span, whole int64, err error) {
	lines = map[uint64]span{}
	whole, err = readLines(r.path(generationsFile), func(head *struct {
		ID string `json:"generation_id"`
	}, at span) error {
		lines[keyOf(head.ID)] = at
		return nil
	})
	return lines, whole, err
}

// BrokerDir is where a local run's embedded server keeps its store until the folder holds everything.
func (r *Run) BrokerDir() string {
	return r.path(brokerDir)
}
