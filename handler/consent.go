package handler

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"viewimage/env"
)

// Answer is what came of a question to the user.
type Answer int

// The answers.
const (
	NobodyToAsk Answer = iota
	Accepted
	Declined
	Unanswered
	Pending // the caller will send the call again with the answer, so this try has no outcome
)

var errPending = errors.New("the call waits for an answer")

// QuestionText is a question as the user reads it.
func QuestionText(q env.Question) string {
	what, why := "the file", "It is outside this project."
	if q.Shallow {
		what = "the files directly in the folder"
	} else if q.IsFolder {
		what = "everything in the folder"
	}
	if q.ByRule {
		why = "Your settings say to ask."
	}
	path := strings.ReplaceAll(escaped(q.Path), "`", `\u0060`) // a host may show the text as Markdown
	return fmt.Sprintf("Let the agent read %s `%s` until viewimage-server ends? %s", what, path, why)
}

// withFiles opens the files that a call asks for, and does its work. Where a file needs the user's consent, the call
// gives up its lane and its time limit, asks, and starts again.
func (c *call) withFiles(ctx context.Context, work work, files ...*file) (Result, error) {
	const questionsPerFile = 2 // one for its folder, and one for a rule
	for asked := 0; ; asked++ {
		result, err := c.inLane(ctx, work, files...)
		refusal, ok := errors.AsType[*failure](err)
		if !ok || refusal.question == nil || asked == questionsPerFile*len(files) {
			return result, err
		}
		c.endAttempt()
		switch answer := c.Ask(ctx, *refusal.question); answer {
		case Accepted:
		case Pending:
			return Result{}, errPending
		default:
			return Result{}, rejected(refusal.line, wayOut(*refusal.question, answer))
		}
	}
}

// wayOut names no folder, which would tell what exists and where a link leads.
func wayOut(q env.Question, answer Answer) string {
	why := map[Answer]string{
		NobodyToAsk: "this host cannot ask the user",
		Declined:    "the user has not agreed",
		Unanswered:  "the user has not answered",
	}[answer]
	if q.ByRule {
		return "One of the host's rules says to ask before it is read, and " + why + ". The user can change that rule."
	}
	return "It is outside the project's folders, and " + why +
		". The user can add `--allow FOLDER` to the server's arguments."
}
