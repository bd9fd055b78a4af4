package results

import (
	"bufio"
	"errors"
	"os"

	"aievals/internal/run"
)

const logBuffer = 64 << 10

// appendLog adds JSON lines to a file.
type appendLog struct {
	file     *os.File
	buffered *bufio.Writer
	// size counts what is still buffered too.
	size int64
}

// openLog opens a log for appending after its first whole bytes; what follows them is a line that a crash cut off.
func openLog(path string, whole int64) (*appendLog, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return nil, err
	}
	log := &appendLog{file: file, buffered: bufio.NewWriterSize(file, logBuffer), size: whole}
	if err = file.Truncate(whole); err == nil && whole > 0 {
		last := []byte{0}
		if _, err = file.ReadAt(last, whole-1); err == nil && last[0] != '\n' {
			_, err = log.add(nil)
		}
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return log, nil
}

// add ends the line and adds it.
func (l *appendLog) add(line []byte) (span, error) {
	at := span{offset: l.size, length: uint32(len(line))}
	l.size += int64(len(line)) + 1
	_, err := l.buffered.Write(append(line, '\n'))
	return at, err
}

func addLine[L run.Line](l *appendLog, value L) (span, error) {
	line, err := run.AppendJSON(l.buffered.AvailableBuffer(), value)
	if err != nil {
		return span{}, err
	}
	return l.add(line)
}

func (l *appendLog) close() error {
	return errors.Join(l.buffered.Flush(), l.file.Sync(), l.file.Close())
}
