package server

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"io"
	"runtime"
	"slices"
	"sync"

	"github.com/segmentio/asm/base64"
)

// imageMark stands in a result for a picture's base64, which would cost a
// hundred times more to pass through encoding/json than to write. It is random
// so that no caller's text can hold it.
var imageMark = rand.Text()

// message is one JSON object for the client.
type message struct {
	text  []byte
	image []byte // goes where text has imageMark
}

func (m message) hasLargePicture() bool { return len(m.image) > 48<<10 }

type line struct {
	messages []message
	batch    bool
	written  chan struct{} // closed after the line, if not nil
}

// output writes lines from a goroutine of its own, so that requests are still
// read while the client is not reading.
type output struct {
	lines     chan line
	failed    chan error // gets the error that ended the writing, if any
	abandoned chan struct{}
	abandon   func() // drops all that is not yet written
}

// backlog is how many short lines may wait before reading requests stops.
const backlog = 4096

func newOutput(w io.Writer, onBroken func()) *output {
	o := &output{lines: make(chan line, backlog), failed: make(chan error, 1), abandoned: make(chan struct{})}
	o.abandon = sync.OnceFunc(func() { close(o.abandoned) })
	go func() {
		defer onBroken()
		defer o.abandon()
		buffered := bufio.NewWriterSize(w, 64<<10)
		for {
			select {
			case l := <-o.lines:
				if err := l.writeTo(buffered); err != nil {
					o.failed <- err
					return
				}
				if len(o.lines) == 0 && slices.ContainsFunc(l.messages, message.hasLargePicture) {
					go runtime.GC() // nobody waits for this, and the next call then reuses the memory of the last
				}
			case <-o.abandoned:
				return
			}
		}
	}()
	return o
}

func (o *output) send(l line) {
	select {
	case o.lines <- l:
	case <-o.abandoned:
	}
}

// drain waits until all that was sent before it has been written.
func (o *output) drain() {
	written := make(chan struct{})
	o.send(line{written: written})
	select {
	case <-written:
	case <-o.abandoned:
	}
}

// writeTo leaves errors to Flush: a bufio.Writer remembers its first.
func (l line) writeTo(w *bufio.Writer) error {
	if l.written != nil {
		close(l.written)
		return nil
	}
	separator, end := "", "\n"
	if l.batch {
		separator, end = "[", "]\n"
	}
	for _, m := range l.messages {
		w.WriteString(separator)
		separator = ","
		before, after, _ := bytes.Cut(escapeControls(m.text), []byte(imageMark))
		w.Write(before)
		writeBase64(w, m.image)
		w.Write(after)
	}
	w.WriteString(end)
	return w.Flush()
}

// writeBase64 encodes straight into the writer's buffer.
func writeBase64(w *bufio.Writer, data []byte) {
	for len(data) > 0 {
		if w.Available() < 4 && w.Flush() != nil {
			return
		}
		n := min(len(data), w.Available()/4*3)
		encoded := w.AvailableBuffer()[:base64.StdEncoding.EncodedLen(n)]
		base64.StdEncoding.Encode(encoded, data[:n])
		w.Write(encoded)
		data = data[n:]
	}
}
