package align

import (
	"image"
	"math/bits"
	"slices"

	"viewimage/prep/internal/raster"
)

// An axis is the direction in which things shift. Its lines lie across it: rows for down, columns for sideways.
type axis bool

const (
	down     axis = false
	sideways axis = true
)

func (ax axis) other() axis { return !ax }

// length is the number of lines in r.
func (ax axis) length(r image.Rectangle) int {
	if ax == down {
		return r.Dy()
	}
	return r.Dx()
}

// slice returns some of the lines of r, which are counted from its first.
func (ax axis) slice(r image.Rectangle, lines span) image.Rectangle {
	if ax == down {
		r.Min.Y, r.Max.Y = r.Min.Y+lines.from, r.Min.Y+lines.to
	} else {
		r.Min.X, r.Max.X = r.Min.X+lines.from, r.Min.X+lines.to
	}
	return r
}

// A span is the numbers from one up to, but without, another.
type span struct{ from, to int }

func (s span) length() int { return s.to - s.from }

// A region is a part of each picture, within which partners are sought.
type region struct {
	before, after image.Rectangle
	moved         bool // as a whole
	crossed       bool // it has been aligned along the other axis, as it lies
}

func (r region) pixels() int { return area(r.before) + area(r.after) }

// shared is the number of lines that both sides have.
func (r region) shared(ax axis) int { return min(ax.length(r.before), ax.length(r.after)) }

// narrow reports whether the sides share too little to hold anything that could be recognised.
func (r region) narrow() bool { return min(r.shared(down), r.shared(sideways)) < binWidth }

func (r region) slice(ax axis, before, after span) region {
	r.before, r.after = ax.slice(r.before, before), ax.slice(r.after, after)
	return r
}

// A view reads a rectangle of a plane by line and position, whichever way the lines lie.
type view struct {
	pix                    []byte
	lineStep, positionStep int // in bytes
	lines, positions       int
}

func newView(p raster.Plane, r image.Rectangle, ax axis) view {
	pix := p.Pix[r.Min.Y*p.Stride()+r.Min.X*p.Channels:]
	if ax == down {
		return view{pix, p.Stride(), p.Channels, r.Dy(), r.Dx()}
	}
	return view{pix, p.Channels, p.Stride(), r.Dx(), r.Dy()}
}

func (v view) at(line, position int) []byte {
	return v.pix[line*v.lineStep+position*v.positionStep:][:3]
}

func (v view) brightness(line, position int) int {
	p := v.at(line, position)
	return int(p[0]) + int(p[1]) + int(p[2])
}

// edge is how much brighter a pixel is than the one in the line before.
func (v view) edge(line, position int) int {
	return v.brightness(line, position) - v.brightness(max(line-1, 0), position)
}

// surroundings is how many lines are looked at on each side of a difference: room for a control or a table row.
const surroundings = 48

// stretches returns the marked lines with a margin, joined where those meet.
func stretches(marked []bool, margin int) (spans []span) {
	for line, mark := range marked {
		if !mark {
			continue
		}
		near := span{max(line-margin, 0), min(line+1+margin, len(marked))}
		if last := len(spans) - 1; last >= 0 && near.from <= spans[last].to {
			spans[last].to = near.to
		} else {
			spans = append(spans, near)
		}
	}
	return spans
}

// joinAll replaces two items by one for as long as join accepts any two.
func joinAll[T any](items []T, join func(a, b T) (T, bool)) (joined []T) {
	for _, item := range items {
		for i := len(joined) - 1; i >= 0; i-- {
			if both, ok := join(joined[i], item); ok {
				item = both
				joined = slices.Delete(joined, i, i+1)
				i = len(joined)
			}
		}
		joined = append(joined, item)
	}
	return joined
}

func bounds(p raster.Plane) image.Rectangle { return image.Rect(0, 0, p.Width, p.Height) }

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// abs has no branch, which the processor would guess wrongly half of the time.
func abs(n int) int {
	sign := n >> (bits.UintSize - 1)
	return n ^ sign - sign
}
