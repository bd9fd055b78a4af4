package bus

import (
	"context"
	"fmt"
	"regexp"
)

// storeTrouble matches what the server logs when it cannot write, or has used the share of the free disk that it allows itself.
var storeTrouble = regexp.MustCompile(`(?i)critical write error|no space left|quota exceeded|JetStream out of|resource limits exceeded`)

// storeWatch is the embedded server's log. A server that cannot store switches JetStream off and tells only its log,
// so its clients would wait for it as for one that is restarting.
type storeWatch struct {
	dir  string
	fail context.CancelCauseFunc
}

func (w storeWatch) Errorf(format string, args ...any) {
	if message := fmt.Sprintf(format, args...); storeTrouble.MatchString(message) {
		w.fail(fmt.Errorf("cannot write to %s; is the disk full? %s", w.dir, message))
	}
}

func (w storeWatch) Fatalf(format string, args ...any) { w.Errorf(format, args...) }
func (storeWatch) Warnf(string, ...any)                {}
func (storeWatch) Noticef(string, ...any)              {}
func (storeWatch) Debugf(string, ...any)               {}
func (storeWatch) Tracef(string, ...any)               {}

// StoreFailure says why an embedded server could store no more, if so. The connection is closed then, and whatever
// else went wrong follows from that.
func (b *Bus) StoreFailure() error {
	if b.storeHealth == nil {
		return nil
	}
	return context.Cause(b.storeHealth)
}
