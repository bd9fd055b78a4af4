package cli

import (
	"io"
	"os"
	"sync"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"
)

const eraseLine = "\r\x1b[K"

// console is stderr. On a terminal it can keep one live line below whatever else is written.
type console struct {
	mu  sync.Mutex
	out io.Writer
	// terminal is nil unless out is a terminal that can redraw a line.
	terminal *os.File
	live     string
}

func newConsole(out io.Writer) *console {
	c := &console{out: out}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		c.terminal = file
	}
	return c
}

// Write takes whole lines.
func (c *console) Write(lines []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.live == "" {
		return c.out.Write(lines)
	}
	_, err := io.WriteString(c.out, eraseLine+string(lines)+c.live)
	return len(lines), err
}

func (c *console) width() int {
	if width, _, err := term.GetSize(int(c.terminal.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

// setLive redraws the live line; "" removes it.
func (c *console) setLive(line string) {
	// A line that wraps cannot be erased.
	line = runewidth.Truncate(line, c.width()-1, "")
	c.mu.Lock()
	defer c.mu.Unlock()
	if line != c.live {
		c.live = line
		_, _ = io.WriteString(c.out, eraseLine+line)
	}
}
