// Package server speaks JSON-RPC and MCP on a pair of streams.
package server

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"sync"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"viewimage/handler"
	"viewimage/schema"
)

// Settings are a Server's configuration. The manual describes each under the
// flag of the same name. A nil Handler.Logger means no log.
type Settings struct {
	Handler      handler.Settings
	Result       string // "auto", "mcp", "input_image" or "code-mode"
	Notices      string // "auto", "on" or "off"
	NoEvents     bool   // leaves the item/* notifications out
	LegacyEvents bool
	Version      string
}

// Server serves one client.
type Server struct {
	logger *slog.Logger
	stream *stream
	conn   *jsonrpc2.Conn
	ending chan struct{} // closed when no more requests will come

	roots     knownRoots
	questions questions

	mu          sync.Mutex
	current     *configuration
	handshake   caller // what initialize said
	listChanged chan struct{}
	stopped     bool
	closing     sync.WaitGroup
}

// New returns a Server that has not begun to serve.
func New(settings Settings) *Server {
	current := newConfiguration(settings)
	return &Server{
		logger:      current.Handler.Logger,
		ending:      make(chan struct{}),
		listChanged: make(chan struct{}),
		current:     current,
	}
}

// Tools returns the tool list.
func (s *Server) Tools() []schema.Tool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.current.tools
}

// stopGrace is how long a server that was told to stop waits for a client to
// take its last replies.
const stopGrace = time.Second

// Serve answers requests until in ends and every one is answered. When ctx
// ends or out fails, it aborts the calls that are running instead. It may
// be called once, and returns an error only if reading in or writing out failed.
func (s *Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s.start(ctx, in, newOutput(out, stop))
	defer s.conn.Close()
	defer s.closeConfigurations()

	var err error
	select {
	case err = <-s.stream.ended:
	case <-ctx.Done():
	}
	close(s.ending)
	finished := s.stream.finish()
	select {
	case <-finished:
	case <-ctx.Done():
		select {
		case <-finished:
		case <-time.After(stopGrace):
			s.stream.out.abandon()
			<-finished
		}
	}
	select {
	case broken := <-s.stream.out.failed:
		return errors.Join(err, broken)
	default:
		return err
	}
}

func (s *Server) start(ctx context.Context, in io.Reader, out *output) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stream = newStream(ctx, in, out)
	// The connection outlives ctx, to carry the replies of aborted calls.
	s.conn = jsonrpc2.NewConn(context.WithoutCancel(ctx), s.stream, dispatcher{s},
		jsonrpc2.SetLogger(slog.NewLogLogger(s.logger.Handler(), slog.LevelDebug)))
}
