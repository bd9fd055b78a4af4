package results

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"

	"aievals/internal/analysis/summary"
)

// The index file is a line of JSON, the head, and then a row of fixed size per record, in plan order. It is a cache and
// no promise: a reader that finds it missing, stale or of another layout reads the logs.
const indexLayout = 1

type indexHead struct {
	Layout int `json:"layout"`
	// Final: the index has every record, and holds for as long as the logs have the sizes below.
	Final           bool  `json:"final"`
	AttemptsSize    int64 `json:"attempts_size"`
	GenerationsSize int64 `json:"generations_size"`
	Rows            int   `json:"rows"`
	// Endings are those that the rows refer to.
	Endings []summary.Ending `json:"endings"`
}

// row is a record's place and what it can be looked up by. arm and planned are places in the manifest's Arms and Cases.
type row struct {
	id                   uint64
	line, generation     span
	arm, planned, ending uint32
}

const rowSize = 44

func (r row) appendTo(data []byte) []byte {
	for _, wide := range []uint64{r.id, uint64(r.line.offset), uint64(r.generation.offset)} {
		data = binary.LittleEndian.AppendUint64(data, wide)
	}
	for _, narrow := range []uint32{r.line.length, r.generation.length, r.arm, r.planned, r.ending} {
		data = binary.LittleEndian.AppendUint32(data, narrow)
	}
	return data
}

func rowOf(data []byte) row {
	wide, narrow := binary.LittleEndian.Uint64, binary.LittleEndian.Uint32
	return row{
		id:         wide(data),
		line:       span{offset: int64(wide(data[8:])), length: narrow(data[24:])},
		generation: span{offset: int64(wide(data[16:])), length: narrow(data[28:])},
		arm:        narrow(data[32:]), planned: narrow(data[36:]), ending: narrow(data[40:]),
	}
}

// rows lists the ledger's records. A skipped attempt that is not written yet has no line, and is left out unless
// placeholders is set.
func (l *Ledger) rows(generations map[uint64]span, placeholders bool) (head indexHead, rows []byte) {
	arms, cases, endings := map[string]uint32{}, map[string]uint32{}, map[summary.Ending]uint32{}
	for i := range l.manifest.Arms {
		arms[l.manifest.Arms[i].Name] = uint32(i)
	}
	for i, planned := range l.manifest.Cases {
		cases[planned.ID] = uint32(i)
	}
	rows = make([]byte, 0, rowSize*l.counts().Done())
	for slot, e := range l.all() {
		var r row
		var ending summary.Ending
		if skipped := l.placeholder(slot, e); skipped != nil && placeholders {
			ending = summary.Ending{Outcome: skipped.Outcome, Class: skipped.Class}
		} else if e.kept {
			r.line, r.generation, ending = e.line, generations[e.generation], e.digest.Ending()
		} else {
			continue
		}
		if _, known := endings[ending]; !known {
			endings[ending], head.Endings = uint32(len(head.Endings)), append(head.Endings, ending)
		}
		r.id, _ = idNumber(slot.AttemptID)
		r.arm, r.planned, r.ending = arms[slot.Arm.Name], cases[slot.CaseID], endings[ending]
		rows = r.appendTo(rows)
	}
	head.Layout, head.Rows = indexLayout, len(rows)/rowSize
	return head, rows
}

func (w *Writer) storeIndex(final bool) error {
	head, rows := w.Ledger.rows(w.generations, false)
	head.Final, head.AttemptsSize, head.GenerationsSize = final, sizeOf(w.path(attemptsFile)), sizeOf(w.path(generationsFile))
	return replaceFile(w.path(indexFile), func(out io.Writer) error {
		if err := newEncoder(out).Encode(head); err != nil {
			return err
		}
		_, err := out.Write(rows)
		return err
	})
}

func (w *Writer) dropIndex() error {
	if err := os.Remove(w.path(indexFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// sizeOf is -1 for a file that cannot be looked at.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return -1
	}
	return info.Size()
}

// useStored takes the folder's index if it fits the open attempts.jsonl.
func (x *Index) useStored(mayLag bool) bool {
	file, err := os.Open(x.path(indexFile))
	if err != nil {
		return false
	}
	var head indexHead
	line, err := bufio.NewReader(file).ReadBytes('\n')
	if err != nil || json.Unmarshal(line, &head) != nil || head.Layout != indexLayout ||
		sizeOf(file.Name()) != int64(len(line)+head.Rows*rowSize) || !x.fits(head, mayLag) {
		_ = file.Close()
		return false
	}
	x.stored, x.endings, x.rows = file, head.Endings, io.NewSectionReader(file, int64(len(line)), int64(head.Rows*rowSize))
	return true
}

func (x *Index) fits(head indexHead, mayLag bool) bool {
	// A writer drops the index before it replaces attempts.jsonl. So if that was opened first, and is still in its place,
	// the two belong together.
	opened, openedErr := x.attempts.Stat()
	present, presentErr := os.Stat(x.path(attemptsFile))
	switch {
	case openedErr != nil || presentErr != nil || !os.SameFile(opened, present):
		return false
	case head.Final:
		return head.AttemptsSize == present.Size() && head.GenerationsSize == sizeOf(x.path(generationsFile))
	default:
		return mayLag && x.Active()
	}
}
