package results

import (
	"bufio"
	"errors"
	"os"
)

// appendLog adds JSON lines to a file.
type appendLog struct {
	file     *os.File
	buffered *bufio.Writer
}

// openLog opens a log for appending after its first whole bytes; what follows them is a line that a crash cut off.
func openLog(path string, whole int64) (*appendLog, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return nil, err
	}
	log := &appendLog{file: file, buffered: bufio.NewWriterSize(file, 64<<10)}
	if err = file.Truncate(whole); err == nil && whole > 0 {
		last := []byte{0}
		if _, err = file.ReadAt(last, whole-1); err == nil && last[0] != '\n' {
			err = log.buffered.WriteByte('\n')
		}
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return log, nil
}

func (l *appendLog) add(value any) error {
	return newEncoder(l.buffered).Encode(value)
}

func (l *appendLog) close() error {
	return errors.Join(l.buffered.Flush(), l.file.Sync(), l.file.Close())
}
