package handler

import (
	"context"
	"errors"

	"viewimage/env"
	"viewimage/handler/internal/open"
	"viewimage/handler/internal/wording"
)

// Answer is what came of a question to the user. All but the first two are the reason for a refusal.
type Answer string

// The answers.
const (
	Accepted    Answer = "accepted"
	Pending     Answer = "pending" // the caller will send the call again with the answer, so this try has no outcome
	NobodyToAsk Answer = wording.NobodyToAsk
	Declined    Answer = wording.Declined
	Unanswered  Answer = wording.Unanswered
)

var errPending = errors.New("the call waits for an answer")

// QuestionText is a question as the user reads it.
func QuestionText(q env.Question) string { return wording.Question(q) }

// withFiles opens the files that a call asks for, and does its work. Where a file needs the user's consent, the call
// gives up its lane and its time limit, asks, and starts again.
func (c *call) withFiles(ctx context.Context, work work, files ...*open.File) (Result, error) {
	const questionsPerFile = 2 // one for its folder, and one for a rule
	c.files = files
	for asked := 0; ; asked++ {
		result, err := c.inLane(ctx, work)
		refusal, ok := errors.AsType[*wording.Failure](err)
		if !ok || refusal.Question == nil || asked == questionsPerFile*len(files) {
			return result, err
		}
		c.leave()
		switch answer := c.Ask(ctx, *refusal.Question); answer {
		case Accepted:
		case Pending:
			return Result{}, errPending
		default:
			return Result{}, wording.WithoutConsent(refusal, string(answer))
		}
	}
}
