package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// Go lets the heap double between collections. That collects a small heap too often, and makes a long run pay twice for
// what it keeps. We aim at a fixed amount of garbage instead, within bounds.
const (
	garbageBytes   = 64 << 20
	leastGCPercent = 40
	mostGCPercent  = 400
)

// paceCollector leaves the collector alone if the user has set it.
var paceCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		paceNextCollection(struct{}{})
	}
})

func paceNextCollection(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(min(mostGCPercent, max(leastGCPercent, 100*garbageBytes/max(1, live[0].Value.Uint64())))))
	// The object is garbage at once, so its cleanup follows the next collection. Smaller ones may share a live block.
	runtime.AddCleanup(new([32]byte), paceNextCollection, struct{}{})
}
