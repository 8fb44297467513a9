package fonts

import (
	"math"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"

	"viewimage/prep/internal/format/svg/geom"
)

// How Chromium makes up for a missing italic or bold face.
const (
	syntheticSlant  = 0.25
	syntheticWeight = 1.0 / 64 // of an em, on each side of a stem
)

type faceKey struct {
	source *source
	want   aspect
}

// face is a source as one Shaper uses it.
type face struct {
	font           *font.Face
	shaping        *harfbuzz.Font // works in the font's own units
	em             float64
	metrics        Metrics // for a size of 1
	thicken, slant bool
}

// faceOf returns nil for a font that is damaged or has no outlines.
func (s *Shaper) faceOf(from *source, want aspect) *face {
	want.weight = max(want.weight/100, 1) * 100 // each face has large caches, so there must be few
	key := faceKey{from, want}
	f, ok := s.faces[key]
	if !ok && !from.pictures {
		if loaded, err := from.load(); err == nil {
			f = newFace(loaded, from.aspect, want)
		}
		s.faces[key] = f
	}
	return f
}

func newFace(loaded *font.Font, have, want aspect) *face {
	f := &face{font: font.NewFace(loaded), em: float64(loaded.Upem()), slant: want.italic && !have.italic}
	if want.weight != have.weight {
		f.font.SetVariations([]font.Variation{{Tag: ot.MustNewTag("wght"), Value: float32(want.weight)}})
	}
	variable := len(f.font.Coords()) > 0
	f.thicken = want.weight >= leastBold && have.weight < leastBold && !variable
	f.shaping = harfbuzz.NewFont(f.font)

	extents, _ := f.font.FontHExtents()
	ems := func(units float32) float64 { return float64(units) / f.em }
	f.metrics = Metrics{
		Ascent: ems(extents.Ascender), Descent: math.Abs(ems(extents.Descender)), LineGap: ems(extents.LineGap),
		XHeight:            ems(f.font.LineMetric(font.XHeight)),
		UnderlineOffset:    -ems(f.font.LineMetric(font.UnderlinePosition)),
		UnderlineThickness: ems(f.font.LineMetric(font.UnderlineThickness)),
		StrikeOffset:       ems(f.font.LineMetric(font.StrikethroughPosition)),
		StrikeThickness:    ems(f.font.LineMetric(font.StrikethroughThickness)),
	}
	return f
}

func (f *face) has(r rune) bool {
	glyph, ok := f.font.NominalGlyph(r)
	return ok && glyph != 0
}

type outlineKey struct {
	face  *face
	glyph font.GID
	size  float64
}

func (s *Shaper) outline(f *face, glyph font.GID, size float64) geom.Path {
	key := outlineKey{f, glyph, size}
	if known, ok := s.outlines[key]; ok {
		return known
	}
	drawn, _ := f.font.GlyphDataOutline(glyph)
	if _, coloured := f.font.GlyphDataColor(glyph); coloured {
		s.findings.Miss("emoji")
	}
	path := pathOf(drawn)
	if glyph == 0 && len(path) == 0 {
		path = hollowBox(float64(f.font.HorizontalAdvance(0)), f.em)
	}
	if f.thicken {
		path = thickened(path, f.em*syntheticWeight)
	}
	toUser := geom.Scale(size/f.em, -size/f.em)
	if f.slant {
		toUser.C = syntheticSlant * size / f.em
	}
	scaled := make(geom.Path, 0, len(path))
	scaled.Add(path, toUser)
	if len(s.outlines) >= maxCached {
		clear(s.outlines)
	}
	s.outlines[key] = scaled
	return scaled
}

// hollowBox shows a missing character in a font whose own sign for one is blank, as Liberation Serif's is.
func hollowBox(advance, em float64) geom.Path {
	outer := geom.XYWH(0.1*advance, 0, 0.8*advance, 0.7*em)
	box := geom.RectPath(outer)
	// The mirror image runs the other way round, and so is a hole.
	box.Add(geom.RectPath(outer.Grow(-0.05*em)), geom.Translate(advance, 0).Mul(geom.Scale(-1, 1)))
	return box
}

func pathOf(outline font.GlyphOutline) geom.Path {
	var path geom.Path
	for _, segment := range outline.Segments {
		at := func(i int) geom.Point { return geom.Pt(float64(segment.Args[i].X), float64(segment.Args[i].Y)) }
		switch segment.Op {
		case ot.SegmentOpMoveTo:
			if len(path) > 0 {
				path.Close()
			}
			path.MoveTo(at(0))
		case ot.SegmentOpLineTo:
			path.LineTo(at(0))
		case ot.SegmentOpQuadTo:
			path.QuadTo(at(0), at(1))
		case ot.SegmentOpCubeTo:
			path.CubicTo(at(0), at(1), at(2))
		}
	}
	if len(path) > 0 {
		path.Close()
	}
	return path
}
