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

// pulse tells a slow remote from a hung one, by when it last wrote.
type pulse struct{ last atomic.Pointer[time.Time] }

func (p *pulse) Write(data []byte) (int, error) {
	p.last.Store(new(time.Now()))
	return len(data), nil
}

func (p *pulse) beating() bool {
	last := p.last.Load()
	return last != nil && time.Since(*last) < time.Second
}

// unanswered says why work on a remote did not end before ctx did.
func unanswered(ctx context.Context, p *pulse, message *child.Message) error {
	switch said := message.String(); {
	case !timedOut(ctx):
		return ctx.Err()
	case p.beating():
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
