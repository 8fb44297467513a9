package worker

import (
	"cmp"
	"io"
	"slices"
)

// Exchange is what passes between a request and its answer.
type Exchange struct {
	File io.ReaderAt // serves [Parent.Fetch]
	Key  string      // names the file, so that the request goes to a worker that has it open

	Pictures []Picture        // those that the module owes by [Parent.Send]
	Row      func(pix []byte) // takes their rows; it may change pix, and does not keep it
}

// Picture is the shape of some pixels. They cross the pipe as plain bytes, which spares gob's copies.
type Picture struct {
	Rows, RowBytes int
}

// exchange is the parent's part in one request.
type exchange struct {
	Exchange
	question, answer any // both are nil if the module is only to be loaded

	readErr error // of the first read that failed
	buffer  []byte
}

// run sends a request, and goes on until the response comes. It fails only if the pipe does.
func (e *exchange) run(worker *pipe, q request) (response, error) {
	err := worker.sendWith(q, e.question)
	for err == nil {
		var message workerMessage
		switch err = worker.decoder.Decode(&message); {
		case err != nil:
		case message.Read != nil:
			err = e.serve(worker, *message.Read)
		case message.Picture && len(e.Pictures) > 0:
			err = e.receivePicture(worker)
		case message.Response != nil && (message.Response.Failure != nil || e.answer == nil):
			return *message.Response, nil
		case message.Response != nil && len(e.Pictures) == 0:
			return *message.Response, worker.decoder.Decode(e.answer)
		default:
			err = errProtocol
		}
	}
	return response{}, err
}

func (e *exchange) bufferOf(length int) []byte {
	e.buffer = slices.Grow(e.buffer[:0], length)
	return e.buffer[:length]
}

func (e *exchange) serve(worker *pipe, q readRequest) error {
	if e.File == nil || q.Offset < 0 || q.Length <= 0 || q.Length > MaxFetch {
		return errProtocol
	}
	part := e.bufferOf(q.Length)
	if n, err := e.File.ReadAt(part, q.Offset); n < q.Length {
		e.readErr = cmp.Or(e.readErr, err, io.ErrUnexpectedEOF)
		return worker.send(readReply{Failed: true})
	}
	return worker.send(readReply{}, part)
}

// receivePicture hands each row on as it comes, so a large picture is never held here.
func (e *exchange) receivePicture(worker *pipe) error {
	picture := e.Pictures[0]
	e.Pictures = e.Pictures[1:]
	row := e.bufferOf(picture.RowBytes)
	for range picture.Rows {
		if _, err := io.ReadFull(worker.in, row); err != nil {
			return err
		}
		e.Row(row)
	}
	return nil
}
