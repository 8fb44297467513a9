package worker

import (
	"bufio"
	"encoding/gob"
	"errors"
	"io"

	"viewimage/env/fault"
)

// The parent sends a request, and the worker ends its work on it with a response. In between, the worker may ask for
// parts of the file, or send pictures.

// request is followed by the module's question, unless it only loads the module.
type request struct {
	Module string
	Load   bool
}

// workerMessage has exactly one field set.
type workerMessage struct {
	Read     *readRequest
	Picture  bool // its pixels follow
	Response *response
}

// readRequest asks for a part of the file. It is answered by a readReply.
type readRequest struct {
	Offset int64
	Length int
}

// MaxFetch bounds one [Parent.Fetch], and so the parent's buffer.
const MaxFetch = 4 << 20

// readReply is followed by the bytes, unless it failed.
type readReply struct {
	Failed bool
}

// response is followed by the module's answer, unless it is a failure or the module was only loaded.
type response struct {
	Failure *failure
	Kept    []string // the keys of the documents that the worker has open
}

// failure is an error in a form that can cross the pipe.
type failure struct {
	Kind fault.Kind
	Text string
}

// pipe is one end of the connection. It carries gob messages, each of which may be followed by plain bytes.
type pipe struct {
	in      *bufio.Reader // gob does not read ahead of a reader that has its own buffer
	out     io.Writer
	decoder *gob.Decoder
	encoder *gob.Encoder
}

func newPipe(in io.Reader, out io.Writer) *pipe {
	buffered := bufio.NewReaderSize(in, 64<<10) // as much as a pipe holds
	return &pipe{buffered, out, gob.NewDecoder(buffered), gob.NewEncoder(out)}
}

func (p *pipe) send(message any, payloads ...[]byte) error {
	if err := p.encoder.Encode(message); err != nil {
		return err
	}
	for _, payload := range payloads {
		if _, err := p.out.Write(payload); err != nil {
			return err
		}
	}
	return nil
}

// sendWith sends a message, and then the module's own value if there is one.
func (p *pipe) sendWith(message, value any) error {
	if err := p.send(message); err != nil || value == nil {
		return err
	}
	return p.send(value)
}

var errProtocol = errors.New("the worker sent nonsense")
