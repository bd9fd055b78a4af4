package results

import (
	"bufio"
	"io"
	"os"

	"aievals/internal/run"
)

// rewrite replaces a log with what copyLines takes from it. That must move the ledger's places to the new file.
func (w *Writer) rewrite(name string, copyLines func(from *os.File, to *appendLog) error) error {
	from, err := os.Open(w.path(name))
	if err != nil {
		return err
	}
	defer from.Close()
	return replaceFile(w.path(name), func(out io.Writer) error {
		to := &appendLog{buffered: bufio.NewWriterSize(out, logBuffer)}
		if err := copyLines(from, to); err != nil {
			return err
		}
		return to.buffered.Flush()
	})
}

// copyAttempts decodes only the few records whose spend has changed since they were written.
func (w *Writer) copyAttempts(from *os.File, to *appendLog) (err error) {
	for slot, e := range w.Ledger.all() {
		if skipped := w.Ledger.placeholder(slot, e); skipped != nil {
			e.keep(skipped)
			e.line, err = addLine(to, skipped)
		} else if e.spendMoved {
			var attempt run.Attempt
			if err := readLine(from, e.line, &attempt); err != nil {
				return err
			}
			attempt.Spend = w.Ledger.spend(e)
			e.line, err = addLine(to, &attempt)
		} else if e.kept {
			e.line, err = to.copy(from, e.line)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *Writer) copyCalls(from *os.File, to *appendLog) (err error) {
	for i := range w.Ledger.entries {
		for c := range w.Ledger.callsOf(&w.Ledger.entries[i]) {
			if c.line, err = to.copy(from, c.line); err != nil {
				return err
			}
		}
	}
	return nil
}

// copy adds a line of another file.
func (l *appendLog) copy(from *os.File, at span) (span, error) {
	line, err := at.read(from, l.buffered.AvailableBuffer())
	if err != nil {
		return span{}, err
	}
	return l.add(line)
}

func readLine(file *os.File, at span, value any) error {
	line, err := at.read(file, nil)
	if err != nil {
		return err
	}
	return decode(file.Name(), 0, line, value)
}
