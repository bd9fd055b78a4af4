package results

import (
	"bufio"
	"encoding/json"
	"errors"
	"os"
)

// appendLog adds JSON lines to a file.
type appendLog struct {
	file     *os.File
	buffered *bufio.Writer
	encoder  *json.Encoder
	// size counts what is still buffered too.
	size int64
}

// openLog opens a log for appending after its first whole bytes; what follows them is a line that a crash cut off.
func openLog(path string, whole int64) (*appendLog, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return nil, err
	}
	log := &appendLog{file: file, buffered: bufio.NewWriterSize(file, 64<<10), size: whole}
	log.encoder = newEncoder(log)
	if err = file.Truncate(whole); err == nil && whole > 0 {
		last := []byte{0}
		if _, err = file.ReadAt(last, whole-1); err == nil && last[0] != '\n' {
			_, err = log.Write([]byte("\n"))
		}
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return log, nil
}

func (l *appendLog) Write(data []byte) (int, error) {
	l.size += int64(len(data))
	return l.buffered.Write(data)
}

func (l *appendLog) add(value any) (span, error) {
	start := l.size
	err := l.encoder.Encode(value)
	return span{offset: start, length: uint32(l.size - start - 1)}, err
}

func (l *appendLog) close() error {
	return errors.Join(l.buffered.Flush(), l.file.Sync(), l.file.Close())
}
