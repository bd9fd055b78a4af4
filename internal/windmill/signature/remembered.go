package signature

import (
	"crypto/sha256"
	"fmt"

	lru "github.com/hashicorp/golang-lru/v2"
)

// rememberedMax bounds what a long-lived worker remembers.
const rememberedMax = 1024

// remembered spares an artifact's executions the parser, which is a child process, once the linter has asked it.
var remembered, _ = lru.New[[sha256.Size]byte, Answer](rememberedMax)

// Source is what Parse is given, in a form that can cross to another process as JSON.
type Source struct{ Language, Content, Entry string }

func (s Source) key() [sha256.Size]byte {
	return sha256.Sum256(fmt.Appendf(nil, "%q %q %s", s.Language, s.Entry, s.Content))
}

// Remember takes what Parse said of the source, but never a limit that its process reached. Nobody may change the
// answer afterwards.
func (s Source) Remember(answer Answer) {
	remembered.Add(s.key(), answer)
}

// Recall gives what Remember was last told of the source, unless that is long ago.
func (s Source) Recall() (answer Answer, known bool) {
	return remembered.Get(s.key())
}
