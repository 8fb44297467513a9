package env

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"viewimage/env/child"
)

// ErrNoAnswer is a remote that hung until the time limit.
var ErrNoAnswer = errors.New("the remote did not answer within the time limit")

var errSlow = errors.New("the remote was still sending at the time limit; raise --timeout")

// activity tells a slow remote from a hung one, by when it last wrote.
type activity struct{ last atomic.Pointer[time.Time] }

func (a *activity) Write(data []byte) (int, error) {
	a.last.Store(new(time.Now()))
	return len(data), nil
}

func (a *activity) isRecent() bool {
	last := a.last.Load()
	return last != nil && time.Since(*last) < time.Second
}

// whyUnanswered says why work on a remote did not end before ctx did.
func whyUnanswered(ctx context.Context, a *activity, message *child.Message) error {
	switch said := message.String(); {
	case !timedOut(ctx):
		return ctx.Err()
	case a.isRecent():
		return errSlow
	case said != "":
		return fmt.Errorf("%w: %s", ErrNoAnswer, said)
	}
	return ErrNoAnswer
}

// timedOut asks in both ways, since a context of the caller's own making may inherit another's cause.
func timedOut(ctx context.Context) bool {
	return errors.Is(ctx.Err(), context.DeadlineExceeded) || errors.Is(context.Cause(ctx), context.DeadlineExceeded)
}
