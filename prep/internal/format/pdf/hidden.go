package pdf

import (
	"image/color"
	"iter"
	"slices"
	"unicode"
)

// tooSmall is the size in points up to which nobody reads a text.
const tooSmall = 1.05

// stretch is the glyphs that one object draws between two spaces. They are seen or hidden together.
type stretch struct {
	glyphs    []glyph
	ink       box
	inkless   bool // its render mode or its alpha paints nothing
	atPicture bool // it is inkless on an image, or lies under one, as the layer of a scan does
}

func (s stretch) hide() {
	for i := range s.glyphs {
		s.glyphs[i].hidden = true
	}
}

// markHidden finds the glyphs that a person cannot see. Colours and places only raise a doubt, which a drawing settles.
// It may switch objects of the page off, so the page must not be drawn afterwards.
func (p *page) markHidden(glyphs []glyph, objects pageObjects, covers []shape) error {
	var doubted []stretch
	var setting textSetting
	shapes := slices.Concat(objects.shapes, covers)
	total, atPictures := 0, 0
	for s := range stretches(glyphs) {
		first := &s.glyphs[0]
		if first.object != setting.address {
			setting = p.settingOf(first.object, objects.texts[first.object])
		}
		total++
		switch {
		case s.ink.empty(): // its font is missing or blank, so nothing can be said of it
		case !s.ink.meets(p.box()), max(first.fontSize, min(s.ink.width(), s.ink.height())) <= tooSmall:
			s.hide()
		case setting.doubts(&s, shapes):
			if doubted = append(doubted, s); s.atPicture {
				atPictures++
			}
		}
	}
	if 2*atPictures > total { // a scan with its layer
		doubted = slices.DeleteFunc(doubted, func(s stretch) bool { return s.atPicture })
	}
	if len(doubted) == 0 {
		return nil
	}
	return p.settle(doubted, glyphs, objects)
}

func stretches(glyphs []glyph) iter.Seq[stretch] {
	isSpace := func(g *glyph) bool { return g.kind == addedGlyph || unicode.IsSpace(g.code) }
	return func(yield func(stretch) bool) {
		for start := 0; start < len(glyphs); {
			var ink box
			end := start
			for ; end < len(glyphs) && glyphs[end].object == glyphs[start].object && !isSpace(&glyphs[end]); end++ {
				ink = ink.union(glyphs[end].box)
			}
			if end > start && !yield(stretch{glyphs: glyphs[start:end], ink: ink}) {
				return
			}
			start = max(end, start+1)
		}
	}
}

// textSetting is how a text object is drawn.
type textSetting struct {
	textObject
	address uint32
	colour  color.NRGBA
	inkless bool
}

func (p *page) settingOf(address uint32, o textObject) textSetting {
	const invisible, clipOnly = 3, 7
	mode, colour := p.exports.call("FPDFTextObj_GetTextRenderMode", address), p.exports.fillColour(address)
	return textSetting{o, address, colour, mode == invisible || mode == clipOnly || colour.A < 16}
}

// doubts reports whether a stretch may be unseen, and notes in it why.
func (t textSetting) doubts(s *stretch, shapes []shape) bool {
	centre := s.ink.centre()
	ground, covered := color.NRGBA{255, 255, 255, 255}, false
	s.inkless = t.inkless
	for i := range shapes {
		switch other := &shapes[i]; {
		case !other.filled || !other.box.holds(centre):
		case other.kind == imageKind && (t.inkless || i >= t.above):
			s.atPicture = true
		case i >= t.above:
			covered = true
		case other.kind == pathKind && other.colour.A > 0:
			ground = other.colour
		}
	}
	return t.inkless || t.inLayer || covered || s.atPicture || alike(t.colour, ground) || !t.clip.holds(centre)
}

func alike(a, b color.NRGBA) bool {
	const near = 24
	return max(distance(a.R, b.R), distance(a.G, b.G), distance(a.B, b.B)) < near
}

func distance(a, b uint8) uint8 { return max(a, b) - min(a, b) }
