package diff

import (
	"image"
	"image/color"

	"viewimage/prep/internal/raster"
)

// Picture is one side of a comparison: upright, in sRGB, at full size and with its transparency.
type Picture struct {
	Pixels  *raster.Image
	Lossy   bool // its file is a JPEG or the like, so compression may have changed any pixel a little
	Drawing bool // we drew it from shapes, and another renderer would draw its edges a little differently

	// JPEG, if set, gives the file, whose pixels these are with nothing turned or converted.
	JPEG func() []byte
}

// Rules are the caller's part of a comparison.
type Rules struct {
	Threshold uint8             // a channel may differ by this much
	Ignore    []image.Rectangle // of the picture after
	Exact     bool              // nothing is aligned or scaled, and there is no noise
}

// Kind says what happened to something.
type Kind string

// The kinds of change.
const (
	Changed Kind = "changed"
	Added   Kind = "added"
	Removed Kind = "removed"
	Moved   Kind = "moved"
)

// Change is one thing that a person would point at.
type Change struct {
	Kind          Kind
	Before, After image.Rectangle // each in its own picture's pixels; empty where that picture lacks it

	// Colours are those before and after, if the change is of one flat colour into another.
	Colours *[2]color.NRGBA
}

// Explanation is how two pictures differ. With no change, they are equivalent.
type Explanation struct {
	Scale   float64  // of the picture after, over that of the one before
	Changes []Change // the most important first
	Redrawn bool     // at one scale, the noise of another renderer was allowed for
}
