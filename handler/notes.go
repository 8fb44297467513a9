package handler

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"viewimage/prep"
)

// describe tells the model how a picture differs from its file.
func describe(m *prep.Image) []string {
	var notes notes
	source, changes := m.Source, m.Changes
	if m.SheetPages > 0 {
		return slices.Concat(describeSheet(m), sideEffects(m, "a "+pageWord(source)))
	}
	notes.add(true, "%s", describeScale(m))
	notes.add(changes.Enlarged, "enlarged, because some providers refuse very small images")
	notes.add(m.Shown != m.Size, "padded with white to %s, because some providers refuse very thin images",
		dimensions(m.Size))
	notes = append(notes, describePage(m)...)
	notes.add(changes.Converted, "colours converted to sRGB")
	notes.add(changes.Turned, "turned upright, as its orientation tag asks")
	return slices.Concat(notes, sideEffects(m, "it"))
}

// describeScale gives the size, and the way from the picture's coordinates back to the source's.
func describeScale(m *prep.Image) string {
	from, corner, size := m.Region.Size(), m.Region.Min, dimensions(m.Source.Size)
	what := size
	if from != m.Source.Size {
		what = fmt.Sprintf("region %s at (%d, %d) of %s", dimensions(from), corner.X, corner.Y, size)
	}
	switch {
	case m.Rotated != 0:
		return fmt.Sprintf("%s, rotated %d° clockwise and shown at %s; a point (x, y) here is %s in the source",
			what, m.Rotated, dimensions(m.Shown), rotatedBack(m))
	case from != m.Source.Size:
		return fmt.Sprintf("%s, shown at %s; %s, then add (%d, %d)",
			what, dimensions(m.Shown), scaleBack(from, m.Shown), corner.X, corner.Y)
	case m.Shown == from:
		return size + ", not resized"
	case m.Source.Vector:
		return fmt.Sprintf("drawn from %s to %s; %s", size, dimensions(m.Shown), scaleBack(from, m.Shown))
	}
	return fmt.Sprintf("resized from %s to %s; %s", size, dimensions(m.Shown), scaleBack(from, m.Shown))
}

// rotatedBack is the source's point, in terms of the x and y of a rotated picture.
func rotatedBack(m *prep.Image) string {
	term := func(start int, sign string, length, shown int, name string) string {
		return fmt.Sprintf("%d %s %s*%s", start, sign, number(factor(length, shown)), name)
	}
	r, shown := m.Region, m.Shown
	x, y := term(r.Max.X, "-", r.Dx(), shown.X, "x"), term(r.Max.Y, "-", r.Dy(), shown.Y, "y")
	switch m.Rotated {
	case 90:
		x, y = term(r.Min.X, "+", r.Dx(), shown.Y, "y"), term(r.Max.Y, "-", r.Dy(), shown.X, "x")
	case 270:
		x, y = term(r.Max.X, "-", r.Dx(), shown.Y, "y"), term(r.Min.Y, "+", r.Dy(), shown.X, "x")
	}
	return "(" + x + ", " + y + ")"
}

type notes []string

func (n *notes) add(applies bool, format string, args ...any) {
	if !applies {
		return
	}
	if note := fmt.Sprintf(format, args...); !slices.Contains(*n, note) { // a call may start again
		*n = append(*n, note)
	}
}

// sideEffects are the notes that any kind of picture can have. subject names the part of it that may be blank.
func sideEffects(m *prep.Image, subject string) (n notes) {
	changes := m.Changes
	if changes.Background == "checker" {
		changes.Background = "a checkerboard"
	}
	n.add(changes.Background != "", "transparent areas are shown on %s", changes.Background)
	n.add(changes.Quality > 0, "compressed as JPEG at quality %d to fit the reply size limit", changes.Quality)
	n.add(changes.Shrunk, "given fewer pixels to fit the reply size limit")
	n = slices.Concat(n, describeLevels(m.Levels), describeBlank(m, subject))
	return append(n, warnings(m.Caveats)...)
}

