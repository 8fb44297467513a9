package main

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"viewimage/handler"
)

// peer is a running program that answers requests on a pipe.
type peer struct {
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader

	walls   []time.Duration
	picture []byte
	info    handler.Info
}

// arguments are those of view_image, and what sharp needs to do the same.
type arguments struct {
	Path      string `json:"path"`
	Detail    string `json:"detail"`
	Width     int    `json:"width,omitempty"`
	Height    int    `json:"height,omitempty"`
	Untouched bool   `json:"untouched,omitempty"`
}

type reply struct {
	Result struct {
		Content []struct {
			ImageURL string `json:"image_url"`
		}
		Facts handler.Facts `json:"_meta"`
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
	return v
}

func startPeer(argv ...string) *peer {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Stderr = os.Stderr
	p := &peer{cmd: cmd, in: must(cmd.StdinPipe()), out: bufio.NewReaderSize(must(cmd.StdoutPipe()), 16<<20)}
	return must(p, cmd.Start())
}

// ask times one request, from writing it to the end of its reply.
func (p *peer) ask(a arguments) {
	request := fmt.Appendf(nil,
		`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"view_image","arguments":%s}}`+"\n",
		must(json.Marshal(a)))
	started := time.Now()
	must(p.in.Write(request))
	var line []byte
	for !bytes.Contains(line[:min(len(line), 40)], []byte(`"result"`)) {
		line = must(p.out.ReadSlice('\n'))
	}
	p.walls = append(p.walls, time.Since(started))
	if p.picture != nil {
		return
	}
	var r reply
	must(r, json.Unmarshal(line, &r))
	_, encoded, found := strings.Cut(r.Result.Content[0].ImageURL, ",")
	if !found {
		must(r, fmt.Errorf("no picture in %s", line))
	}
	if p.picture = must(base64.StdEncoding.DecodeString(encoded)); r.Result.Facts.Info != nil {
		p.info = *r.Result.Facts.Info
	}
}

func (p *peer) proc(name string) string {
	return string(must(os.ReadFile(fmt.Sprintf("/proc/%d/%s", p.cmd.Process.Pid, name))))
}

// cpu is the user and system time so far, which Linux counts in hundredths.
func (p *peer) cpu() time.Duration {
	fields := strings.Fields(p.proc("stat"))
	return time.Duration(must(strconv.Atoi(fields[13]))+must(strconv.Atoi(fields[14]))) * 10 * time.Millisecond
}

func (p *peer) peakMB() float64 {
	kilobytes := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindStringSubmatch(p.proc("status"))[1]
	return must(strconv.ParseFloat(kilobytes, 64)) * 1024 / 1e6
}

func (p *peer) stop() {
	p.in.Close()
	must(p, p.cmd.Wait())
}
