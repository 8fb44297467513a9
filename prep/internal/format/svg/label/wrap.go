package label

import (
	"iter"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"
)

// slack forgives rounding, so that text fits a box that was measured from it. Browsers count in 64ths of a pixel.
const slack = 1.0 / 64

// markWords finds where lines may break.
func (p *paragraph) markWords() {
	allowed := breakOpportunities(p.text)
	previous := -1
	for i, u := range p.units {
		if u.isEdge() {
			continue
		}
		if previous >= 0 && mayBreak(p.units[previous], u, allowed[u.start]) {
			p.units[afterClosings(p.units, previous+1)].startsWord = true
		}
		previous = i
	}
}

func mayBreak(before, after unit, allowed bool) bool {
	holder := before.holder()
	switch {
	case after.kind == newline:
		return false
	case before.kind == space:
		return holder.wraps && (after.kind != space || holder.spaces == breaking)
	case after.kind == space:
		return false
	}
	return (allowed || holder.breaksAll) && (holder.wraps || after.holder().wraps)
}

// breakOpportunities says for each byte whether a line may start there, by UAX 14.
func breakOpportunities(text []byte) []bool {
	allowed := make([]bool, len(text)+1)
	var s segmenter.Segmenter
	s.Init([]rune(string(text)))
	offset := 0
	for lines := s.LineIterator(); lines.Next(); {
		for _, r := range lines.Line().Text {
			offset += utf8.RuneLen(r)
		}
		allowed[offset] = offset == len(text) || !staysJoined(text[offset-1], text[offset])
	}
	// Browsers also break "zone-1" and "2020-10", where the hyphen is no minus sign.
	for i := 2; i < len(text); i++ {
		if text[i-1] == '-' && isDigit(text[i]) && (isDigit(text[i-2]) || unicode.IsLetter(rune(text[i-2]))) {
			allowed[i] = true
		}
	}
	return allowed
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// staysJoined is where browsers are stricter than UAX 14: they keep "and/or" and paths whole.
func staysJoined(before, after byte) bool {
	return before < utf8.RuneSelf && after < utf8.RuneSelf &&
		strings.IndexByte("-?", before) < 0 && strings.IndexByte("([{<", after) < 0
}

// afterClosings keeps the ends of elements on the line of their content.
func afterClosings(units []unit, i int) int {
	for i < len(units) && units[i].kind == closing {
		i++
	}
	return i
}

// wrap yields the units of each line, without the spaces that its end drops.
func (p *paragraph) wrap(width float64, splitsWord func(*box) bool) iter.Seq[[]unit] {
	return func(yield func([]unit) bool) {
		for rest := p.units; len(rest) > 0; {
			count := firstLine(rest, width, splitsWord)
			if !yield(trimEnd(rest[:count], count < len(rest))) {
				return
			}
			rest = rest[count:]
		}
	}
}

// firstLine counts the units that go on a line, which is at least one.
func firstLine(units []unit, width float64, splitsWord func(*box) bool) int {
	var x float64
	var lastWord, lastLetter int
	overflows := false
	for i, u := range units {
		if u.startsWord {
			lastWord = i
		}
		if i > 0 && u.kind == letter && x > 0 && u.box.wraps && splitsWord(u.box) {
			lastLetter = i
		}
		x += u.advance
		if u.advance > 0 && (u.kind != space || u.box.spaces == breaking) {
			overflows = x > width+slack
		}
		switch {
		case overflows && lastWord > 0:
			return lastWord
		case overflows && lastLetter > 0:
			return lastLetter
		case u.kind == newline:
			return afterClosings(units, i+1)
		}
	}
	return len(units)
}

// trimEnd drops collapsible spaces from the end of a line, and those that hang where it wraps.
func trimEnd(line []unit, continues bool) []unit {
	end := len(line)
	for ; end > 0; end-- {
		u := line[end-1]
		continues = continues && u.kind != newline
		dropped := u.kind == space && (u.box.spaces == collapsed || u.box.spaces == hanging && continues)
		if !dropped && u.kind != newline && !u.isEdge() {
			break
		}
	}
	tail := slices.DeleteFunc(slices.Clone(line[end:]), func(u unit) bool { return u.kind == space })
	if len(tail) == len(line)-end {
		return line
	}
	return slices.Concat(line[:end], tail)
}

func widthOf(line []unit) float64 {
	var width float64
	for _, u := range line {
		width += u.advance
	}
	return width
}

// sizeUnits gives an advance to the units that are not text.
func (p *paragraph) sizeUnits(container float64, atomWidth func(*box) float64) {
	for i := range p.units {
		switch u := &p.units[i]; u.kind {
		case atom:
			u.advance = atomWidth(u.box)
		case opening:
			u.box.resolveEdges(container)
			u.advance = u.box.margins[left] + u.box.insets[left]
		case closing:
			u.box.resolveEdges(container)
			u.advance = u.box.margins[right] + u.box.insets[right]
		}
	}
}

func (t *setter) paragraphWidths(p *paragraph) widths {
	longestLine := func(room float64, atomWidth func(*box) float64) (longest float64) {
		p.sizeUnits(unknown, atomWidth)
		for line := range p.wrap(room, func(b *box) bool { return b.splitsToShrink }) {
			longest = max(longest, widthOf(line))
		}
		return longest
	}
	return widths{
		narrowest: longestLine(0, func(b *box) float64 { return t.outerWidths(b).narrowest }),
		widest:    longestLine(math.Inf(1), func(b *box) float64 { return t.outerWidths(b).widest }),
	}
}
