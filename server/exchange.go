package server

import (
	"context"
	"encoding/json"
	"sync"
)

// exchange is one accepted request, until it is finished.
type exchange struct {
	id     json.RawMessage // the caller's
	serial uint64          // the id that the jsonrpc2 library knows it by
	ctx    context.Context
	cancel context.CancelFunc
	image  []byte // for the reply

	mu     sync.Mutex
	group  *group // nil once answered
	silent bool   // a cancel gets no reply, as MCP demands
}

// answer gives the exchange's group a reply, or nil for none. Only the first
// answer counts.
func (x *exchange) answer(reply *message) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.group != nil {
		x.group.add(reply)
		x.group = nil
	}
}

// whileOpen sends something on the exchange's behalf, unless it is answered.
func (x *exchange) whileOpen(send func()) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.group != nil {
		send()
	}
}

// group gathers the replies to one line of input.
type group struct {
	out   *output
	batch bool

	mu      sync.Mutex
	pending int
	replies []message
}

func (g *group) expectReply() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.pending++
}

func (g *group) add(reply *message) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if reply != nil {
		g.replies = append(g.replies, *reply)
	}
	if g.pending--; g.pending == 0 && len(g.replies) > 0 {
		g.out.send(line{messages: g.replies, batch: g.batch})
	}
}

// begin accepts a request, unless the server is stopping.
func (s *stream) begin(id json.RawMessage, g *group) (serial uint64, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.finishing {
		return 0, false
	}
	g.expectReply()
	s.open.Add(1)
	s.lastSerial++
	x := &exchange{id: id, serial: s.lastSerial, group: g}
	x.ctx, x.cancel = context.WithCancel(s.ctx)
	s.exchanges[x.serial] = x
	return x.serial, true
}

func (s *stream) exchange(serial uint64) *exchange {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.exchanges[serial]
}

// end forgets an exchange whose work is over.
func (s *stream) end(x *exchange) {
	x.answer(nil)
	x.cancel()
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.exchanges, x.serial)
	s.open.Done()
}

// cancel stops every running request that has this id.
func (s *stream) cancel(id json.RawMessage) {
	s.mu.Lock()
	var cancelled []*exchange
	for _, x := range s.exchanges {
		if sameID(x.id, id) {
			cancelled = append(cancelled, x)
		}
	}
	s.mu.Unlock()
	for _, x := range cancelled {
		if x.silent {
			x.answer(nil)
		}
		x.cancel()
	}
}

// finish accepts no more requests. Its channel closes when all have ended and
// their replies are written.
func (s *stream) finish() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.finishing = true
	finished := make(chan struct{})
	go func() {
		s.open.Wait()
		s.out.drain()
		close(finished)
	}()
	return finished
}
