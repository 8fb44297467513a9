package server

import (
	"bytes"
	"context"
	"log/slog"
	"slices"
	"sync"

	"viewimage/handler"
	"viewimage/schema"
)

// configuration is one set of settings, and what is built from them. A reload makes a new one.
type configuration struct {
	Settings
	handler *handler.Handler
	tools   []schema.Tool
	earlier []schema.Tool // all that were listed before
	users   sync.WaitGroup
}

func newConfiguration(settings Settings) *configuration {
	if settings.Handler.Logger == nil {
		settings.Handler.Logger = slog.New(slog.DiscardHandler)
	}
	h := handler.New(settings.Handler)
	registration := h.Registration()
	registration.CodeMode = settings.Result == shapeCodeMode
	return &configuration{Settings: settings, handler: h, tools: schema.Tools(registration)}
}

// knows also holds for a tool that went with the last environment, so that its
// caller gets an explanation.
func (c *configuration) knows(tool string) bool {
	return lists(c.tools, tool) || len(c.Handler.Environments) == 0 && lists(c.earlier, tool)
}

func lists(tools []schema.Tool, name string) bool {
	return slices.ContainsFunc(tools, func(t schema.Tool) bool { return t.Name == name })
}

// useConfiguration returns the settings in force, which stay usable until release.
func (s *Server) useConfiguration() (c *configuration, release func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.current.users.Add(1)
	return s.current, sync.OnceFunc(s.current.users.Done)
}

// Reload puts new settings in force, and announces a changed tool list. Calls
// that have begun end under the old ones.
func (s *Server) Reload(settings Settings) {
	next := newConfiguration(settings)
	s.mu.Lock()
	old := s.current
	if s.stopped {
		s.mu.Unlock()
		return
	}
	next.earlier = slices.DeleteFunc(slices.Clone(old.earlier),
		func(t schema.Tool) bool { return lists(old.tools, t.Name) })
	next.earlier = append(next.earlier, old.tools...)
	s.current = next
	s.closing.Go(old.closeWhenUnused)
	changed := !bytes.Equal(marshal(old.tools), marshal(next.tools))
	if changed {
		close(s.listChanged)
		s.listChanged = make(chan struct{})
	}
	legacy, conn := s.handshake.revision != "", s.conn
	s.mu.Unlock()
	if changed && legacy {
		_ = conn.Notify(context.Background(), listChangedMethod, struct{}{}) // it fails only when the client is gone
	}
}

const listChangedMethod = "notifications/tools/list_changed"

// nextListChange returns a channel that closes at the next change.
func (s *Server) nextListChange() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.listChanged
}

func (c *configuration) closeWhenUnused() {
	c.users.Wait()
	c.handler.Close()
}

// closeConfigurations ends the programs of every configuration, old or current.
func (s *Server) closeConfigurations() {
	s.mu.Lock()
	s.stopped = true
	s.closing.Go(s.current.closeWhenUnused)
	s.mu.Unlock()
	s.closing.Wait()
}
