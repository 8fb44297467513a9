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
	"strings"
	"time"

	"viewimage/handler"
	"viewimage/schema"
)

// call is a tools/call's parameters.
type call struct {
	Name      string    `json:"name"`
	Arguments arguments `json:"arguments"`
}

// arguments are those of the server's tools, and what sharp needs to do the same.
type arguments struct {
	Path   string  `json:"path,omitempty"`
	Detail string  `json:"detail,omitempty"`
	Before string  `json:"before,omitempty"`
	After  string  `json:"after,omitempty"`
	Region *region `json:"region,omitempty"`

	Width     int    `json:"width,omitempty"`
	Height    int    `json:"height,omitempty"`
	MIME      string `json:"mime,omitempty"`
	Untouched bool   `json:"untouched,omitempty"`
}

type region struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

func view(path string) call { return call{schema.ViewImage, arguments{Path: path, Detail: "high"}} }

type reply struct {
	Result struct {
		Content []struct {
			ImageURL string `json:"image_url"`
		}
		Facts handler.Facts `json:"_meta"`
	}
}

// piped is a running program that answers one request on a pipe, again and again.
type piped struct {
	cmd     *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
	request []byte
	line    []byte // the latest reply

	warmUpCPU time.Duration
}

const longestReply = 16 << 20

func newPiped(cmd *exec.Cmd, c call) *piped {
	cmd.Stderr = os.Stderr
	return &piped{
		cmd: cmd, in: must(cmd.StdinPipe()), out: bufio.NewReaderSize(must(cmd.StdoutPipe()), longestReply),
		request: requestOf(c),
	}
}

func requestOf(c call) []byte {
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":%s}`+"\n", must(json.Marshal(c)))
}

func startWarm(cmd *exec.Cmd, c call) *piped {
	p := newPiped(cmd, c)
	must(p, cmd.Start())
	p.turn()
	p.warmUpCPU = usageOf(cmd.Process.Pid).cpu
	return p
}

// turn times one request, from writing it to the end of its reply.
func (p *piped) turn() time.Duration {
	started := time.Now()
	must(p.in.Write(p.request))
	for p.line = nil; !bytes.Contains(p.line[:min(len(p.line), 40)], []byte(`"id"`)); {
		p.line = must(p.out.ReadSlice('\n'))
	}
	return time.Since(started)
}

func (p *piped) reply() (picture []byte, info *handler.Info) {
	var r reply
	must(r, json.Unmarshal(p.line, &r))
	for _, item := range r.Result.Content {
		if _, encoded, found := strings.Cut(item.ImageURL, ","); found {
			return must(base64.StdEncoding.DecodeString(encoded)), r.Result.Facts.Info
		}
	}
	return must(picture, fmt.Errorf("no picture in %s", p.line)), nil
}

func (p *piped) finish() outcome {
	o := usageOf(p.cmd.Process.Pid)
	o.cpu -= p.warmUpCPU
	o.picture, _ = p.reply()
	p.in.Close()
	return must(o, p.cmd.Wait())
}

// startServer also gives the facts of the picture that the server sends.
func startServer(binary string, r row, work string) (contender, *handler.Info) {
	command := func() *exec.Cmd { return exec.Command(binary, "--cache-bytes", "0") }
	warm := startWarm(command(), r.call)
	_, info := warm.reply()
	if r.vary != nil {
		return &varied{piped: warm, vary: r.vary}, info
	}
	if !r.cold {
		return warm, info
	}
	warm.finish()
	return &cold{command: command, call: r.call, work: work}, info
}

// cold is a server that starts afresh for each request, with an empty cache folder.
type cold struct {
	command func() *exec.Cmd
	call    call
	work    string
	total   outcome
}

func (c *cold) turn() time.Duration {
	cache := must(os.MkdirTemp(c.work, "cache"))
	defer os.RemoveAll(cache)
	p := newPiped(c.command(), c.call)
	p.cmd.Env = append(os.Environ(), "XDG_CACHE_HOME="+cache)
	started := time.Now()
	must(p, p.cmd.Start())
	p.turn()
	wall := time.Since(started)
	o := p.finish()
	c.total = outcome{c.total.cpu + o.cpu, max(c.total.peakMB, o.peakMB), o.picture}
	return wall
}

func (c *cold) finish() outcome { return c.total }
