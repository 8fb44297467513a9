package wording

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"viewimage/handler/internal/open"
	"viewimage/prep"
	"viewimage/prep/caveat"
	"viewimage/schema"
)

// Value is a raw sample. In JSON, which has no such numbers, NaN and the infinities are "NaN", "Infinity" and
// "-Infinity".
type Value float64

// String is the shortest text that reads back as v.
func (v Value) String() string {
	f := float64(v)
	switch size := math.Abs(f); {
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	case size != 0 && size < 1e-6 || size >= 1e21:
		return strconv.FormatFloat(f, 'e', -1, 64)
	}
	return number(f)
}

// MarshalJSON implements json.Marshaler.
func (v Value) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
		return []byte(strconv.Quote(v.String())), nil
	}
	return []byte(v.String()), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (v *Value) UnmarshalJSON(text []byte) error {
	f, err := strconv.ParseFloat(strings.Trim(string(text), `"`), 64)
	*v = Value(f)
	return err
}

// Values are samples as a result gives them.
func Values(samples []float64) (values []Value) {
	for _, sample := range samples {
		values = append(values, Value(sample))
	}
	return values
}

// spellValues gives one number as it is, and several as a list.
func spellValues(samples []float64) string {
	var words []string
	for _, v := range Values(samples) {
		words = append(words, v.String())
	}
	if len(words) == 1 {
		return words[0]
	}
	return "[" + strings.Join(words, ", ") + "]"
}

// describeLevels says how values became colours.
func describeLevels(report *prep.Levels) (n Notes) {
	if report == nil {
		return nil
	}
	if s := report.Stretch; s != nil {
		low, high := "black", "white"
		if s.Inverted {
			low, high = high, low
		}
		note := fmt.Sprintf("values stretched: %v is shown as %s and %v as %s", Value(s.Min), low, Value(s.Max), high)
		if s.Least != s.Min || s.Greatest != s.Max {
			note += fmt.Sprintf("; the data runs from %v to %v", Value(s.Least), Value(s.Greatest))
		}
		n = append(n, note)
	}
	n.add(report.PerPage, "values stretched where needed, and each page has its own range, "+
		"so brightness does not compare; `levels` as MIN..MAX gives all the same")
	if report.Labels != nil {
		n = append(n, legend(report))
	}
	n.add(report.NonFinite > 0, "magenta (#ff00ff) marks NaN or infinity; pixels that hold one: %d", report.NonFinite)
	return n
}

const maxLegend = 24

// legend lists the commonest labels, in the order of their values.
func legend(report *prep.Levels) string {
	labels, total := report.Labels, report.NonFinite
	listed := make([]int, len(labels))
	for i, label := range labels {
		listed[i] = i
		total += label.Pixels
	}
	slices.SortStableFunc(listed, func(a, b int) int { return cmp.Compare(labels[b].Pixels, labels[a].Pixels) })
	listed = listed[:min(len(listed), maxLegend)]
	slices.Sort(listed)
	var entries Notes
	for _, i := range listed {
		label := labels[i]
		entries.add(true, "%s #%x %s", spellValues(label.Value), label.Colour, share(label.Pixels, total))
	}
	entries.add(len(labels) > maxLegend, "and %d rarer ones, which `points` can read", len(labels)-maxLegend)
	return "each value has its own colour (value, colour, share): " + strings.Join(entries, "; ")
}

func share(part, whole int64) string {
	percent := 100 * float64(part) / float64(whole)
	if percent < 0.1 {
		return "<0.1%"
	}
	return fmt.Sprintf("%.1f%%", percent)
}

// describeBlank says that a picture looks blank, and what it holds. subject names the part that does.
func describeBlank(m *prep.Image, subject string) (n Notes) {
	cause := caveat.OneColour.Note
	if m.Caveats.Has(caveat.NarrowRange) {
		cause = caveat.NarrowRange.Note
	}
	if m.Levels != nil && m.Levels.Blank != nil {
		if values := m.Levels.Blank; values.IsIndex {
			cause = "it is all one colour, of palette index " + spellValues(values.Only)
		} else if values.Only != nil {
			cause = "it is all one colour, of value " + spellValues(values.Only)
		} else {
			cause = fmt.Sprintf("its values run from %v to %v", Value(values.Least), Value(values.Greatest))
		}
	}
	n.add(m.Caveats.Has(caveat.OneColour) || m.Caveats.Has(caveat.NarrowRange), "%s looks blank: %s", subject, cause)
	return n
}

// levelsCall gives the call that shows what a picture that looks blank holds, if it holds anything.
func (v Voice) levelsCall(f *open.File, m *prep.Image, did schema.InspectArguments) (n Notes) {
	if m.Levels == nil || m.Levels.Blank == nil || m.Levels.Blank.Least == m.Levels.Blank.Greatest {
		return nil
	}
	values, next := m.Levels.Blank, did
	next.Path = f.Path
	switch {
	case values.LikeLabels:
		next.Levels = "labels"
	case m.Region.Size() == m.Source.Size && did.Levels != "auto":
		next.Levels = "auto"
	default: // auto goes by the whole page
		next.Levels = fmt.Sprintf("%v..%v", Value(values.Least), Value(values.Greatest))
	}
	n.add(next.Levels != did.Levels, "to see its values: %s", v.inspectCall(f, next))
	return n
}

// Points spells the colours and values of samples, a line for each.
func Points(samples []prep.Sample) string {
	var lines Notes
	for _, s := range samples {
		lines.add(true, "(%d, %d): %s, alpha %d, value %s",
			s.At.X, s.At.Y, Colour(s.Colour), s.Colour.A, spellValues(s.Values))
	}
	return strings.Join(lines, "\n")
}

// Colour spells a colour without its alpha.
func Colour(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
