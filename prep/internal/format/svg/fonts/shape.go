package fonts

import (
	"slices"
	"unicode"
	"unicode/utf8"

	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"

	"viewimage/prep/internal/format/svg/geom"
)

// item is a stretch of a line with one face, script and direction.
type item struct {
	Run
	face   *face
	script language.Script
}

func (s *Shaper) shapeLine(text string, r Request) []Cluster {
	fonts := s.stackFor(r)
	if fonts.absent != "" && text != "" {
		s.findings.Substitute(fonts.absent)
	}
	clusters := make([]Cluster, 0, utf8.RuneCountInString(text))
	for _, run := range Runs(text, r.RightToLeft) {
		for _, it := range fonts.itemise(text, run) {
			clusters = s.appendItem(clusters, text, it, r)
		}
	}
	return clusters
}

// itemise splits a run where its face or script changes, and orders the parts from left to right.
func (k *stack) itemise(text string, run Run) []item {
	var items []item
	current := item{Run: run, face: k.first(), script: language.Common}
	for i, r := range text[run.Start:run.End] {
		f, script := current.face, language.LookupScript(r)
		if !isInvisible(r) && (!isMark(r) || !f.has(r)) {
			f = k.faceFor(r)
		}
		if !script.Strong() {
			script = current.script
		}
		if i > 0 && (f != current.face || script != current.script && current.script.Strong()) {
			current.End = run.Start + i
			items = append(items, current)
			current.Start = current.End
		}
		current.face, current.script = f, script
	}
	current.End = run.End
	items = append(items, current)
	if run.RightToLeft() {
		slices.Reverse(items)
	}
	return items
}

func isMark(r rune) bool { return r > unicode.MaxLatin1 && unicode.IsMark(r) }

// isInvisible reports whether a character needs no glyph of its own.
func isInvisible(r rune) bool {
	if r <= unicode.MaxASCII {
		return unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Variation_Selector) ||
		unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}

// drawnAs replaces the characters that fonts have no glyph for.
func drawnAs(r rune) rune {
	const zeroWidthSpace = '\u200b'
	switch {
	case r == '\t', r == '\n', r == '\r', r == '\u2028', r == '\u2029':
		return ' '
	case unicode.IsControl(r):
		return zeroWidthSpace
	}
	return r
}

func (s *Shaper) appendItem(clusters []Cluster, text string, it item, r Request) []Cluster {
	b := s.buffer
	b.Clear()
	for i, letter := range text[it.Start:it.End] {
		b.AddRune(drawnAs(letter), it.Start+i)
	}
	b.Props = harfbuzz.SegmentProperties{Script: it.script, Direction: harfbuzz.LeftToRight}
	if it.RightToLeft() {
		b.Props.Direction = harfbuzz.RightToLeft
	}
	// Spacing would tear joined letters apart: CSS Text 3, section 7.2.1.
	if it.script == language.Arabic || it.script == language.Syriac {
		r.LetterSpacing = 0
	}
	b.Shape(it.face.shaping, features(r))

	first := len(clusters)
	for from, to := 0, 0; from < len(b.Info); from = to {
		for to < len(b.Info) && b.Info[to].Cluster == b.Info[from].Cluster {
			to++
		}
		c := s.cluster(it.face, b.Info[from:to], b.Pos[from:to], r.Size)
		letter, _ := utf8.DecodeRuneInString(text[c.Start:])
		if !isInvisible(letter) {
			c.Advance += r.LetterSpacing
		}
		if letter == ' ' || letter == '\u00a0' {
			c.Advance += r.WordSpacing
		}
		if slices.ContainsFunc(b.Info[from:to], func(g harfbuzz.GlyphInfo) bool { return g.Glyph == 0 }) {
			s.reportMissing(letter)
		}
		clusters = append(clusters, c)
	}
	setEnds(clusters[first:], it.Run)
	return clusters
}

func features(r Request) []harfbuzz.Feature {
	var off []harfbuzz.Feature
	turnOff := func(tag string) {
		off = append(off, harfbuzz.Feature{Tag: ot.MustNewTag(tag), End: harfbuzz.FeatureGlobalEnd})
	}
	if r.NoKerning {
		turnOff("kern")
	}
	if r.LetterSpacing != 0 {
		turnOff("liga")
		turnOff("clig")
	}
	return off
}

func (s *Shaper) cluster(f *face, glyphs []harfbuzz.GlyphInfo, places []harfbuzz.GlyphPosition, size float64) Cluster {
	c, scale := Cluster{Start: glyphs[0].Cluster}, size/f.em
	for i, place := range places {
		outline := s.outline(f, glyphs[i].Glyph, size)
		if len(glyphs) == 1 && place.XOffset == 0 && place.YOffset == 0 {
			c.Outline = outline
		} else {
			x, y := float64(place.XOffset)*scale, float64(place.YOffset)*scale
			c.Outline.Add(outline, geom.Translate(c.Advance+x, -y))
		}
		c.Advance += float64(place.XAdvance) * scale
	}
	return c
}

// setEnds makes each cluster of a run end where the one that is read next starts.
func setEnds(clusters []Cluster, run Run) {
	end := run.End
	for i := range clusters {
		c := &clusters[len(clusters)-1-i]
		if run.RightToLeft() {
			c = &clusters[i]
		}
		c.End, end = end, c.Start
	}
}
