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
}

// Rule is a level or upright line that is drawn on the page, or one edge of a shaded area.
type Rule Rect
