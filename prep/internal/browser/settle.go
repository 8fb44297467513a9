package browser

import (
	"context"
	_ "embed"
	"time"
)

const (
	loadTime   = 10 * time.Second // for its files and the scripts that run at once
	settleTime = 4 * time.Second  // after that, for what they go on to do
	stopTime   = 2 * time.Second  // for a script that is running to end by itself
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
	waiting  outcome = "waiting"
	restless outcome = "restless"
	stopped  outcome = "loading"
)

// settle waits until the page stands still, or for as long as it may take, and then freezes it.
func (t *Tab) settle(ctx context.Context) (outcome, error) {
	state, err := t.awaitStillness(ctx)
	if err != nil {
		return state, err
	}
	t.serveWith(context.Background(), nil) // a page that keeps reloading now stays where it is
	close(t.frozen)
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
	return state, t.hold(ctx)
}

// hold tries again, since a last reload, or a termination that came too late for its script, may take ours instead.
func (t *Tab) hold(ctx context.Context) (err error) {
	for range 3 {
		if err = t.evaluateApart(ctx, holdScript, nil); !isRefusal(err) {
			break
		}
	}
	return err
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
		case (state == settled || state == waiting) && t.requests.Load() == answered:
			return state, nil
		case state != stopped:
			if state = restless; was == stopped && time.Until(deadline) > settleTime {
				deadline = time.Now().Add(settleTime)
			}
		}
	}
	return state, nil
}

// stopScripts switches scripts off, and ends one that is running, as often as another follows it.
func (t *Tab) stopScripts(ctx context.Context) (interrupted bool, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan error, 1)
	go func() {
		err := t.call(ctx, "Emulation.setScriptExecutionDisabled", struct {
			Value bool `json:"value"`
		}{true}, nil)
		if err == nil { // that may be answered in the midst of a script, but this is not
			if err = t.evaluate(ctx, 0, "0", nil); isRefusal(err) { // a termination may hit it too
				err = nil
			}
		}
		done <- err
	}()
	for ticks := time.Tick(stopTime); ; interrupted = true {
		select {
		case err := <-done:
			return interrupted, err
		case <-ticks:
			go func() { _ = t.call(ctx, "Runtime.terminateExecution", nil, nil) }() // done tells whether it worked
		}
	}
}
