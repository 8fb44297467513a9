package prep

import (
	"image"
	"image/color"
	"time"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/render"
	"viewimage/prep/internal/render/levels"
)

// Image is a prepared picture and the facts about it. It may be shared through the cache, so it must not be changed.
type Image struct {
	Data    []byte
	MIME    string
	Size    image.Point
	Shown   image.Point // the top left part of Size that is not padding
	Source  Source
	Region  image.Rectangle // the upright source pixels that it shows
	Changes Changes
	Caveats caveat.Set
	Levels  *Levels // nil if there is nothing to say of the values

	Tiles      int // that it takes to show the page, or the region asked for, at full size
	SheetPages int // on a contact sheet, from Source.Page on
	Samples    []Sample

	Pages   []Page // all that are in the picture
	Span    *Span  // that a sheet's frames were picked from, if they do not simply follow each other
	Rotated int    // degrees clockwise, as the Inspection asked
}

// Page is one of the pages in a picture.
type Page struct {
	Number  int            // from 1
	Label   string         // if the document names its pages
	Time    *time.Duration // when it comes on screen, if it is a frame
	Failure error          // why its cell on a sheet shows no picture
}

// Span is a stretch of a video or an animation.
type Span struct {
	From, Until time.Duration
}

// Levels says how values became colours, and what values lie in a picture that looks blank.
type Levels = levels.Report

// Source describes the file that a picture came from.
type Source struct {
	Format      string
	Size        image.Point // upright
	Page, Pages int         // Page is the one shown, from 1
	Bytes       int64
	MemberPages int           // of the file that the page stands for, in a container
	Animated    bool          // the pages are frames
	Vector      bool          // it has no size on a screen, and was drawn at the picture's
	Text        bool          // it has text that can be read and searched
	Duration    time.Duration // of a video or an animation
}

// Changes are what was done to a picture, besides scaling.
type Changes = render.Changes

// Sample is the colour of an upright source pixel, in sRGB, before any background.
type Sample struct {
	At     image.Point
	Colour color.NRGBA
	Values []float64 // its raw samples
}

func newImage(e *render.Encoded, source Source, region image.Rectangle) *Image {
	return &Image{
		Data: e.Data, MIME: e.MIME, Size: e.Size, Shown: e.Shown,
		Source: source, Region: region, Changes: e.Changes, Caveats: e.Caveats, Levels: e.Levels,
	}
}

// newSource describes the page with this number, counted from 1.
func newSource(doc *document.Document, page *document.Page, number int) Source {
	source := Source{
		Format: doc.Format, Size: page.Upright(), Page: number, Pages: doc.Pages,
		Animated: doc.Animated, Vector: page.Enlarges(), Text: doc.Text != nil,
		Bytes: doc.Bytes, MemberPages: page.MemberPages,
	}
	if doc.Timeline != nil {
		source.Duration = doc.Timeline.Duration
	}
	return source
}
