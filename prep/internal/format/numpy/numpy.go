// Package numpy opens NumPy's .npy arrays and .npz archives as pages. It reads numbers only, and unpickles nothing.
package numpy

import (
	"bytes"
	"context"
	"image"
	"io"
	"slices"
	"strconv"
	"strings"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// Open reads a .npy file.
func Open(data []byte) (*document.Document, error) {
	h, err := readHeader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if len(data)-h.offset < h.bytes {
		return nil, io.ErrUnexpectedEOF
	}
	a := newArray(h, func(context.Context) ([]byte, error) { return data[h.offset:], nil })
	page := func(_ context.Context, index int) (*document.Page, error) { return a.page(index), nil }
	return &document.Document{Pages: a.pages(), Page: page}, nil
}

// axis is one dimension of an array.
type axis struct {
	length int
	stride int // in bytes
}

// array is a stack of pictures.
type array struct {
	element                 element
	leading                 []axis // those that give pages
	rows, columns, channels axis
	caveats                 caveat.Set
	load                    func(context.Context) ([]byte, error)
}

func newArray(h *header, load func(context.Context) ([]byte, error)) *array {
	n := len(h.shape)
	axes, stride := make([]axis, n), h.element.size
	for step := range n {
		i := n - 1 - step
		if h.fortran {
			i = step
		}
		axes[i] = axis{h.shape[i], stride}
		stride *= h.shape[i]
	}
	a := &array{element: h.element, channels: axis{length: 1}, load: load}
	roles := append(slices.Repeat([]string{"pages"}, n-2), "height", "width")
	for _, i := range []int{n - 1, n - 3} { // HxWxC, and failing that CxHxW
		if n > 2 && channelNames[h.shape[i]] != "" {
			a.channels = axes[i]
			axes = slices.Delete(axes, i, i+1)
			roles = slices.Insert(roles[1:], i, channelNames[h.shape[i]])
			break
		}
	}
	a.caveats = axesNote(roles, h.shape)
	n = len(axes)
	a.leading, a.rows, a.columns = axes[:n-2], axes[n-2], axes[n-1]
	return a
}

// channelNames has the lengths that an axis of channels may have.
var channelNames = map[int]string{1: "grey", 3: "RGB", 4: "RGBA"}

// axesNote tells how a shape was read unless it is a picture's usual one, since the file does not say what it means.
func axesNote(roles []string, shape []int) caveat.Set {
	lengths := make([]string, len(shape))
	for i, length := range shape {
		lengths[i] = strconv.Itoa(length)
	}
	reading := strings.Join(roles, " x ")
	isUsual := reading == "height x width" || reading == "height x width x RGB"
	return caveat.If(!isUsual, caveat.AxesTaken(reading, strings.Join(lengths, "x")))
}

func (a *array) pages() int {
	count := 1
	for _, leading := range a.leading {
		count *= leading.length
	}
	return count
}

func (a *array) page(index int) *document.Page {
	start := 0
	for _, leading := range slices.Backward(a.leading) {
		start += index % leading.length * leading.stride
		index /= leading.length
	}
	s := a.element.samples()
	s.Channels = a.channels.length
	s.Rows = func(ctx context.Context, top, bottom int, row func(int, []float64)) error {
		return a.readRows(ctx, start, max(top, 0), min(bottom, a.rows.length), row)
	}
	size := image.Pt(a.columns.length, a.rows.length)
	decode := func(ctx context.Context, _ raster.Want, sink raster.Sink) error { return emit(ctx, s, size, sink) }
	return &document.Page{Size: size, Deep: a.element.size > 1, Samples: s, Decode: decode, Caveats: a.caveats}
}

func (a *array) readRows(ctx context.Context, start, top, bottom int, row func(int, []float64)) error {
	data, err := a.load(ctx)
	if err != nil {
		return err
	}
	read, channels := a.element.reader(), a.channels.length
	values := make([]float64, a.columns.length*channels)
	for y := top; y < bottom && ctx.Err() == nil; y++ {
		for c := range channels {
			at := start + y*a.rows.stride + c*a.channels.stride
			for x := range a.columns.length {
				values[x*channels+c] = read(data[at+x*a.columns.stride:])
			}
		}
		row(y, values)
	}
	return ctx.Err()
}

// emit scales the samples to 8 bits. Floats are clipped to 0 to 1, and integers span their whole range.
func emit(ctx context.Context, s *document.Samples, size image.Point, sink raster.Sink) error {
	model := raster.RGBA
	if s.Channels == 1 {
		model = raster.Gray
	}
	sink.Start(model, raster.Pixels(size))
	step := model.Channels()
	out := bytes.Repeat([]byte{255}, size.X*step)
	return s.Rows(ctx, 0, size.Y, func(_ int, values []float64) {
		for c := range s.Channels {
			black := s.Black()
			if c == 3 { // an alpha of 0 is transparent in every type
				black = 0
			}
			scale := 255 / (s.White - black)
			for x := range size.X {
				out[x*step+c] = 0
				if v := (values[x*s.Channels+c] - black) * scale; v > 0 { // and so not NaN
					out[x*step+c] = byte(min(v, 255) + 0.5)
				}
			}
		}
		sink.Row(0, out)
	})
}
