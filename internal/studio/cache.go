package studio

import (
	"fmt"
	"os"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
)

// cache keeps what was made from files, for as long as their stamp stays the same. Values are shared, so nobody may
// change one.
type cache[T any] struct {
	mu      sync.Mutex
	entries *lru.Cache[string, *cached[T]]
}

type cached[T any] struct {
	stamp string
	value func() (T, error)
}

func newCache[T any](size int) *cache[T] {
	entries, _ := lru.New[string, *cached[T]](size) // Only a size below 1 is refused.
	return &cache[T]{entries: entries}
}

// get makes a value once, however many ask at the same time. A failure is not kept, since the user may mend its cause.
func (c *cache[T]) get(key, stamp string, load func() (T, error)) (T, error) {
	c.mu.Lock()
	entry, found := c.entries.Get(key)
	if !found || entry.stamp != stamp {
		entry = &cached[T]{stamp, sync.OnceValues(load)}
		c.entries.Add(key, entry)
	}
	c.mu.Unlock()
	value, err := entry.value()
	if err != nil {
		c.entries.Remove(key)
	}
	return value, err
}

// stampOf changes when a file does. It is empty if there is no such file.
func stampOf(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), "@", info.ModTime().UnixNano(), " ")
}
