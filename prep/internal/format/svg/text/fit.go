package text

import "slices"

// fitLengths makes each span that has a textLength that long, the inner ones first.
func (l *layout) fitLengths() {
	var glyphOf []int
	for _, sp := range slices.Backward(l.spans) {
		length, ok := sp.style.Length(sp.element.Attr("textLength"), sp.style.Viewport.X)
		if !ok || length <= 0 || sp.first == sp.end || sp.element.Is("a") {
			continue
		}
		if l.ctx.Err() != nil { // draw reports it
			return
		}
		if glyphOf == nil {
			glyphOf = l.glyphOfEachLetter()
		}
		own := glyphOf[sp.first:sp.end]
		glyphs := l.glyphs[slices.Min(own) : slices.Max(own)+1]
		if sp.element.Attr("lengthAdjust") == "spacingAndGlyphs" {
			stretch(glyphs, length)
		} else {
			spread(glyphs, length)
		}
		for i := range glyphs {
			glyphs[i].fittedBy = sp
		}
	}
}

func (l *layout) glyphOfEachLetter() []int {
	glyphOf := make([]int, len(l.letters))
	for i := range l.glyphs {
		for letter := l.glyphs[i].first; letter < l.glyphs[i].end; letter++ {
			glyphOf[letter] = i
		}
	}
	return glyphOf
}

func lengthOf(glyphs []glyph) float64 {
	length := -glyphs[0].nudge
	for i := range glyphs {
		length += glyphs[i].nudge + glyphs[i].advance + glyphs[i].gap
	}
	return length
}

// spread shares out what is lacking among the gaps. A span that is already fitted moves as one.
func spread(glyphs []glyph, length float64) {
	var gaps []*float64
	for i := range len(glyphs) - 1 {
		if g := &glyphs[i]; g.fittedBy == nil || g.fittedBy != glyphs[i+1].fittedBy {
			gaps = append(gaps, &g.gap)
		}
	}
	lacking := length - lengthOf(glyphs)
	for _, gap := range gaps {
		*gap += lacking / float64(len(gaps))
	}
}

// stretch widens the glyphs that are not yet fitted.
func stretch(glyphs []glyph, length float64) {
	free := 0.0
	for i := range glyphs {
		if glyphs[i].fittedBy == nil {
			free += glyphs[i].advance
		}
	}
	if free <= 0 {
		return
	}
	factor := max(1+(length-lengthOf(glyphs))/free, 0)
	for i := range glyphs {
		if g := &glyphs[i]; g.fittedBy == nil {
			g.stretch, g.advance = factor, g.advance*factor
		}
	}
}
