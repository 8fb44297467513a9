// Package caveat lists the ways in which a picture or a text may mislead, in the words that the model reads. To add a
// note, add a value here, and put it in the [Set] of the document, page or picture that it is true of.
package caveat

import (
	"fmt"
	"slices"
	"strings"
)

// Caveat is one warning.
type Caveat struct {
	Note    string
	Names   string // what it is about, with spaces between; they follow the note
	MayPass bool   // installing a program or a font may mend it, so the result is not cached
	Unread  bool   // it tells of words that were not read, so a search must give it even where nothing is found
	Undrawn bool   // it tells of a part that is not in the picture, so equal pixels do not prove equal looks
}

// Naming returns the caveat about these things.
func (c Caveat) Naming(names ...string) Caveat {
	c.Names = strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), " ")
	return c
}

// String is the whole note.
func (c Caveat) String() string {
	if c.Names == "" {
		return c.Note
	}
	return c.Note + ": " + strings.ReplaceAll(c.Names, " ", ", ")
}

// FirstOf lists at most so many items, and counts the rest.
func FirstOf[T any](items []T, most int, separator string) string {
	var parts []string
	for _, item := range items[:min(len(items), most)] {
		parts = append(parts, fmt.Sprint(item))
	}
	if len(items) > most {
		parts = append(parts, fmt.Sprintf("and %d more", len(items)-most))
	}
	return strings.Join(parts, separator)
}

// Damage that still leaves something to show.
var (
	PagesMissing = Caveat{
		Note: "the file is cut short or damaged, so later pages are missing", Unread: true, Undrawn: true,
	}
	RowsMissing = Caveat{
		Note: "the file is cut short, so its last rows are missing and shown grey", Undrawn: true,
	}
	Repaired    = Caveat{Note: "the file was repaired: it had been passed on as text, as by adb shell"}
	BadChecksum = Caveat{Note: "a checksum in the file is wrong, but that of the pixels holds"}
	Preview     = Caveat{Note: "this is only the small preview that the file holds", Undrawn: true}
)

// Colours and shapes.
var (
	HDR             = Caveat{Note: "it is HDR, so its highlights are compressed"}
	ProfileIgnored  = Caveat{Note: "its colour profile could not be used, so colours may be off"}
	GammaIgnored    = Caveat{Note: "its gamma tag was not applied, so a browser shows it lighter or darker"}
	BandsAsColours  = Caveat{Note: "its three bands are shown as red, green and blue"}
	Squashed        = Caveat{Note: "its pixels are not square, as in a fax, so it looks squashed"}
	IntegersRounded = Caveat{Note: "values past 2^53 are rounded, so their last digits may be wrong"}
	Floats          = Caveat{
		Note: "the samples are floating point: 0 is shown as black and 1 as white, and all beyond is clipped",
	}
)

// Why a picture looks blank. The values that it holds replace these words, where they are known.
var (
	NarrowRange = Caveat{Note: "its 16-bit or float values lie in a narrow range"}
	OneColour   = Caveat{Note: "it is all one colour, or nearly"}
)

// Drawings.
var (
	LeftOut       = Caveat{Note: "not drawn", MayPass: true, Undrawn: true} // it names elements and properties
	StylesIgnored = Caveat{
		Note: "parts may be wrong or missing: " +
			"the drawing uses CSS or SVG features that need Chrome, Chromium or Edge",
		MayPass: true, Undrawn: true,
	}
	BrowserFailed = Caveat{Note: "the browser crashed or could not start; try again", MayPass: true}
	FilterTooWide = Caveat{Note: "a filter reaches too far beyond this view for a browser to draw it"}
	FontReplaced  = Caveat{Note: "a font that it names is not installed, so another stands in"}
	GlyphsMissing = Caveat{
		Note: "no installed font has some of its characters, which are shown as boxes", Undrawn: true,
	}
	Unplayed = Caveat{
		Note: "its animations and scripts do not run, so parts may be hidden or differ", Unread: true, Undrawn: true,
	}
	FlowedText = Caveat{
		Note:   "its flowed text is left out, as in a browser; Inkscape's Convert to Text mends that",
		Unread: true, Undrawn: true,
	}
	LabelOverflows = Caveat{
		Note:    "a label that overflows its box is given whole; a browser with these fonts would cut it off",
		Undrawn: true,
	}
	LinksIgnored = Caveat{
		Note: "the drawing refers to other files or URLs, which were not loaded", Undrawn: true,
	}
	SizeGuessed = Caveat{Note: "the drawing states no size, so parts of it may be cut off", Undrawn: true}
)

