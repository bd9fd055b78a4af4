package results

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"

	"aievals/internal/run"
)

// damagedFile keeps the lines that a writer has taken out of the logs.
const damagedFile = "damaged.txt"

// setAside moves a log's damaged lines, such as a loss of power leaves, to damagedFile. What they told is then as if it
// had never come: the broker tells it again, or the attempt is due.
func setAside[T any](r *Run, name string, whole func(*T) bool) (found bool, err error) {
	log, err := openIfPresent(r.path(name))
	if log == nil {
		return false, err
	}
	defer log.Close()
	aside, err := os.OpenFile(r.path(damagedFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return false, err
	}
	defer aside.Close()
	err = replaceFile(r.path(name), func(out io.Writer) error {
		for lines := bufio.NewReader(log); ; {
			line, err := lines.ReadBytes('\n')
			if err != nil && !errors.Is(err, io.EOF) {
				return err
			} else if len(line) == 0 {
				return nil
			}
			to, value := out, new(T)
			err = run.Decode(name, line, value)
			if len(bytes.TrimSpace(line)) > 0 && !run.IsNewer(err) && (err != nil || !whole(value)) {
				to, found = aside, true
			}
			if _, err := to.Write(line); err != nil {
				return err
			}
		}
	})
	return found, err
}

// repair sets aside the damaged lines of every log, and opens what is left.
func (w *Writer) repair() error {
	kept := map[string]bool{"": true}
	_, err := setAside(w.Run, generationsFile, func(generation *run.Generation) bool {
		kept[generation.ID] = true
		return true
	})
	if err != nil {
		return err
	}
	// A score goes with its answer, which every reader of the score may ask for.
	_, attemptsErr := setAside(w.Run, attemptsFile, func(attempt *run.Attempt) bool { return kept[attempt.GenerationID] })
	callsLost, callsErr := setAside(w.Run, callsFile, func(*run.Call) bool { return true })
	if err := errors.Join(attemptsErr, callsErr); err != nil {
		return err
	}
	if err := w.openLogs(); err != nil || !callsLost {
		return err
	}
	// An attempt's record still shows what its calls had cost. The rest is booked as a lost call, and so not taken for free.
	_, err = readLines(w.path(attemptsFile), func(attempt *run.Attempt, _ span) error {
		e := w.Ledger.find(attempt.ID)
		if e == nil || attempt.SpentUSD == nil {
			return nil
		}
		known := w.Ledger.spend(e).SpentUSD
		if e.firstCall == 0 {
			known = new(0.0)
		}
		if known == nil || *attempt.SpentUSD-*known < 1e-12 {
			return nil
		}
		return w.Apply(run.Event{Kind: run.EventCall, Call: &run.Call{
			Format: run.Format, ID: "damaged-" + attempt.ID, AttemptID: attempt.ID, Epoch: attempt.Epoch,
			Purpose: run.PurposeGenerate, Status: run.CallLost, AssumedUSD: *attempt.SpentUSD - *known,
		}})
	})
	return err
}
