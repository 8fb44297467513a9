package server

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"viewimage/env"
	"viewimage/env/host"
	"viewimage/handler"
)

// dialogue is how one call learns the client's roots and the user's consent. A legacy client is sent a request, and
// the call waits. A modern one gets the request as the call's result, and sends the call again with the answer.
type dialogue struct {
	*Server
	r       *request
	isRetry bool
	needs   *inputRequired // the result for a modern client, if the call cannot go on without an answer
}

type inputRequest struct {
	Method string          `json:"method"`
	Params json.RawMessage `json:"params,omitempty"`
}

type inputRequired struct {
	Requests map[string]inputRequest `json:"inputRequests"`
	State    string                  `json:"requestState"`
	resultBase
}

// retry is what a modern client adds to a call that it sends again. A model can set only the call's arguments.
type retry struct {
	Responses map[string]json.RawMessage `json:"inputResponses"`
	State     string                     `json:"requestState"`
}

const (
	rootsKey = "roots"
	// stateFormat has the count of answers at the call's first try, and the key of what was asked for.
	stateFormat = "%d %s"
)

func (s *Server) newDialogue(r *request, again retry) *dialogue {
	d := &dialogue{Server: s, r: r}
	if !r.caller.modern {
		return d
	}
	var asked string
	if _, err := fmt.Sscanf(again.State, stateFormat, &r.answers, &asked); err == nil {
		d.take(asked, again.Responses[asked]) // a missing answer is one too
		delete(again.Responses, asked)
	}
	for key, result := range again.Responses {
		d.take(key, result)
	}
	return d
}

func (d *dialogue) take(key string, result json.RawMessage) {
	d.isRetry = true
	if key == rootsKey {
		d.roots.learn(result)
	} else {
		d.questions.settle(key, result)
	}
}

func (d *dialogue) require(key string, request inputRequest) {
	d.needs = &inputRequired{
		map[string]inputRequest{key: request},
		fmt.Sprintf(stateFormat, d.r.answers, key),
		d.r.base(),
	}
	d.needs.ResultType = "input_required"
}

// scope is nil for a script.
func (d *dialogue) scope() *env.Scope {
	client := d.r.caller
	if client.revision == "" {
		return nil
	}
	scope := &env.Scope{Host: host.ByClient(client.name), Consent: &d.questions.consent}
	switch {
	case client.can.Roots == nil || !d.r.handler.NeedsRoots(scope.Host):
	case !client.modern:
		scope.Roots = d.awaitRoots(d.r.ctx)
	default:
		var age time.Duration
		if scope.Roots, age = d.roots.latest(); age > rootsLifetime && !d.isRetry {
			d.require(rootsKey, listRoots)
		}
	}
	return scope
}

// ask implements [handler.Call.Ask].
func (d *dialogue) ask(ctx context.Context, about env.Question) handler.Answer {
	client := d.r.caller
	if client.modern && client.can.Roots != nil && !d.isRetry && !about.ByRule { // the folder may be a new root
		d.require(rootsKey, listRoots)
		return handler.Pending
	}
	if !client.can.showsForms() {
		return handler.NobodyToAsk
	}
	waiting, stop := context.WithTimeout(ctx, questionPatience)
	defer stop()
	for waiting.Err() == nil {
		q, isNew := d.questions.join(about, d.r)
		if isNew {
			return d.put(ctx, q)
		}
		if answer, settled := d.await(waiting, q); !settled || answer != handler.Unanswered {
			return answer
		}
	}
	return handler.Unanswered
}

// put lets the user think for as long as the call lasts.
func (d *dialogue) put(ctx context.Context, q *question) handler.Answer {
	if d.r.caller.modern && ctx.Err() == nil {
		d.require(q.key, q.request())
		return handler.Pending
	}
	defer d.questions.abandon(d.r.id)
	if ctx.Err() == nil {
		withdraw := d.stream.ask(q.request(), func(result json.RawMessage) { d.questions.settle(q.key, result) })
		defer withdraw()
	}
	answer, _ := d.await(ctx, q)
	return answer
}

func (d *dialogue) await(ctx context.Context, q *question) (_ handler.Answer, settled bool) {
	select {
	case <-q.done:
	case <-ctx.Done():
	case <-d.ending:
	}
	select { // an answer counts even if it was the client's last word
	case <-q.done:
		return q.answer, true
	default:
		return handler.Unanswered, false
	}
}
