package raster

import (
	"reflect"
	"slices"
	"strings"
)

// Caveats are the ways in which a picture may mislead.
type Caveats struct {
	LabelsMissing  bool // no longer set: labels are drawn, and LeftOut names any HTML that is not
	StylesIgnored  bool // a drawing may need a browser, and another program drew it
	BrowserFailed  bool // a browser is installed but broke down, which is the cause of StylesIgnored or LeftOut
	Unplayed       bool // a drawing is animated
	EmptyPage      bool // nothing could be drawn on it
	MarksMissing   bool // some of a page's annotations could not be drawn
	PagesMissing   bool // the file ends before its later pages
	Squashed       bool // its pixels are not meant to be square
	GammaIgnored   bool
	FontsMissing   bool // so some text may have been left out
	LinksIgnored   bool // it refers to other files
	SizeGuessed    bool // a drawing states no size
	Preview        bool // only a thumbnail could be found
	Floats         bool // values outside 0 to 1 were clipped
	Blank          bool // it looks blank, because its deep samples span too little to see
	HDR            bool // highlights were compressed
	ProfileIgnored bool
	KeyFramesOnly  bool // a video's sheet was chosen without a look at every frame

	Flat           bool // an 8-bit picture, or the part shown, looks blank
	Repaired       bool // damage from a transfer as text was undone, and checksums prove the result
	BadChecksum    bool // a checksum is wrong, but that of the pixels holds
	RowsMissing    bool // the file ends just before its last rows, which are shown grey
	BandsAsColours bool // three bands of data are shown as red, green and blue

	OfficeMissing   bool // only a document's pictures are shown, because LibreOffice is not installed
	OfficeUnchecked bool // the same, because the document could not be proved free of links
	LinksRemoved    bool // a document was drawn without what it takes from other files

	LeftOut       string // the elements and properties of a drawing that are not drawn, with spaces between them
	FontReplaced  bool   // another font stands in for one that a drawing names
	GlyphsMissing bool   // no installed font has some of a drawing's characters
}

// JoinCaveats gives those of a picture that is made from two.
func JoinCaveats(a, b Caveats) Caveats {
	joined, other := reflect.ValueOf(&a).Elem(), reflect.ValueOf(b)
	for i := range joined.NumField() {
		if flag := joined.Field(i); flag.Kind() == reflect.Bool {
			flag.SetBool(flag.Bool() || other.Field(i).Bool())
		}
	}
	names := strings.Fields(a.LeftOut + " " + b.LeftOut)
	slices.Sort(names)
	a.LeftOut = strings.Join(slices.Compact(names), " ")
	return a
}