// Documents.
var (
	Recognised = Caveat{Note: "text in pictures was recognised by OCR, which may misread or miss words"}
	EmptyPage  = Caveat{
		Note:    "a page came out blank: it is empty, or its content is damaged or needs a font that is not installed",
		MayPass: true,
	}
	FontsMissing = Caveat{
		Note:    "text may be missing: the file names a font that it does not hold, and that may not be installed",
		MayPass: true, Undrawn: true,
	}
	PictureBroken = Caveat{Note: "a picture on the page cannot be decoded, so its place is blank", Undrawn: true}
	MarksMissing  = Caveat{
		Note:    "some annotations, such as lines or stamps, are not shown: the file does not hold their appearance",
		Undrawn: true,
	}
	OfficeMissing = Caveat{
		Note: "only the document's embedded pictures are shown; for its pages, install LibreOffice " +
			"(apt install libreoffice, or brew install --cask libreoffice)",
		MayPass: true,
	}
	OfficeUnchecked = Caveat{
		Note: "only the document's embedded pictures are shown, because a part is malformed, repeated or too large " +
			"to check for links to other files",
	}
	PartUnread = Caveat{
		Note: "a part of the file is damaged or missing, so some text may not have been read", Unread: true,
	}
	EmbeddedUnread = Caveat{
		Note: "it holds embedded objects or documents, whose text was not read or searched", Unread: true,
	}
	NamesGuessed = Caveat{
		Note: "the zip does not say how its names are encoded, so some may be garbled", Unread: true,
	}
	NumbersAsDigits = Caveat{Note: "some list numbers are given in digits, and the document writes them another way"}
	PartsForPages   = Caveat{
		Note:    "these pages are parts of about a page's length; for the printed pages, install LibreOffice",
		MayPass: true,
	}
	NotLaidOut = Caveat{
		Note: "these pages are parts of about a page's length; inspect_image gives the printed pages, or says why not",
	}
	ConditionsIgnored = Caveat{
		Note:   "conditional formats that strike cells or change how numbers read are not applied to this text",
		Unread: true,
	}
	RowsLeftBlank = Caveat{
		Note: "rows after about the 1,000th may be drawn blank; read_document has them all", Undrawn: true,
	}
	SheetLeftOut = Caveat{
		Note:    "another sheet is too large to draw, so charts and formulas that use it may be empty or wrong here",
		Undrawn: true,
	}
	LinksRemoved = Caveat{
		Note: "links to other files, or parts that could hold them, were removed, " +
			"so some content may be missing or out of date",
		Undrawn: true,
	}
)

// Web pages.
var (
	MermaidMissing = Caveat{
		Note:    "diagrams are shown as code; to draw them, run `npm install mermaid` in the project, or with -g",
		MayPass: true,
	}
	NoViewportTag = Caveat{Note: "it has no viewport meta tag, so a phone would lay it out wider and shrink it"}
	PageRestless  = Caveat{Note: "the page was still changing when it was drawn", Unread: true}
	PageWaiting   = Caveat{Note: "a script still waits for a timer or a worker, so the page may change", Unread: true}
	PageStopped   = Caveat{Note: "the page was stopped before it had finished loading or running", Unread: true}
	PageOverfull  = Caveat{Note: "the page asked for over 2,000 files or 512 MiB, and got no more", Unread: true}
)

// Video.
var (
	StreamDamaged = Caveat{Note: "the stream is damaged, so frames may be wrong from about"} // it names times
	FramesMissing = Caveat{
		Note: "the file is damaged, so some frames are missing and others may be wrong", Unread: true, Undrawn: true,
	}
	Uncropped    = Caveat{Note: "its edges are shown, though it asks for them to be cropped; that needs a newer ffmpeg"}
	OtherStreams = Caveat{
		Note:   "only its first video stream is shown; `ffmpeg -i FILE -map 0:V:1 -c copy second.mkv` saves the second",
		Unread: true, Undrawn: true,
	}
	AlphaIgnored = Caveat{
		Note: "its transparency is not shown: that needs an ffmpeg with libvpx", MayPass: true, Undrawn: true,
	}
	ChangingFramesOnly = Caveat{
		Note: "only frames where the picture changes were searched, so a small or brief text may be missed",
	}
	KeyFramesOnly = Caveat{
		Note: "the span is long, so this shows only key frames and may miss brief events; " +
			"give inspect_image a shorter span with time and until",
	}
)
