package results

import (
	"context"
	"errors"
	"io"
	"io/fs"

	"github.com/gofrs/flock"

	"aievals/internal/analysis/summary"
	"aievals/internal/run"
)

// Writer adds to a run's folder, whose lock it holds. While a run goes on, its logs only grow, and may hold results
// that later ones replace; Finish leaves one line per attempt and per call.
type Writer struct {
	*Run
	Ledger *Ledger

	lock        *flock.Flock
	logs        map[string]*appendLog
	generations map[uint64]span
}

// OpenWriter locks dir, waiting as long as ctx allows, and loads what is there. If that is nothing, it stores the
// manifest and the bundle.
func OpenWriter(ctx context.Context, dir string, manifest *run.Manifest, bundle []byte) (_ *Writer, err error) {
	w := &Writer{Run: &Run{Dir: dir, Manifest: manifest}, logs: map[string]*appendLog{}}
	if w.lock, err = lock(ctx, dir); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = w.Close()
		}
	}()
	if _, err = Open(dir); errors.Is(err, fs.ErrNotExist) {
		err = w.storePlan(bundle)
	}
	if err != nil {
		return nil, err
	}

	// From here on the stored index would miss what is added.
	if err = w.dropIndex(); err != nil {
		return nil, err
	}
	if err = w.openLogs(); isDamage(err) {
		err = w.repair()
	}
	if err != nil {
		return nil, err
	}
	return w, nil
}

func (w *Writer) openLogs() error {
	attempts, err := openIfPresent(w.path(attemptsFile))
	if err != nil {
		return err
	}
	defer attempts.Close()
	var whole map[string]int64
	if w.Ledger, whole, err = w.load(attempts); err != nil {
		return err
	}
	if w.generations, whole[generationsFile], err = w.findGenerations(); err != nil {
		return err
	}
	for name, length := range whole {
		log, err := openLog(w.path(name), length)
		if err != nil {
			return err
		}
		w.logs[name] = log
	}
	return nil
}

// storePlan writes the manifest last, because a folder counts as a run once it has one.
func (w *Writer) storePlan(bundle []byte) error {
	err := replaceFile(w.path(bundleFile), func(out io.Writer) error {
		_, err := out.Write(bundle)
		return err
	})
	if err != nil {
		return err
	}
	return replaceJSON(w.path(manifestFile), w.Manifest)
}

// Apply folds an event, and stores whatever was new in it.
func (w *Writer) Apply(event run.Event) error {
	relayed := run.Relayed{Event: event}
	if generation := event.Generation; generation != nil {
		line, err := run.AppendJSON(nil, generation)
		if err != nil {
			return err
		}
		relayed.Generation = &run.GenerationLine{ID: generation.ID, AttemptID: generation.AttemptID, JSON: line}
	}
	return w.Relay(relayed)
}

// Relay is Apply for an event as a broker's reader gives it.
func (w *Writer) Relay(relayed run.Relayed) (err error) {
	event := relayed.Event
	if generation := relayed.Generation; generation != nil {
		if key := keyOf(generation.ID); w.generations[key].length == 0 {
			if w.generations[key], err = w.logs[generationsFile].add(generation.JSON); err != nil {
				return err
			}
		}
	}
	switch {
	case event.Kind == run.EventCall && event.Call != nil:
		if c := w.Ledger.addCall(event.Call); c != nil {
			c.line, err = addLine(w.logs[callsFile], event.Call)
		}
		return err
	case event.Kind == run.EventResult && event.Attempt != nil:
		held := w.Ledger.held
		if e := w.Ledger.addAttempt(event.Attempt); e != nil {
			attempt := *event.Attempt
			attempt.Spend = w.Ledger.spend(e)
			e.digest.SetSpend(attempt.Spend)
			e.line, err = addLine(w.logs[attemptsFile], &attempt)
			w.Ledger.releaseNext()
		}
		if err != nil || w.Ledger.held == held {
			return err
		}
		// A late score may have begun a round in a run whose summary stood as final.
		if err := w.WriteRunningSummary(); err != nil {
			return err
		}
	case !w.Ledger.Apply(event):
		return nil
	case event.Kind != run.EventEnd:
		// First, so that a crash cannot leave the last epoch's summary standing as final.
		if err := w.WriteRunningSummary(); err != nil {
			return err
		}
	}
	return replaceJSON(w.path(epochFile), epochMark{run.Format, w.Ledger.epoch, w.Ledger.ending, w.Ledger.budgetUSD, w.Ledger.Released()})
}

// Flush lets readers see what has been applied.
func (w *Writer) Flush() error {
	// Generations and calls go first, so that a reader who finds an attempt finds those too.
	for _, name := range []string{generationsFile, callsFile, attemptsFile} {
		if err := w.logs[name].buffered.Flush(); err != nil {
			return err
		}
	}
	return nil
}

// Sync makes what has been applied outlast a loss of power.
func (w *Writer) Sync() error {
	err := w.Flush()
	for _, log := range w.logs {
		err = errors.Join(err, log.file.Sync())
	}
	return err
}

// WriteRunningSummary stores the figures and the index so far. Only Finish writes final ones, once the logs are safe on disk.
func (w *Writer) WriteRunningSummary() error {
	if err := w.Flush(); err != nil {
		return err
	}
	if err := w.storeIndex(false); err != nil {
		return err
	}
	return w.storeSummary(w.Ledger.runningSummary())
}

// Finish puts the logs in order and writes the summary from the very same records. Only Close may follow.
func (w *Writer) Finish() (*summary.Summary, error) {
	if err := errors.Join(w.closeLogs(), w.dropIndex()); err != nil {
		return nil, err
	}
	final := w.Ledger.Summary()
	if err := w.rewrite(attemptsFile, w.copyAttempts); err != nil {
		return nil, err
	}
	if err := w.rewrite(callsFile, w.copyCalls); err != nil {
		return nil, err
	}
	if err := w.storeIndex(true); err != nil {
		return nil, err
	}
	return final, w.storeSummary(final)
}

func (w *Writer) closeLogs() (err error) {
	for _, log := range w.logs {
		err = errors.Join(err, log.close())
	}
	clear(w.logs)
	return err
}

// Close stores what is buffered and frees the lock.
func (w *Writer) Close() error {
	return errors.Join(w.closeLogs(), w.lock.Close())
}
