package server

import (
	"crypto/rand"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"viewimage/env"
	"viewimage/handler"
)

// questionPatience is how long a call waits on a question that another call has put.
const questionPatience = 2 * time.Minute

// questions are what the user has been asked, so that calls which need the same consent share one question.
type questions struct {
	consent env.Consent

	mu      sync.Mutex
	open    []*question
	closed  map[env.Question]*question // the latest of each that was answered
	answers int
}

type question struct {
	env.Question
	key   string          // by which a modern client answers; it cannot be guessed or used twice
	asker json.RawMessage // the id of the request that put it
	put   time.Time

	done   chan struct{}
	answer handler.Answer // once done; Unanswered if its asker gave up
	number int            // among the answers
}

func (qs *questions) answersSoFar() int {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	return qs.answers
}

// join returns the question that a request shares, or else a new one that it must put. An answer that came after the
// request did is shared too, so that calls which were sent together get one question however they are scheduled.
func (qs *questions) join(about env.Question, r *request) (q *question, isNew bool) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	if q := qs.closed[about]; q != nil && q.number > r.answers {
		return q, false
	}
	for _, q := range qs.open {
		// A modern client may have dropped a question without a word.
		if q.Question == about && (!r.caller.modern || time.Since(q.put) < questionPatience) {
			return q, false
		}
	}
	q = &question{Question: about, key: rand.Text(), asker: r.id, put: time.Now(), done: make(chan struct{})}
	qs.open = append(qs.open, q)
	return q, true
}

// settle takes the client's result for the open question with this key. All but an acceptance refuses.
func (qs *questions) settle(key string, result json.RawMessage) {
	var said struct{ Action string }
	answer := handler.Declined
	if json.Unmarshal(result, &said) == nil && said.Action == "accept" {
		answer = handler.Accepted
	}
	qs.close(answer, func(q *question) bool { return q.key == key })
}

// abandon closes the question of a cancelled request, so that a call which waits on it can put its own.
func (qs *questions) abandon(asker json.RawMessage) {
	qs.close(handler.Unanswered, func(q *question) bool { return sameID(q.asker, asker) })
}

func (qs *questions) close(answer handler.Answer, is func(*question) bool) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	i := slices.IndexFunc(qs.open, is)
	if i < 0 {
		return
	}
	q := qs.open[i]
	qs.open = slices.Delete(qs.open, i, i+1)
	if answer == handler.Accepted {
		qs.consent.Accept(q.Question)
	}
	if answer != handler.Unanswered {
		if qs.closed == nil {
			qs.closed = map[env.Question]*question{}
		}
		qs.answers++
		q.number, qs.closed[q.Question] = qs.answers, q
	}
	q.answer = answer
	close(q.done)
}

// request is the question as a form with no fields.
func (q *question) request() inputRequest {
	return inputRequest{"elicitation/create", marshal(struct {
		Message string          `json:"message"`
		Schema  json.RawMessage `json:"requestedSchema"`
	}{handler.QuestionText(q.Question), json.RawMessage(`{"type":"object","properties":{}}`)})}
}
