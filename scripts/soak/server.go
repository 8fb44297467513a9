//go:build linux

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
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
	kills     int

	mu                sync.Mutex
	changed           sync.Cond
	owed, cancelled   map[int]bool
	answered          map[int]bool
	succeeded, failed int
	faults            []string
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
	s.owed, s.cancelled, s.answered, s.changed.L = map[int]bool{}, map[int]bool{}, map[int]bool{}, &s.mu
	s.cmd.Env, s.cmd.Stderr = append(os.Environ(), "TMPDIR="+s.temporary), &s.stderr
	s.in = must(s.cmd.StdinPipe())
	out := must(s.cmd.StdoutPipe())
	must(0, s.cmd.Start())
	go s.read(bufio.NewReader(out))
	s.request("initialize", `{"protocolVersion":"2025-11-25"}`)
	return s
}

func (s *server) request(method, params string) int {
	s.lastID++
	s.mu.Lock()
	s.owed[s.lastID] = true
	s.mu.Unlock()
	must(fmt.Fprintf(s.in, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`+"\n", s.lastID, method, params))
	return s.lastID
}

func (s *server) ping() {
	s.request("ping", "{}")
	s.waitUntilOwed(0)
}

func (s *server) round(r *rand.Rand, files []string, count int) {
	const inFlight = 40
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	for range count {
		s.waitUntilOwed(inFlight)
		tool, arguments := "view_image", fmt.Sprintf(`"path":%q`, pick(files...))
		switch r.IntN(5) {
		case 0:
			tool, arguments = "compare_images", fmt.Sprintf(`"before":%q,"after":%q`, pick(files...), pick(files...))
		case 1:
			tool, arguments = "inspect_image", arguments+pick(`,"page":2`, `,"sheet":true`, `,"tile":1`,
				`,"region":{"x":1,"y":1,"width":9,"height":9},"grid":true`)
		}
		id := s.request("tools/call",
			fmt.Sprintf(`{"name":%q,"arguments":{%s,"environment_id":%q},"_meta":{"progressToken":%d}}`,
				tool, arguments, pick("local", "local", "sftp", "exec"), s.lastID))
		if r.IntN(20) == 0 {
			s.cancel(id - r.IntN(min(id, 10)))
		}
		if r.IntN(100) == 0 {
			s.killRemote()
		}
	}
	s.waitUntilOwed(0)
}

func (s *server) cancel(id int) {
	s.mu.Lock()
	s.cancelled[id] = true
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
		var reply struct {
			ID     int
			Error  json.RawMessage
			Result struct{ IsError bool }
		}
		if must(0, json.Unmarshal(line, &reply)); reply.ID == 0 {
			continue
		}
		s.mu.Lock()
		switch {
		case s.answered[reply.ID], reply.Error != nil:
			s.faults = append(s.faults, fmt.Sprintf("a second reply, or a protocol error: %.200s", line))
		case reply.Result.IsError:
			s.failed++
		default:
			s.succeeded++
		}
		s.answered[reply.ID] = true
		delete(s.owed, reply.ID)
		s.mu.Unlock()
		s.changed.Signal()
	}
}
