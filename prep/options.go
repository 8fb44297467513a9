package prep

import (
	"viewimage/prep/internal/format"
	"viewimage/prep/internal/render"
)

// Options say what the receiver of a picture can take.
type Options struct {
	Limits
	MaxPixels  int64 // of the source
	Background Background
	Password   string

	ViewportWidth int // of a web page, in CSS pixels; 0 is the usual one

	purpose format.Purpose
}

type (
	// Limits bound the picture that is sent.
	Limits = render.Limits
	// Budget is the most that a model takes: a longest side, and a number of square patches.
	Budget = render.Budget
	// Background says what transparency is laid on.
	Background = render.Background
)
