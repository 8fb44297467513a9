package layout

import "viewimage/prep/internal/block"

// Point is a place on the page. Y grows downwards, and the unit is about a point.
type Point struct{ X, Y float32 }

// Rect is an upright rectangle on the page.
type Rect struct{ Left, Top, Right, Bottom float32 }

// Word is a word and where it stands. Its text has no space after it: [Blocks] adds that.
type Word struct {
	block.Word
	Bounds Rect    // from the start of its first letter to the end of its last, and about as high as its font
	Origin Point   // any point of its baseline
	Size   float32 // of its font; 0 for what is not letters, such as a field or a picture, which has only Bounds
	Turns  uint8   // clockwise quarter turns from upright: 1 runs down the page, and 3 runs up
	Bold   bool
	// Detached says that the file places it afresh, with no space before it, although its prose has spaces.
	Detached bool
	// IsStamp says that it is printed across the text, as a watermark is, and is no part of any line.
	IsStamp bool
	// Slant is how far its line is from level or upright, in degrees, if it follows the word before it in that line.
	Slant int
	// IsChoice says that it is a form's box or button, so that an empty ring is not taken for a bullet.
	IsChoice bool
	// Cell is nil unless the file marks it as part of a table.
	Cell *Cell

	trail float32 // how far hidden words go on after it in its line
	next  *Word   // in a slanted line, which takes part in the layout by its first word
}

// Rule is a level or upright line that is drawn on the page.
type Rule Rect

func (r Rect) width() float32  { return r.Right - r.Left }
func (r Rect) height() float32 { return r.Bottom - r.Top }
func (r Rect) centre() Point   { return Point{(r.Left + r.Right) / 2, (r.Top + r.Bottom) / 2} }

func (r Rect) holds(p Point) bool {
	return r.Left <= p.X && p.X <= r.Right && r.Top <= p.Y && p.Y <= r.Bottom
}

func (r Rect) overlapsAcross(o Rect) bool { return r.Left < o.Right && o.Left < r.Right }

// linesUpWith reports whether two rectangles share their left edge, their right edge or their middle.
func (r Rect) linesUpWith(o Rect, slack float32) bool {
	return min(abs(r.Left-o.Left), abs(r.Right-o.Right), abs(r.centre().X-o.centre().X)) < slack
}

func (r Rect) union(o Rect) Rect {
	return Rect{min(r.Left, o.Left), min(r.Top, o.Top), max(r.Right, o.Right), max(r.Bottom, o.Bottom)}
}

// turnedBack is where a rectangle lies once the page is turned so that text with those turns is upright.
func (r Rect) turnedBack(turns uint8) Rect {
	finite := func(v float32) float32 {
		const far = 1e6
		if -far < v && v < far {
			return v
		}
		return far
	}
	r = Rect{finite(r.Left), finite(r.Top), finite(r.Right), finite(r.Bottom)}
	for range turns % 4 {
		r = Rect{r.Top, -r.Right, r.Bottom, -r.Left}
	}
	return r
}

func abs(v float32) float32 { return max(v, -v) }

// token is a word on a page that is turned so that the word is upright. Its height comes from its size, since fonts
// claim all sorts of heights. A ruled table takes part in the layout as one token at its top.
type token struct {
	Rect
	word           *Word
	order          int // in the file
	baseline, size float32
	table          *table
	beside, below  []*Word // the asides that follow it at once, and after its block
}

// ascent is the part of a font's size that lies above the baseline.
const ascent = 0.8

func newToken(w *Word, turns uint8) token {
	t := token{Rect: w.Bounds.turnedBack(turns), word: w, size: w.Size}
	t.Right = max(t.Left, t.Right)
	if t.size > 0 && t.size < 1e4 {
		t.baseline = Rect{w.Origin.X, w.Origin.Y, w.Origin.X, w.Origin.Y}.turnedBack(turns).Top
	} else {
		const usualSize = 10
		t.size = min(max(t.height(), 1), usualSize)
		t.baseline = min(t.centre().Y, t.Top+t.size) + (ascent-0.5)*t.size
	}
	t.Top, t.Bottom = t.baseline-ascent*t.size, t.baseline+(1-ascent)*t.size
	return t
}
