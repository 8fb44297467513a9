package server

import (
	"encoding/json"
	"fmt"
	"sync"
	"time"
)

const progressInterval = 500 * time.Millisecond

// progress counts seconds. It has no total, for no decoder or remote can give one.
type progress struct {
	Token    json.RawMessage `json:"progressToken"`
	Progress float64         `json:"progress"`
	Message  string          `json:"message"`
}

// reportProgress tells a caller that gave a token that its call is alive. Stop
// returns once nothing more can be sent.
func (r *request) reportProgress() (stop func()) {
	if !isID(r.meta.ProgressToken) {
		return func() {}
	}
	var ticking sync.WaitGroup
	stopped := make(chan struct{})
	ticking.Go(func() {
		for waited := progressInterval; ; waited += progressInterval {
			select {
			case <-stopped:
				return
			case <-time.After(progressInterval):
				text := fmt.Sprintf("still working after %s", waited)
				r.notify("notifications/progress", progress{r.meta.ProgressToken, waited.Seconds(), text})
			}
		}
	})
	return func() {
		close(stopped)
		ticking.Wait()
	}
}
