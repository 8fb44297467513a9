package server

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"sync/atomic"

	"github.com/sourcegraph/jsonrpc2"

	"viewimage/server/internal/frame"
)

const maxRequestBytes = 64 << 20

// stream is the jsonrpc2.ObjectStream. It gives the library only sound, single
// requests, under ids of our own, and answers the rest itself.
type stream struct {
	ctx    context.Context
	in     *frame.Reader
	out    *output
	queue  []envelope // accepted, and not yet given to the library
	ended  chan error // gets one value, at the end of input
	closed chan struct{}
	asked  outgoing

	// omitNullID is set once the client has named a revision whose schema has
	// no null id.
	omitNullID atomic.Bool

	mu         sync.Mutex
	exchanges  map[uint64]*exchange
	lastSerial uint64
	finishing  bool
	open       sync.WaitGroup
}

func newStream(ctx context.Context, in io.Reader, out *output) *stream {
	return &stream{
		ctx: ctx, in: frame.NewReader(in, maxRequestBytes), out: out,
		ended: make(chan error, 1), closed: make(chan struct{}), exchanges: map[uint64]*exchange{},
	}
}

// ReadObject holds the end of input back, because the library would drop the
// replies that are still owed.
func (s *stream) ReadObject(v any) error {
	for len(s.queue) == 0 {
		text, err := s.in.Next()
		switch {
		case err == nil:
			s.accept(text)
		case errors.Is(err, frame.ErrTooLong):
			const why = "the request is over the limit of %d MiB"
			s.refuse(leadingID(text), rpcError(jsonrpc2.CodeInvalidRequest, why, maxRequestBytes>>20))
		default:
			if errors.Is(err, io.EOF) {
				err = nil
			}
			s.ended <- err
			<-s.closed
			return io.EOF
		}
	}
	next := s.queue[0]
	s.queue[0], s.queue = envelope{}, s.queue[1:]
	return json.Unmarshal(marshal(next), v)
}

func (s *stream) accept(text []byte) {
	list, isBatch, refusal := members(text)
	if refusal != nil {
		s.refuse(nil, refusal)
		return
	}
	group := &group{out: s.out, batch: isBatch, pending: 1}
	defer group.add(nil)
	for _, member := range list {
		e, refusal := parseEnvelope(member)
		switch {
		case refusal != nil:
			group.expectReply()
			group.add(s.errorMessage(e.ID, refusal))
		case e.isResponse():
			s.asked.deliver(e)
		case e.ID == nil:
			s.queue = append(s.queue, envelope{JSONRPC: e.JSONRPC, Method: e.Method, Params: e.Params})
		default:
			if serial, ok := s.begin(e.ID, group); ok {
				s.queue = append(s.queue, envelope{
					JSONRPC: e.JSONRPC, ID: marshal(serial), Method: e.Method, Params: e.Params,
				})
			}
		}
	}
}

func (s *stream) refuse(id json.RawMessage, refusal *jsonrpc2.Error) {
	s.out.send(line{messages: []message{*s.errorMessage(id, refusal)}})
}

func (s *stream) errorMessage(id json.RawMessage, refusal *jsonrpc2.Error) *message {
	if id == nil && !s.omitNullID.Load() {
		id = jsonNull
	}
	return &message{text: marshal(envelope{JSONRPC: jsonRPCVersion, ID: id, Error: marshal(refusal)})}
}

// WriteObject gives a response its caller's id back, and its picture.
func (s *stream) WriteObject(v any) error {
	var e envelope
	if err := json.Unmarshal(marshal(v), &e); err != nil {
		return err
	}
	if e.ID == nil {
		s.out.send(line{messages: []message{{text: marshal(e)}}})
		return nil
	}
	var serial uint64
	if err := json.Unmarshal(e.ID, &serial); err != nil {
		return err
	}
	x := s.exchange(serial)
	e.ID = x.id
	x.answer(&message{text: marshal(e), image: x.image})
	return nil
}

func (s *stream) Close() error {
	close(s.closed)
	s.out.abandon()
	return nil
}
