package text

import (
	"math"
	"slices"
	"unicode"

	"viewimage/env/fault"
	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/geom"
)

// maxLettersOfText bounds the memory of one text.
const maxLettersOfText = 100_000

// letter is what the specification calls an addressable character.
type letter struct {
	r          rune
	span       *span
	at, nudge  geom.Point // from x and y, and from dx and dy
	hasX, hasY bool
	turn       float64 // in radians
}

// collect gathers the letters of a span, and the spans within it.
func (l *layout) collect(sp *span) error {
	for _, child := range sp.element.Children {
		var err error
		switch {
		case child.Name == "":
			err = l.addText(child.Text, sp)
		case child.Is("tspan"), child.Is("a"), child.Is("textPath") && sp.track == nil:
			err = l.addElement(child, sp)
		case child.Is("tref"), child.Is("altGlyph"):
			l.Findings.Miss(child.Name)
		}
		if err != nil {
			return err
		}
	}
	sp.end = len(l.letters)
	return l.ctx.Err()
}

func (l *layout) addElement(e *dom.Element, parent *span) error {
	s := parent.style.Child(e)
	if !l.Shown(e, s) {
		return nil
	}
	sp := l.newSpan(e, s, parent)
	if e.Is("textPath") {
		sp.track = l.trackOf(sp)
		if l.steps += len(sp.track.steps); l.steps > maxStepsOfText {
			return fault.TooLarge.Errorf("one of its texts follows paths of over %d steps", maxStepsOfText)
		}
	}
	return l.collect(sp)
}

func (l *layout) addText(text string, sp *span) error {
	transform := keyword(sp.style, "text-transform")
	l.letters = slices.Grow(l.letters, min(len(text), maxLettersOfText))
	for _, r := range text {
		if r == '\t' || r == '\n' || r == '\r' {
			r = ' '
		}
		if r == ' ' && !sp.keepsSpaces && (len(l.letters) == 0 || l.endsInLooseSpace()) {
			continue
		}
		switch {
		case transform == "uppercase" && r == 'ß':
			l.letters, r = append(l.letters, letter{r: 'S', span: sp}), 'S'
		case transform == "uppercase":
			r = unicode.ToUpper(r)
		case transform == "lowercase":
			r = unicode.ToLower(r)
		case transform == "capitalize" && !l.endsInWord():
			r = unicode.ToTitle(r)
		}
		if len(l.letters) >= maxLettersOfText {
			return fault.TooLarge.Errorf("one of its texts has over %d characters", maxLettersOfText)
		}
		l.letters = append(l.letters, letter{r: r, span: sp})
	}
	return nil
}

func (l *layout) endsInLooseSpace() bool {
	n := len(l.letters)
	return n > 0 && l.letters[n-1].r == ' ' && !l.letters[n-1].span.keepsSpaces
}

func (l *layout) endsInWord() bool {
	if len(l.letters) == 0 {
		return false
	}
	last := l.letters[len(l.letters)-1].r
	return unicode.In(last, unicode.L, unicode.M, unicode.N) || last == '\'' || last == '’' || last == '_'
}

func (l *layout) trimEnd() {
	if l.endsInLooseSpace() {
		l.letters = l.letters[:len(l.letters)-1]
	}
	for _, sp := range l.spans {
		sp.first, sp.end = min(sp.first, len(l.letters)), min(sp.end, len(l.letters))
	}
}

// readPositions hands out the values of x, y, dx, dy and rotate. Those of an inner span win.
func (l *layout) readPositions() {
	for _, sp := range l.spans {
		if sp.parent != nil && !sp.element.Is("tspan") {
			continue
		}
		if l.ctx.Err() != nil { // shape reports it
			return
		}
		letters, viewport := l.letters[sp.first:sp.end], sp.style.Viewport
		for i, x := range sp.lengths("x", viewport.X) {
			letters[i].at.X, letters[i].hasX = x, true
		}
		for i, y := range sp.lengths("y", viewport.Y) {
			letters[i].at.Y, letters[i].hasY = y, true
		}
		for i, dx := range sp.lengths("dx", viewport.X) {
			letters[i].nudge.X = dx
		}
		for i, dy := range sp.lengths("dy", viewport.Y) {
			letters[i].nudge.Y = dy
		}
		if degrees, whole := css.Numbers(sp.element.Attr("rotate")); whole && len(degrees) > 0 {
			for i := range letters {
				letters[i].turn = degrees[min(i, len(degrees)-1)] * math.Pi / 180
			}
		}
	}
	if l.vertical {
		for i := range l.letters {
			c := &l.letters[i]
			c.at, c.nudge = geom.Pt(c.at.Y, -c.at.X), geom.Pt(c.nudge.Y, -c.nudge.X)
			c.hasX, c.hasY = c.hasY, c.hasX
		}
	}
}

// lengths reads a list with at most one length for each letter. A list with a mistake in it is ignored.
func (sp *span) lengths(attribute string, whole float64) []float64 {
	var list []float64
	for _, field := range css.Fields(sp.element.Attr(attribute)) {
		length, ok := sp.style.Length(field, whole)
		if !ok {
			return nil
		}
		list = append(list, length)
	}
	return list[:min(len(list), sp.end-sp.first)]
}
