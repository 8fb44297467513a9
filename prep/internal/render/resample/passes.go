package resample

import "viewimage/prep/internal/codec/kernel"

// stage takes rows, top first. The giver writes each into the space from next,
// and then calls done, so that no row is copied between stages.
type stage interface {
	next() []byte
	done()
}

// collector is the last stage: the rows of the result.
type collector struct {
	rest   []byte
	stride int
}

func (c *collector) next() []byte { return c.rest[:c.stride] }
func (c *collector) done()        { c.rest = c.rest[c.stride:] }

// vertical keeps the latest rows in a ring, and rotates the weights to match.
type vertical struct {
	*axis
	out         stage
	stride      int
	ring        []byte
	rotated     []int16
	given, made int // rows so far, in and out
}

func newVertical(a *axis, stride int, out stage) stage {
	if a.taps == 0 {
		return out
	}
	ring, rotated := make([]byte, a.taps*stride), make([]int16, a.taps)
	return &vertical{axis: a, out: out, stride: stride, ring: ring, rotated: rotated}
}

func (v *vertical) next() []byte { return v.ring[v.given%v.taps*v.stride:][:v.stride] }

// done makes every output row whose input has now all come.
func (v *vertical) done() {
	v.given++
	for ; v.made < v.count && v.given >= min(v.firsts[v.made]+v.taps, v.to-v.from); v.made++ {
		weights := v.at(v.made)
		n := copy(v.rotated[v.firsts[v.made]%v.taps:], weights)
		copy(v.rotated, weights[n:])
		kernel.Convolve(v.out.next(), v.ring, v.stride, v.rotated)
		v.out.done()
	}
}

// batch is the number of rows that horizontal scales at once: one vector.
const batch = 32

// horizontal transposes a batch of rows, so that the vertical kernel serves
// this direction too, for any number of channels.
type horizontal struct {
	*axis
	out                 stage
	channels            int
	rows, columns       []byte // the batch before scaling, and its transpose
	scaled, scaledRows  []byte // the scaled columns, and their transpose
	waiting, stillToGet int    // rows in the batch, and yet to come
}

func newHorizontal(a *axis, channels, rows int, out stage) stage {
	if a.taps == 0 {
		return out
	}
	perPixel := channels * batch
	return &horizontal{
		axis: a, out: out, channels: channels, stillToGet: rows,
		rows: make([]byte, (a.to-a.from)*perPixel), columns: make([]byte, (a.to-a.from+a.taps)*perPixel),
		scaled: make([]byte, a.count*perPixel), scaledRows: make([]byte, a.count*perPixel),
	}
}

func (h *horizontal) next() []byte {
	stride := len(h.rows) / batch
	return h.rows[h.waiting*stride:][:stride]
}

func (h *horizontal) done() {
	h.waiting++
	h.stillToGet--
	if h.waiting < batch && h.stillToGet > 0 {
		return
	}
	inStride, outStride, perPixel := len(h.rows)/batch, h.count*h.channels, h.channels*batch
	kernel.Transpose(h.columns, batch, h.rows, inStride, inStride, batch)
	for x, first := range h.firsts {
		kernel.Convolve(h.scaled[x*perPixel:][:perPixel], h.columns[first*perPixel:], perPixel, h.at(x))
	}
	kernel.Transpose(h.scaledRows, outStride, h.scaled, batch, batch, outStride)
	for y := range h.waiting {
		copy(h.out.next(), h.scaledRows[y*outStride:])
		h.out.done()
	}
	h.waiting = 0
}
