package worker

import (
	"bufio"
	"encoding/gob"
	"errors"
	"image"
	"io"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/heif"
	"viewimage/prep/internal/raster"
)

// The parent sends a request, and the worker ends its work on it with a response. In between, the worker may ask for
// parts of the file, or send tiles. To add a kind of request, give it a field in request or pdfRequest, a field in
// response for its result, and a case in the matching answer method.

// request has exactly one field set.
type request struct {
	Start *startRequest
	Tiles []heif.Tile
	PDF   *pdfRequest
}

// startRequest is answered once the worker can decode. It involves no file.
type startRequest struct {
	Library library
}

type library int

const (
	pdfLibrary library = iota
	hevcLibrary
	av1Library
	libraryCount
)

// library is the one that the request starts with.
func (q request) library() library {
	switch {
	case q.PDF != nil:
		return pdfLibrary
	case q.Tiles[0].AV1:
		return av1Library
	}
	return hevcLibrary
}

// pdfRequest names a document, and has at most one of its other fields set. With none, it only counts the pages.
type pdfRequest struct {
	Key      string // the worker keeps the document open under this name
	FileSize int64

	Measure *measureRequest
	Draw    *drawRequest
	Text    *textRequest
	Boxes   *boxesRequest
	Outline bool
}

type measureRequest struct {
	Page int
}

type drawRequest struct {
	Page int
	Want raster.Want
}

type textRequest struct {
	First, Count int
}

type boxesRequest struct {
	Page   int
	Ranges []Range
}

// workerMessage has exactly one field set.
type workerMessage struct {
	Read     *readRequest
	Tile     bool // the RGBA pixels of the next tile follow
	Response *response
}

// readRequest asks for a part of the file. It is answered by a readReply.
type readRequest struct {
	Offset int64
	Length int
}

// maxRead bounds readRequest.Length, and so the parent's buffer.
const maxRead = 4 << 20

// readReply is followed by the bytes, unless it failed.
type readReply struct {
	Failed bool
}

type response struct {
	Failure *failure
	Kept    []string // the keys of the documents that the worker has open

	Pages   int
	Size    image.Point
	Caveats caveat.Set
	Texts   []PageText
	Boxes   []image.Rectangle
	Outline []document.Heading

	// The pixels follow the message as plain bytes, which spares gob's copies of them.
	Layouts []layout
	images  []*raster.Image
}

// layout describes an image of one plane.
type layout struct {
	Model raster.Model
	Size  image.Point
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

func (p *pipe) sendResponse(r response) error {
	var pixels [][]byte
	for _, m := range r.images {
		r.Layouts = append(r.Layouts, layout{m.Model, m.Size()})
		pixels = append(pixels, m.Planes[0].Pix)
	}
	return p.send(workerMessage{Response: &r}, pixels...)
}

// receiveImages reads the pixels that follow a response.
func (p *pipe) receiveImages(r *response) error {
	for _, l := range r.Layouts {
		if l.Model > raster.RGBA || min(l.Size.X, l.Size.Y) < 0 || raster.Bytes(l.Size, 4) > memoryLimit {
			return errProtocol
		}
		m := raster.New(l.Model, l.Size)
		if _, err := io.ReadFull(p.in, m.Planes[0].Pix); err != nil {
			return err
		}
		r.images = append(r.images, m)
	}
	return nil
}

var errProtocol = errors.New("the worker sent nonsense")
