package effect

import (
	"context"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/paint/blend"
)

// Composite is a Porter-Duff operator. The first input is the source, and the second the backdrop.
type Composite uint8

// The operators of feComposite.
const (
	Over Composite = iota
	In
	Out
	Atop
	Xor
	Lighter
)

func (Composite) reach() geom.Point { return geom.Point{} }
func (Composite) floods() bool      { return false }

// shares are how much of the source and of the backdrop remain, given the alpha of each.
func (c Composite) shares(source, backdrop uint8) (ofSource, ofBackdrop uint8) {
	switch c {
	case Over:
		return 255, 255 - source
	case In:
		return backdrop, 0
	case Out:
		return 255 - backdrop, 0
	case Atop:
		return backdrop, 255 - source
	case Xor:
		return 255 - backdrop, 255 - source
	default:
		return 255, 255
	}
}

func (c Composite) apply(_ context.Context, j job) error {
	combine(j, c.mix)
	return nil
}

func (c Composite) mix(source, backdrop [4]uint8) (result [4]uint8) {
	ofSource, ofBackdrop := c.shares(source[3], backdrop[3])
	for i := range result {
		sum := uint32(source[i])*uint32(ofSource) + uint32(backdrop[i])*uint32(ofBackdrop)
		result[i] = uint8(min((sum+127)/255, 255))
	}
	return result
}

// Arithmetic is the weights of the inputs' product, of the first and of the second, and a constant.
type Arithmetic [4]float64

func (Arithmetic) reach() geom.Point { return geom.Point{} }
func (k Arithmetic) floods() bool    { return k[3] > 0 }

func (k Arithmetic) apply(_ context.Context, j job) error {
	combine(j, func(first, second [4]uint8) [4]uint8 {
		channel := func(i int) uint8 {
			a, b := float64(first[i]), float64(second[i])
			return toByte(k[0]*a*b/255 + k[1]*a + k[2]*b + k[3]*255)
		}
		alpha := channel(3)
		return [4]uint8{min(channel(0), alpha), min(channel(1), alpha), min(channel(2), alpha), alpha}
	})
	return nil
}

// Blend is a mode of mix-blend-mode. One that is not known is the normal one.
type Blend string

func (Blend) reach() geom.Point { return geom.Point{} }
func (Blend) floods() bool      { return false }

func (b Blend) apply(ctx context.Context, j job) error {
	if mode := blend.Named(string(b)); mode != nil {
		for y := j.layer.Rect.Min.Y; y < j.layer.Rect.Max.Y; y++ {
			mode.Mix(rowOf(j.layer, y), rowOf(j.backdrop, y))
		}
	}
	return Over.apply(ctx, j)
}

// combine mixes each pixel with the backdrop's. As in recolour, a run of equal pairs is worked out once.
func combine(j job, mix func(source, backdrop [4]uint8) [4]uint8) {
	var source, backdrop [4]uint8
	result := mix(source, backdrop)
	for y := j.layer.Rect.Min.Y; y < j.layer.Rect.Max.Y; y++ {
		row, behind := rowOf(j.layer, y), rowOf(j.backdrop, y)
		for ; len(row) >= 4 && len(behind) >= 4; row, behind = row[4:], behind[4:] {
			if s, b := [4]uint8(row), [4]uint8(behind); s != source || b != backdrop {
				source, backdrop, result = s, b, mix(s, b)
			}
			*(*[4]uint8)(row) = result
		}
	}
}
