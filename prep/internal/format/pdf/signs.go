package pdf

import (
	"math"
	"slices"
	"unicode"
)

// stroke is the corners of a line, in a square whose sides run from 0 to 1.
type stroke []point

func frame(left, top, right, bottom float32) stroke {
	return stroke{{left, top}, {right, top}, {right, bottom}, {left, bottom}, {left, top}}
}

// signStrokes draw the signs of forms and lists that the usual faces lack, and the box of a glyph that a font lacks.
var signStrokes = map[rune][]stroke{
	'☐': {frame(0.04, 0.04, 0.96, 0.96)},
	'☑': {frame(0.04, 0.09, 0.88, 0.96), {{0.22, 0.5}, {0.37, 0.75}, {0.6, 0.4}, {0.95, 0.03}}},
	'☒': {frame(0.04, 0.04, 0.96, 0.96), {{0.35, 0.25}, {0.67, 0.73}}, {{0.75, 0.22}, {0.28, 0.78}}},
	'✓': {{{0.05, 0.6}, {0.25, 0.95}, {0.55, 0.45}, {0.95, 0.05}}},
	'✗': {{{0.2, 0.12}, {0.8, 0.85}}, {{0.9, 0.1}, {0.1, 0.9}}},
	'➢': {{{0.05, 0.05}, {0.9, 0.5}, {0.1, 0.9}, {0.38, 0.57}, {0.7, 0.57}}},

	unicode.ReplacementChar: {frame(0.18, 0, 0.82, 1)},
}

func sketchOfStrokes(strokes []stroke) sketch {
	return sketchOf(1, 1, func(x, y float32) uint8 {
		return uint8(255 * count(slices.ContainsFunc(strokes, point{x, y}.isOn)))
	})
}

func (p point) isOn(s stroke) bool {
	const halfPen = 0.075
	for i, from := range s[:len(s)-1] {
		along, offset := point{s[i+1].x - from.x, s[i+1].y - from.y}, point{p.x - from.x, p.y - from.y}
		share := min(max(offset.dot(along)/along.dot(along), 0), 1)
		if math.Hypot(float64(offset.x-share*along.x), float64(offset.y-share*along.y)) < halfPen {
			return true
		}
	}
	return false
}
