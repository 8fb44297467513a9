package pdf

import (
	"image/color"
	"iter"
	"slices"
	"unicode"

	"viewimage/prep/internal/block"
)

// tooSmall is the size in points up to which nobody reads a text.
const tooSmall = 1.05

// stretch is the glyphs that one object draws between two spaces, or between the edges of a shape. They are seen or
// hidden together.
type stretch struct {
	glyphs    []glyph
	ink       box
	inkless   bool // its render mode or its alpha paints nothing
	atPicture bool // it is inkless on an image, or lies under one, as the layer of a scan does
	atBar     bool // the topmost shape at its place is a path, such as one that blacks out part of a scan
	atStroke  bool // a thick line, an annotation or a curved shape reaches it, and may cover any of its letters
}

func (s stretch) hide() {
	for i := range s.glyphs {
		s.glyphs[i].hidden = true
	}
}

// markHidden finds the glyphs that a person cannot see. Colours and places only raise a doubt, which a drawing settles.
// It may switch objects of the page off, so the page must not be drawn afterwards.
func (p *page) markHidden(glyphs []glyph, objects pageObjects, covers []shape) (isUnsure bool, _ error) {
	var doubted []stretch
	var setting textSetting
	shapes := slices.Concat(objects.shapes, covers)
	total, atPictures := 0, 0
	for s := range cutAtEdges(stretches(glyphs), shapes, objects) {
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
			doubted, atPictures = append(doubted, s), atPictures+count(s.atPicture)
		}
	}
	isScan := 2*atPictures > total && 2*imageArea(objects.shapes) > p.box().area()
	// No drawing can tell whether a scan shows the words of its layer.
	isLayer := func(s stretch) bool { return isScan && s.atPicture && s.inkless && !s.atBar }
	hasLayer := slices.ContainsFunc(doubted, isLayer)
	if doubted = slices.DeleteFunc(doubted, isLayer); len(doubted) == 0 {
		return hasLayer, nil
	}
	isUnsure, err := p.settle(doubted, glyphs, objects, isScan)
	return isUnsure || hasLayer, err
}

func imageArea(shapes []shape) (area float32) {
	for i := range shapes {
		if shapes[i].kind == imageKind {
			area += shapes[i].box.area()
		}
	}
	return area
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

// cutAtEdges cuts words where a filled shape or a clip ends, since a bar may cover only some of their letters.
func cutAtEdges(words iter.Seq[stretch], shapes []shape, objects pageObjects) iter.Seq[stretch] {
	return func(yield func(stretch) bool) {
		var edged []box
		for word := range words {
			const most = 16 // more are a drawing's details
			edged = append(edged[:0], objects.texts[word.glyphs[0].object].clip)
			for i := 0; i < len(shapes) && len(edged) < most; i++ {
				if s := &shapes[i]; s.filled && s.box.meets(word.ink) && s.box.height() > word.ink.height()/2 {
					if core := word.core(); s.box.min.x > core.min.x || s.box.max.x < core.max.x {
						edged = append(edged, s.box)
					}
				}
			}
			start, ink := 0, box{}
			for i := range word.glyphs {
				ink = ink.union(word.glyphs[i].box)
				parts := func(b box) bool {
					return b.holds(word.glyphs[i].box.centre()) != b.holds(word.glyphs[i+1].box.centre())
				}
				if i+1 < len(word.glyphs) && !slices.ContainsFunc(edged, parts) {
					continue
				}
				if !yield(stretch{glyphs: word.glyphs[start : i+1], ink: ink}) {
					return
				}
				start, ink = i+1, box{}
			}
		}
	}
}

// isHiddenPartOf reports whether a run is what cannot be seen of a word, so that the rest must not pass for all of it.
func (r *run) isHiddenPartOf(seen *run) bool {
	gap := max(r.start-seen.end, seen.start-r.end)
	return r.glyphs[0].hidden && !seen.glyphs[0].hidden &&
		abs(gap) < touching*r.size && abs(r.across-seen.across) < samePlace*r.size &&
		slices.ContainsFunc(r.glyphs, func(g glyph) bool { return !block.IsSpacer(g.code) })
}

// textSetting is how a text object is drawn.
type textSetting struct {
	textObject
	address uint32
	colour  color.NRGBA
	inkless bool
}

func (p *page) settingOf(address uint32, o textObject) textSetting {
	const outlined, invisible, clipOnly = 1, 3, 7
	mode, colour := p.exports.call("FPDFTextObj_GetTextRenderMode", address), p.exports.fillColour(address)
	if mode == outlined {
		colour = p.exports.strokeColour(address)
	}
	o.inBlend = o.inBlend || colour.A == 255 && p.exports.isBlended(address) // an alpha is judged as a colour
	return textSetting{o, address, colour, mode == invisible || mode == clipOnly || colour.A == 0}
}

// doubts reports whether a stretch may be unseen, and notes in it why.
func (t textSetting) doubts(s *stretch, shapes []shape) bool {
	centre := s.ink.centre()
	isLikeGround, covered := fadesInto(t.colour, color.NRGBA{255, 255, 255, 255}), false
	s.inkless = t.inkless
	for i := range shapes {
		other := &shapes[i]
		isThick := other.strokeWidth > s.glyphs[0].fontSize/4
		if !other.filled && !isThick || !other.box.meets(s.ink) {
			continue
		}
		s.atStroke = s.atStroke || isThick || i >= t.above && other.kind == pathKind && !other.isRectangle()
		if !other.box.holds(centre) {
			continue
		}
		s.atPicture = s.atPicture || other.kind == imageKind && (t.inkless || i >= t.above)
		s.atBar = other.kind == pathKind
		switch {
		case i >= t.above:
			covered = true
		case other.kind != pathKind, isThick: // its colour is not known
			isLikeGround = true
		case other.colour.A == 255 && other.isRectangle():
			isLikeGround = fadesInto(t.colour, other.colour)
		default:
			isLikeGround = isLikeGround || fadesInto(t.colour, other.colour)
		}
	}
	return t.inkless || t.inLayer || t.inBlend || covered || s.atStroke || isLikeGround || !t.clip.holds(centre)
}

// isRectangle holds for a path that fills its box. What an annotation draws in its box is not known.
func (s *shape) isRectangle() bool { return s.slanted == 0 && s.points > 0 && s.points <= 5 }

func fadesInto(ink, ground color.NRGBA) bool {
	const near = 24
	contrast := max(distance(ink.R, ground.R), distance(ink.G, ground.G), distance(ink.B, ground.B))
	return int(contrast)*int(ink.A)/255 < near
}

func distance(a, b uint8) uint8 { return max(a, b) - min(a, b) }
