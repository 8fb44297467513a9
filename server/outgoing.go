package server

import (
	"encoding/json"
	"fmt"
	"sync"
)

// outgoing is our own requests that the client has yet to answer.
type outgoing struct {
	mu      sync.Mutex
	last    int
	waiting map[string]func(result json.RawMessage)
}

// ask sends the client a request. The result, which is nil for an error, is handed over before the next message is
// read. Withdraw tells the client that the answer is no longer wanted.
func (s *stream) ask(request inputRequest, onResult func(json.RawMessage)) (withdraw func()) {
	id := s.asked.add(onResult)
	send := func(e envelope) { s.out.send(line{messages: []message{{text: marshal(e)}}}) }
	send(envelope{JSONRPC: jsonRPCVersion, ID: marshal(id), Method: marshal(request.Method), Params: request.Params})
	return func() {
		if s.asked.take(id) != nil {
			params := struct {
				ID string `json:"requestId"`
			}{id}
			send(envelope{JSONRPC: jsonRPCVersion, Method: marshal("notifications/cancelled"), Params: marshal(params)})
		}
	}
}

func (o *outgoing) add(onResult func(json.RawMessage)) (id string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.waiting == nil {
		o.waiting = map[string]func(json.RawMessage){}
	}
	o.last++
	id = fmt.Sprint("viewimage-", o.last)
	o.waiting[id] = onResult
	return id
}

func (o *outgoing) take(id string) func(json.RawMessage) {
	o.mu.Lock()
	defer o.mu.Unlock()
	defer delete(o.waiting, id)
	return o.waiting[id]
}

func (o *outgoing) deliver(response envelope) {
	if response.Error != nil && string(response.Error) != "null" {
		response.Result = nil
	}
	if onResult := o.take(idText(response.ID)); onResult != nil {
		onResult(response.Result)
	}
}
