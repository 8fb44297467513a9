package fonts

import "slices"

type fallbackKey struct {
	r    rune
	want aspect
}

// maxVainSearches bounds the searches that find nothing, since each of those asks every font of the system.
const maxVainSearches = 2000

// fallback finds any face that has a character, or nil.
func (s *Shaper) fallback(r rune, want aspect) *face {
	key := fallbackKey{r, want}
	f, known := s.fallbacks[key]
	if !known && s.vainSearches < maxVainSearches {
		if f = s.search(r, want); f == nil {
			s.vainSearches++
		}
		s.fallbacks[key] = f
	}
	return f
}

func (s *Shaper) search(r rune, want aspect) *face {
	system := s.system()
	for _, name := range system.order {
		// The bold and italic faces of a family often have fewer characters than the plain one.
		for _, tried := range [...]aspect{want, {want.weight, false}, {normalWeight, false}} {
			if candidate := closest(system.families[name], tried); candidate.covers(r) {
				if f := s.faceOf(candidate, want); f != nil {
					return f
				}
			}
		}
	}
	for _, name := range [...]string{sans, mono} {
		if f := s.faceOf(closest(embeddedFamily(name), want), want); f.has(r) {
			return f
		}
	}
	return nil
}

// reportMissing records a character that is drawn as a box. A browser would draw it if a font of bitmaps has it.
func (s *Shaper) reportMissing(r rune) {
	if slices.ContainsFunc(s.system().pictures, func(font *source) bool { return font.covers(r) }) {
		s.findings.Miss("emoji")
	} else {
		s.findings.NoGlyph = true
	}
}
