package server

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"viewimage/env"
	"viewimage/env/host"
)

const (
	// rootsPatience is how long calls wait for a legacy client's roots. A later answer still counts.
	rootsPatience = 2 * time.Second
	// rootsLifetime is how long a modern client's roots are taken as they were, since it cannot announce a change.
	rootsLifetime = 5 * time.Second
)

var listRoots = inputRequest{Method: "roots/list"}

// knownRoots is the client's latest word on its folders.
type knownRoots struct {
	mu      sync.Mutex
	roots   env.Roots
	learned time.Time
	pending context.Context // of the latest request to a legacy client; it ends with the wait for the answer
}

// learn takes the client's answer. An error or nonsense leaves the last roots in force, since the working directory
// that would stand in for them may hold more.
func (k *knownRoots) learn(result json.RawMessage) {
	var answer struct{ Roots []struct{ URI string } }
	_ = json.Unmarshal(result, &answer)
	var addresses []string
	for _, root := range answer.Roots {
		addresses = append(addresses, root.URI)
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.learned = time.Now(); answer.Roots != nil {
		k.roots = env.NewRoots(addresses)
	}
}

func (k *knownRoots) latest() (_ env.Roots, age time.Duration) {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.roots, time.Since(k.learned)
}

// refreshRoots asks a legacy client for its roots.
func (s *Server) refreshRoots() {
	s.mu.Lock()
	client, h := s.handshake, s.current.handler
	s.mu.Unlock()
	k := &s.roots
	k.mu.Lock()
	defer k.mu.Unlock()
	k.pending = nil
	if client.can.Roots != nil && h.NeedsRoots(host.ByClient(client.name)) {
		s.requestRoots()
	}
}

// requestRoots is called with the roots locked.
func (s *Server) requestRoots() {
	k := &s.roots
	pending, answered := context.WithTimeout(context.Background(), rootsPatience)
	k.pending = pending
	s.stream.ask(listRoots, func(result json.RawMessage) {
		defer answered()
		k.mu.Lock()
		isLatest := k.pending == pending
		k.mu.Unlock()
		if isLatest {
			k.learn(result)
		}
	})
}

// awaitRoots returns a legacy client's roots, or the last ones if it is slow to tell them.
func (s *Server) awaitRoots(ctx context.Context) env.Roots {
	s.roots.mu.Lock()
	if s.roots.pending == nil { // it skipped the end of the handshake, or a reload has made them matter
		s.requestRoots()
	}
	pending := s.roots.pending
	s.roots.mu.Unlock()
	select {
	case <-pending.Done():
	case <-ctx.Done():
	case <-s.ending:
	}
	roots, _ := s.roots.latest()
	return roots
}
