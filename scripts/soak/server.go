//go:build linux

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// server is the process under test, and the tally of what it owes.
type server struct {
	cmd       *exec.Cmd
	in        io.Writer
	stderr    bytes.Buffer
	temporary string
	lastID    int

	remoteKills, browserKills int

	mostMegabytes int

	mu             sync.Mutex
	changed        sync.Cond
	owed, answered map[int]bool
	kinds          map[int]*kind // of the tool calls, by id
	tallies        map[*kind]tally
	faults         []string
}

// tally counts how the calls of one kind ended.
type tally struct {
	succeeded, failed, cancelled int
	lastFailure                  string
}

func startServer(work string) *server {
	config := filepath.Join(work, "config.toml")
	must(0, os.WriteFile(config, fmt.Appendf(nil, `cwd = %q
roots = [%[1]q]
cache_bytes = 200_000
environments = [{id = "sftp", cwd = %[1]q, roots = ["."], sftp = [%q, "-R"]},
	{id = "exec", cwd = %[1]q, roots = ["."], exec = ["env"]}]
`, work, *sftpServer), 0o644))
	s := &server{cmd: exec.Command(flag.Arg(0), "--config", config), temporary: must(os.MkdirTemp(work, "tmp"))}
	s.owed, s.answered, s.changed.L = map[int]bool{}, map[int]bool{}, &s.mu
	s.kinds, s.tallies = map[int]*kind{}, map[*kind]tally{}
	s.cmd.Env, s.cmd.Stderr = append(os.Environ(), "TMPDIR="+s.temporary), &s.stderr
	s.in = must(s.cmd.StdinPipe())
	out := must(s.cmd.StdoutPipe())
	must(0, s.cmd.Start())
	go s.read(bufio.NewReader(out))
	s.request(nil, "initialize", `{"protocolVersion":"2025-11-25"}`)
	return s
}

func (s *server) request(k *kind, method, params string) {
	s.lastID++
	s.mu.Lock()
	s.owed[s.lastID], s.kinds[s.lastID] = true, k
	s.mu.Unlock()
	must(fmt.Fprintf(s.in, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`+"\n", s.lastID, method, params))
}

func (s *server) ping() {
	s.request(nil, "ping", "{}")
	s.waitUntilOwed(0)
}

func (s *server) round(m *mix, count int, browserDies bool) {
	const inFlight = 40
	for range count {
		s.waitUntilOwed(inFlight)
		k, call := m.next()
		s.request(k, "tools/call", fmt.Sprintf(`{%s,"_meta":{"progressToken":%d}}`, call, s.lastID))
		switch m.random.IntN(40) {
		case 0: // one that is just starting, or that has been answered
			s.cancel(s.lastID - m.random.IntN(min(s.lastID, 10)))
		case 1: // one whose program may be running
			s.cancel(s.anyOwed(m.random.Int()))
		case 2:
			now := s.memory()
			s.mostMegabytes = max(s.mostMegabytes, now.own+now.children+now.browser)
		}
		if m.random.IntN(100) == 0 {
			s.killRemote()
		}
		if browserDies && s.lastID%150 == 0 {
			s.killBrowser(m.random)
		}
	}
	s.waitUntilOwed(0)
}

// anyOwed picks the oldest call of some kind, so that rare kinds are cancelled too.
func (s *server) anyOwed(choice int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	var oldest []int
	seen := map[*kind]bool{}
	for _, id := range slices.Sorted(maps.Keys(s.owed)) {
		if !seen[s.kinds[id]] {
			seen[s.kinds[id]], oldest = true, append(oldest, id)
		}
	}
	if len(oldest) == 0 {
		return s.lastID
	}
	return oldest[choice%len(oldest)]
}

func (s *server) cancel(id int) {
	s.mu.Lock()
	if s.owed[id] {
		t := s.tallies[s.kinds[id]]
		t.cancelled++
		s.tallies[s.kinds[id]] = t
	}
	delete(s.owed, id)
	s.mu.Unlock()
	must(fmt.Fprintf(s.in, `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":%d}}`+"\n", id))
}

func (s *server) waitUntilOwed(atMost int) {
	giveUp := time.AfterFunc(3*time.Minute, func() { must(0, fmt.Errorf("replies are lost; see %s", s.temporary)) })
	defer giveUp.Stop()
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.owed) > atMost {
		s.changed.Wait()
	}
}

// read stalls now and then, as a busy host does.
func (s *server) read(out *bufio.Reader) {
	for lines := 1; ; lines++ {
		line, err := out.ReadBytes('\n')
		if err != nil {
			return
		}
		if lines%2000 == 0 {
			time.Sleep(300 * time.Millisecond)
		}
		var r reply
		if must(0, json.Unmarshal(line, &r)); r.ID == 0 {
			continue
		}
		s.mu.Lock()
		if s.answered[r.ID] || r.Error != nil {
			s.faults = append(s.faults, fmt.Sprintf("a second reply, or a protocol error: %.200s", line))
		} else if s.owed[r.ID] {
			s.count(r, line)
		}
		s.answered[r.ID] = true
		delete(s.owed, r.ID)
		s.mu.Unlock()
		s.changed.Signal()
	}
}

type reply struct {
	ID     int
	Error  json.RawMessage
	Result struct {
		IsError bool
		Meta    struct {
			Info struct{ Missing []string } `json:"viewimage/info"`
		} `json:"_meta"`
	}
}

// count takes a drawing with parts missing as a failure, since no program drew it.
func (s *server) count(r reply, line []byte) {
	t := s.tallies[s.kinds[r.ID]]
	switch missing := r.Result.Meta.Info.Missing; {
	case r.Result.IsError:
		t.failed, t.lastFailure = t.failed+1, string(line)
	case len(missing) > 0:
		t.failed, t.lastFailure = t.failed+1, fmt.Sprint("no installed program drew ", missing)
	default:
		t.succeeded++
	}
	s.tallies[s.kinds[r.ID]] = t
}
