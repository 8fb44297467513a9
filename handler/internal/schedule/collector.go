package schedule

import (
	"os"
	"runtime/debug"
	"sync"
)

// A cheap call has a heap of a few megabytes, which Go's default would stop to collect several times. A costly one
// has a heap of pixels, which must not be left to double and which cost little to collect.
const (
	cheapGCPercent  = 200
	costlyGCPercent = 75
)

var collector struct {
	sync.Mutex
	costlyCalls int
}

// paceCollector is told when a costly call starts (+1) or ends (-1). It leaves the collector alone if the user has
// set it.
func paceCollector(change int) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	collector.Lock()
	defer collector.Unlock()
	if collector.costlyCalls += change; collector.costlyCalls > 0 {
		debug.SetGCPercent(costlyGCPercent)
	} else {
		debug.SetGCPercent(cheapGCPercent)
	}
}
