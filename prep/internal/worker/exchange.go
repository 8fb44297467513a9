package worker

import (
	"cmp"
	"io"
	"slices"

	"viewimage/prep/internal/format/heif"
)

// exchange is the parent's part in one request: it serves the worker's reads, and takes its tiles.
type exchange struct {
	file    io.ReaderAt
	readErr error // of the first read that failed

	awaited []heif.Tile
	row     func(pix []byte)

	buffer []byte
}

// run sends a request, and goes on until the response comes. It fails only if the pipe does.
func (e *exchange) run(worker *pipe, q request) (response, error) {
	err := worker.send(q)
	for err == nil {
		var message workerMessage
		switch err = worker.decoder.Decode(&message); {
		case err != nil:
		case message.Read != nil:
			err = e.serve(worker, *message.Read)
		case message.Tile && len(e.awaited) > 0:
			err = e.receiveTile(worker)
		case message.Response != nil && (len(e.awaited) == 0 || message.Response.Failure != nil):
			err = worker.receiveImages(message.Response)
			return *message.Response, err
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
	if e.file == nil || q.Offset < 0 || q.Length <= 0 || q.Length > maxRead {
		return errProtocol
	}
	part := e.bufferOf(q.Length)
	if n, err := e.file.ReadAt(part, q.Offset); n < q.Length {
		e.readErr = cmp.Or(e.readErr, err, io.ErrUnexpectedEOF)
		return worker.send(readReply{Failed: true})
	}
	return worker.send(readReply{}, part)
}

// receiveTile hands each row on as it comes, so a large tile is never held here.
func (e *exchange) receiveTile(worker *pipe) error {
	size := e.awaited[0].Size
	e.awaited = e.awaited[1:]
	row := e.bufferOf(4 * size.X)
	for range size.Y {
		if _, err := io.ReadFull(worker.in, row); err != nil {
			return err
		}
		e.row(row)
	}
	return nil
}
