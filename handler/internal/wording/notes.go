package wording

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"viewimage/prep"
	"viewimage/prep/caveat"
)

// Describe tells the model how a picture differs from its file.
func Describe(m *prep.Image) Notes {
	var notes Notes
	source, changes := m.Source, m.Changes
	if m.SheetPages > 0 {
		return slices.Concat(describeSheet(m), SideEffects(m, "a "+pageWord(source)))
	}
	notes.add(true, "%s", describeScale(m))
	notes.add(changes.Enlarged, "enlarged, because some providers refuse very small images")
	notes.add(m.Shown != m.Size, "padded with white to %s, because some providers refuse very thin images",
		Dimensions(m.Size))
	notes = append(notes, describePage(m)...)
	notes.add(changes.Converted, "colours converted to sRGB")
	notes.add(changes.Turned, "turned upright, as its orientation tag asks")
	return slices.Concat(notes, SideEffects(m, "it"))
}

// describeScale gives the size, and the way from the picture's coordinates back to the source's.
func describeScale(m *prep.Image) string {
	from, corner, size := m.Region.Size(), m.Region.Min, Dimensions(m.Source.Size)
	what := size
	if from != m.Source.Size {
		what = fmt.Sprintf("region %s at (%d, %d) of %s", Dimensions(from), corner.X, corner.Y, size)
	}
	switch {
	case m.Rotated != 0:
		return fmt.Sprintf("%s, rotated %d° clockwise and shown at %s; a point (x, y) here is %s in the source",
			what, m.Rotated, Dimensions(m.Shown), rotatedBack(m))
	case from != m.Source.Size:
		return fmt.Sprintf("%s, shown at %s; %s, then add (%d, %d)",
			what, Dimensions(m.Shown), scaleBack(from, m.Shown), corner.X, corner.Y)
	case m.Shown == from:
		return size + ", not resized"
	case m.Source.Vector:
		return fmt.Sprintf("drawn from %s to %s; %s", size, Dimensions(m.Shown), scaleBack(from, m.Shown))
	}
	return fmt.Sprintf("resized from %s to %s; %s", size, Dimensions(m.Shown), scaleBack(from, m.Shown))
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

// Notes are lines for the model.
type Notes []string

func (n *Notes) add(applies bool, format string, args ...any) {
	if applies {
		*n = append(*n, fmt.Sprintf(format, args...))
	}
}

// SideEffects are the notes that any kind of picture can have. subject names the part of it that may be blank.
func SideEffects(m *prep.Image, subject string) (n Notes) {
	changes := m.Changes
	if changes.Background == "checker" {
		changes.Background = "a checkerboard"
	}
	n.add(changes.Background != "", "transparent areas are shown on %s", changes.Background)
	n.add(changes.Quality > 0, "compressed as JPEG at quality %d to fit the reply size limit", changes.Quality)
	n.add(changes.Shrunk, "given fewer pixels to fit the reply size limit")
	n = slices.Concat(n, describeLevels(m.Levels), describeBlank(m, subject))
	return append(n, warnings(m.Caveats.Without(caveat.NarrowRange).Without(caveat.OneColour))...)
}

func warnings(caveats caveat.Set) (n Notes) {
	for _, c := range caveats {
		n = append(n, Escaped(c.String()))
	}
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
