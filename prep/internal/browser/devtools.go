package browser

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
)

// maxMessage is above the largest screenshot that is asked for. A browser that says more at once is ended.
const maxMessage = 192 << 20

// process is one running browser. Its messages are JSON, each ended by a zero byte.
type process struct {
	life context.Context // its cause says why the browser ended
	kill func()

	writing  sync.Mutex
	commands io.Writer
	lastID   atomic.Int64
	waiting  sync.Map // the id of a command, to the channel for its answer
	tabs     sync.Map // each tab by its session, by its host and by its context

	spare atomic.Pointer[blank]
}

type command struct {
	ID      int64  `json:"id"`
	Session string `json:"sessionId,omitempty"`
	Method  string `json:"method"`
	Params  any    `json:"params,omitempty"`
}

// message is the answer to a command, or else an event.
type message struct {
	ID      int64
	Result  json.RawMessage
	Error   *refusal
	Session string `json:"sessionId"`
	Method  string
	Params  json.RawMessage
}

// refusal is a command that the browser did not carry out.
type refusal struct{ Message string }

func (r *refusal) Error() string { return r.Message }

// call sends a command to a tab's session or, with none, to the browser itself. The result may be nil.
func (p *process) call(ctx context.Context, session, method string, params, result any) error {
	id, answers := p.lastID.Add(1), make(chan message, 1)
	line, err := json.Marshal(command{id, session, method, params})
	if err != nil {
		return err
	}
	p.waiting.Store(id, answers)
	defer p.waiting.Delete(id)
	go p.write(line) // a browser that hangs must not hold the caller
	select {
	case answer := <-answers:
		if answer.Error != nil {
			return fmt.Errorf("the browser refused %s: %w", method, answer.Error)
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(answer.Result, result)
	case <-p.life.Done():
		return context.Cause(p.life)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (p *process) write(line []byte) {
	p.writing.Lock()
	defer p.writing.Unlock()
	_, _ = p.commands.Write(append(line, 0)) // if the browser is gone, the end of its life says why
}

// listen hands out answers and events until the browser says no more.
func (p *process) listen(answers io.Reader) {
	lines := bufio.NewScanner(answers)
	lines.Buffer(nil, maxMessage)
	searched := 0
	lines.Split(func(data []byte, _ bool) (int, []byte, error) {
		length := bytes.IndexByte(data[searched:], 0)
		if length < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		length, searched = searched+length, 0
		return length + 1, data[:length], nil
	})
	for lines.Scan() {
		var m message
		if json.Unmarshal(lines.Bytes(), &m) != nil {
			return
		}
		p.deliver(m)
	}
}

func (p *process) deliver(m message) {
	if waiting, ok := p.waiting.LoadAndDelete(m.ID); ok {
		if answers, ok := waiting.(chan message); ok {
			answers <- m
		}
	} else if m.Method == "Fetch.requestPaused" {
		go p.answer(m.Params)
	} else if m.Method == "Target.attachedToTarget" {
		go p.runWorker(m.Params)
	} else if tab := p.tab(m.Session); tab != nil {
		tab.hear(m.Method, m.Params)
	}
}

// tab is that of a session, a host or a context, or nil.
func (p *process) tab(key string) *Tab {
	found, _ := p.tabs.Load(key)
	tab, _ := found.(*Tab)
	return tab
}

func isRefusal(err error) bool { return errors.As(err, new(*refusal)) }
