package document

import (
	"context"
	"image"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/raster"
)

// Page is what a header says of one picture, and the means to decode it. Nothing changes it once it is made.
type Page struct {
	Format      string      // of the file that holds its pixels; set by package format
	Size        image.Point // as stored, before Orientation
	Orientation raster.Orientation
	Colour      raster.Colour
	Caveats     caveat.Set // those that the header shows; Decode tells its sink of any others
	Vector      bool       // Decode draws what is wanted, at any size
	Deep        bool       // it has more than 8 bits to a sample
	Photo       bool       // it is lossy already, so JPEG suits it
	Memory      int64      // bytes that Decode holds at once; 0 if it streams

	// Density is set for a web page. Its source pixels are those of CSS, and it is shown with this many to each.
	Density int
	// InViewport, if set, lays a web page out anew.
	InViewport func(ctx context.Context, viewport Viewport) (*Page, error)

	// These are set for a page of a container, which is the first page of a file of its own.
	MemberPages int
	MemberBytes int64

	// Decode hands 8-bit rows to the sink. A format must not allocate by the picture's size before Decode is called,
	// because the limits are checked in between.
	Decode func(ctx context.Context, want raster.Want, sink raster.Sink) error

	// Samples, if set, gives the values as the file stores them.
	Samples *Samples

	// Stripped, if set, returns the file without its metadata. It is set only for the kinds of file that every
	// provider takes as they are.
	Stripped func() []byte

	// Verify, if set, proves that an opaque picture decodes with nothing to warn of, for less than Decode costs. If it
	// fails, Decode has the last word.
	Verify func(ctx context.Context) error
}

// Viewport is the window that a web page is laid out in.
type Viewport struct {
	Size    image.Point // in CSS pixels
	Density int         // as in [Page]
}

// UsualViewport is that of a laptop.
var UsualViewport = Viewport{Size: image.Pt(1280, 800), Density: 1}

// Enlarges reports whether a page is a drawing that has no size of its own on a screen, and so is shown larger.
func (p *Page) Enlarges() bool { return p.Vector && p.Density == 0 }

// Upright is the page's size once its orientation is applied. Callers' coordinates are in these pixels.
func (p *Page) Upright() image.Point { return p.Orientation.Size(p.Size) }

// Bounds is the whole of the upright page.
func (p *Page) Bounds() image.Rectangle { return image.Rectangle{Max: p.Upright()} }

// Samples are a page's values at their full depth, before any colour profile, palette or scaling to 8 bits.
type Samples struct {
	Channels int     // 1 is grey, 2 grey and alpha, 3 RGB, and 4 RGBA
	White    float64 // the value of full intensity and of full alpha, such as 65535; 1 for floating point
	Float    bool
	Float32  bool // the floats have no more than a float32's precision
	Signed   bool // the integers may be negative
	Indexed  bool // the one channel is an index into a palette
	Inverted bool // Decode shows low values as light

	// Alpha, if set, gives the opacity of a pixel where no channel does, as with a palette or a colour key.
	Alpha func(pixel []float64) uint8

	// Rows calls row once for each stored row from top up to bottom, with the channels of each pixel in turn. An
	// interlaced file may hold Page.Memory bytes meanwhile. row must not keep values.
	Rows func(ctx context.Context, top, bottom int, row func(y int, values []float64)) error
}

// ExactIntegers is the size from which the integers of [Samples] may be rounded.
const ExactIntegers = 1 << 53

// Black is the value of no intensity.
func (s *Samples) Black() float64 {
	if s.Signed {
		return -s.White - 1
	}
	return 0
}
