package browser

import (
	"context"
	_ "embed"
	"time"
)

const (
	loadTime   = 10 * time.Second // for its files and the scripts that run at once
	settleTime = 4 * time.Second  // after that, for what they go on to do
	stopTime   = 500 * time.Millisecond
)

var (
	//go:embed watch.js
	watchScript string
	//go:embed hold.js
	holdScript string
)

// outcome is the state of a page when it is frozen.
type outcome string

// These are what watch.js answers.
const (
	settled  outcome = "settled"
	restless outcome = "restless"
	stopped  outcome = "loading"
)

// settle waits until the page stands still, or for as long as it may take, and then freezes it.
func (t *Tab) settle(ctx context.Context) (outcome, error) {
	state, err := t.awaitStillness(ctx)
	if err != nil {
		return state, err
	}
	interrupted, err := t.stopScripts(ctx)
	if err != nil {
		return state, err
	}
	if interrupted {
		state = stopped
	}
	if state == stopped {
		if err := t.call(ctx, "Page.stopLoading", nil, nil); err != nil {
			return state, err
		}
	}
	return state, t.evaluateApart(ctx, holdScript, nil)
}

func (t *Tab) awaitStillness(ctx context.Context) (outcome, error) {
	state, deadline := stopped, time.Now().Add(loadTime)
	for time.Now().Before(deadline) {
		answered, was := t.answered.Load(), state
		inTime, cancel := context.WithDeadline(ctx, deadline)
		err := t.evaluate(inTime, 0, "__viewimageState()", &state)
		timeIsUp := inTime.Err() != nil && ctx.Err() == nil
		cancel()
		switch {
		case timeIsUp:
			return was, nil
		case isRefusal(err): // it is on its way to another page
			time.Sleep(10 * time.Millisecond)
		case err != nil:
			return was, err
		case state == settled && t.requests.Load() == answered:
			return settled, nil
		case state != stopped:
			if state = restless; was == stopped && time.Until(deadline) > settleTime {
				deadline = time.Now().Add(settleTime)
			}
		}
	}
	return state, nil
}

// stopScripts switches scripts off. One that is running has to be ended first, as often as another follows it.
func (t *Tab) stopScripts(ctx context.Context) (interrupted bool, err error) {
	done := make(chan error, 1)
	go func() {
		done <- t.call(ctx, "Emulation.setScriptExecutionDisabled", struct {
			Value bool `json:"value"`
		}{true}, nil)
	}()
	for ticks := time.Tick(stopTime); ; interrupted = true {
		select {
		case err := <-done:
			return interrupted, err
		case <-ticks:
			_ = t.call(ctx, "Runtime.terminateExecution", nil, nil) // whatever keeps it from that ends the other call
		}
	}
}