func warnings(c prep.Caveats) (n notes) {
	browser := "Chrome, Chromium or Edge installed"
	if c.BrowserFailed {
		browser = "a browser, and the browser crashed or could not start; try again"
	}
	n.add(c.LeftOut != "", "not drawn: %s", strings.ReplaceAll(c.LeftOut, " ", ", "))
	n.add(c.LeftOut != "" && c.BrowserFailed, "that needs %s", browser)
	n.add(c.FontReplaced, "a font that it names is not installed, so another stands in")
	n.add(c.GlyphsMissing, "no installed font has some of its characters, which are shown as boxes")
	n.add(c.StylesIgnored, "parts may be wrong or missing: the drawing uses CSS or SVG features that need %s", browser)
	n.add(c.Unplayed, "the drawing is animated, and this is its start, where parts may be hidden")
	n.add(c.EmptyPage, "a page came out blank: it is empty, or its content is damaged "+
		"or needs a font that is not installed")
	n.add(c.MarksMissing, "some annotations, such as lines or stamps, are not shown: "+
		"the file does not hold their appearance")
	n.add(c.PagesMissing, "the file is cut short or damaged, so later pages are missing")
	n.add(c.Squashed, "its pixels are not square, as in a fax, so it looks squashed")
	n.add(c.GammaIgnored, "its gamma tag was not applied, so a browser shows it lighter or darker")
	n.add(c.FontsMissing, "text may be missing: the file names a font that it does not hold, "+
		"and that may not be installed")
	n.add(c.LinksIgnored, "the drawing refers to other files or URLs, which were not loaded")
	n.add(c.OfficeMissing, "only the document's embedded pictures are shown; for its pages, install LibreOffice "+
		"(apt install libreoffice, or brew install --cask libreoffice)")
	n.add(c.OfficeUnchecked, "only the document's embedded pictures are shown, because a part is malformed, "+
		"repeated or too large to check for links to other files")
	n.add(c.LinksRemoved, "links to other files, or parts that could hold them, were removed, "+
		"so some content may be missing or out of date")
	n.add(c.SizeGuessed, "the drawing states no size, so parts of it may be cut off")
	n.add(c.Preview, "this is only the small preview that the file holds")
	n.add(c.Floats, "the samples are floating point: 0 is shown as black and 1 as white, "+
		"and all beyond is clipped")
	n.add(c.Repaired, "the file was repaired: it had been passed on as text, as by adb shell")
	n.add(c.BadChecksum, "a checksum in the file is wrong, but that of the pixels holds")
	n.add(c.RowsMissing, "the file is cut short, so its last rows are missing and shown grey")
	n.add(c.BandsAsColours, "its three bands are shown as red, green and blue")
	n.add(c.KeyFramesOnly, "the span is long, so this shows only key frames and may miss brief events; "+
		"give inspect_image a shorter span with time and until")
	n.add(c.HDR, "it is HDR, so its highlights are compressed")
	n.add(c.ProfileIgnored, "its colour profile could not be used, so colours may be off")
	return n
}

// scaleBack gives one factor where it is good to a pixel, and else one for
// each axis.
func scaleBack(source, sent image.Point) string {
	x, y := factor(source.X, sent.X), factor(source.Y, sent.Y)
	switch {
	case mapsBack(x, source.Y, sent.Y):
		return "multiply coordinates by " + number(x)
	case mapsBack(y, source.X, sent.X):
		return "multiply coordinates by " + number(y)
	}
	return "multiply x by " + number(x) + " and y by " + number(y)
}

// factor is source/sent, to three decimals or as many as mapsBack needs.
func factor(source, sent int) float64 {
	for unit := 1000.0; ; unit *= 10 {
		if f := math.Round(float64(source)/float64(sent)*unit) / unit; mapsBack(f, source, sent) {
			return f
		}
	}
}

func mapsBack(factor float64, source, sent int) bool {
	return math.Abs(factor*float64(sent)-float64(source)) < min(1, 0.01*float64(source))
}

func number(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }
