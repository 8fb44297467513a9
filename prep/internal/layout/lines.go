package layout

import (
	"cmp"
	"slices"
	"sort"
)

// phrase is words that stand close together in a line, from left to right.
type phrase struct {
	Rect
	tokens []*token
}

func newPhrase(tokens []*token) phrase {
	p := phrase{tokens[0].Rect, tokens}
	for _, t := range tokens[1:] {
		p.Rect = p.union(t.Rect)
	}
	return p
}

// text is that of the first word.
func (p phrase) text() string     { return p.tokens[0].word.Text }
func (p phrase) lastText() string { return p.tokens[len(p.tokens)-1].word.Text }

// line is all the words at one height. Its own height is that of its ordinary letters.
type line struct {
	phrase
	phrases        []phrase
	baseline, size float32
	bold           bool
	indent         int // in spaces, if it is code
}

func (l line) hasTable() bool {
	return slices.ContainsFunc(l.tokens, func(t *token) bool { return t.table != nil })
}

// isTerse reports whether each phrase has only a few words, as no prose has.
func (l line) isTerse() bool {
	const mostWords, widest = 3, 12 // the latter in ems
	return !slices.ContainsFunc(l.phrases, func(ph phrase) bool {
		return len(ph.tokens) > mostWords || ph.width() > widest*l.size
	})
}

// isOpenBetween reports whether two words are neighbours across a gap that is far wider than a space.
func (l line) isOpenBetween(a, b *token) bool {
	if a.Left > b.Left {
		a, b = b, a
	}
	i := l.after(b.Left) - 1
	return i > 0 && l.phrases[i].tokens[0] == b && l.phrases[i-1].Right == a.Right && b.Left-a.Right > 1.6*l.size
}

// after is the index of the first phrase that starts right of x.
func (l line) after(x float32) int {
	return sort.Search(len(l.phrases), func(i int) bool { return l.phrases[i].Left > x })
}

func byBaseline(a, b *token) int { return cmp.Compare(a.baseline, b.baseline) }
func byOrder(a, b *token) int    { return a.order - b.order }
func byLeft(a, b *token) int     { return cmp.Compare(a.Left, b.Left) }

// lines groups tokens from top to bottom. Raised and lowered letters stay in their line.
func (p *page) lines(tokens []*token) (lines []line) {
	tokens = slices.Clone(tokens)
	slices.SortStableFunc(tokens, byBaseline)
	for len(tokens) > 0 {
		leader, end := tokens[0], 1
		for ; end < len(tokens); end++ {
			t := tokens[end]
			// The reach grows with the larger size, but not so far that an initial gathers the lines beside it.
			small, large := min(t.size, leader.size), min(max(t.size, leader.size), 2*min(t.size, leader.size))
			if t.baseline-leader.baseline > max(0.5*small, 0.9*large-0.45*small) {
				break
			}
			if t.size > 1.1*leader.size && t.size < 2*leader.size {
				leader = t
			}
		}
		slices.SortStableFunc(tokens[:end], byLeft)
		lines, tokens = append(lines, p.newLine(tokens[:end:end])), tokens[end:]
	}
	return lines
}

func (p *page) newLine(tokens []*token) line {
	l := line{phrase: newPhrase(tokens), bold: true}
	widest := tokens[0]
	for _, t := range tokens {
		l.bold = l.bold && (t.word.Bold || !hasLetter(t.word.Text) && len(tokens) > 1)
		if t.width() > widest.width() {
			widest = t
		}
	}
	l.bold = l.bold && widest.word.Bold
	l.baseline, l.size, l.Top, l.Bottom = widest.baseline, widest.size, widest.Top, widest.Bottom
	start := 0
	for i := 1; i <= len(tokens); i++ {
		if i == len(tokens) || p.endsPhrase(tokens, start, i) {
			l.phrases, start = append(l.phrases, newPhrase(tokens[start:i:i])), i
		}
	}
	return l
}

// endsPhrase reports whether the gap before a token is more than a space.
func (p *page) endsPhrase(tokens []*token, start, next int) bool {
	a, b := tokens[next-1], tokens[next]
	gapBefore := func(i int) float32 {
		return (tokens[i].Left - tokens[i-1].Right - tokens[i-1].word.trail) / max(a.size, b.size)
	}
	gap := gapBefore(next)
	switch alone := next-1 == start; {
	case a.table != nil || b.table != nil:
		return true
	case endsLeader(tokens[start:next]) && !isLeader(b.word.Text):
		return true
	case gap < 0.4:
		return false
	case p.rules.upright.crosses(a.Right, b.Left, a.centre().Y):
		return true
	case isCurrency(a.word.Text) && isFigure(b) && (alone || gap < 0.8), isLeader(b.word.Text):
		return false
	case alone && gap < 4 && (isBullet(a.word.Text) || next == 1 && isMarker(a.word.Text) && !isFigure(b)):
		return false
	case (isFigure(b) || isCurrency(b.word.Text)) && isFigure(a) && !endsWithAny(a.word.Text, ",.;"):
		return abs(b.Left-a.Right-a.width()/float32(len(a.word.Text))) > 0.02*a.size // or it is a typewriter's space
	case gap < 0.8:
		return false
	case gap > 1.6 || isFigure(b) && alone:
		return true
	}
	// Justified text has wide spaces, but several alike.
	isAlike := func(i int) bool { return i > 0 && i < len(tokens) && abs(gapBefore(i)-gap) < 0.1 }
	isWide := func(i int) bool { return i > 0 && i < len(tokens) && gapBefore(i) > 0.6*gap }
	isEven := isAlike(next-1) || isAlike(next+1) || endsWithAny(a.word.Text, ".?!") && isWide(next-1)
	return !isEven || !startsSmall(a.word.Text) && !startsSmall(b.word.Text)
}

// endsLeader reports whether words end in a row of dots.
func endsLeader(tokens []*token) bool {
	n := len(tokens)
	last := tokens[n-1].word.Text
	return isLeader(last) && (len(last) > 1 || n > 1 && isLeader(tokens[n-2].word.Text))
}

func tokensOf(lines []line) (tokens []*token) {
	for _, l := range lines {
		tokens = append(tokens, l.tokens...)
	}
	return tokens
}

func boundsOf(lines []line) Rect {
	bounds := lines[0].Rect
	for _, l := range lines {
		bounds = bounds.union(l.Rect)
	}
	return bounds
}

// asRead orders a line's words. Among right-to-left ones, a run of left-to-right ones keeps its order, and the reverse.
func asRead(tokens []*token) []*token {
	if !slices.ContainsFunc(tokens, func(t *token) bool { return direction(t.word.Text) < 0 }) {
		return tokens
	}
	tokens = slices.Clone(tokens)
	against := -1
	if isRightToLeft(tokens) {
		slices.Reverse(tokens)
		against = 1
	}
	for start := 0; start < len(tokens); start++ {
		if runs := direction(tokens[start].word.Text); runs != against {
			if against == 1 && runs == 0 {
				signsAsTyped(tokens[start : start+1])
			}
			continue
		}
		last := start
		for i := start; i < len(tokens) && direction(tokens[i].word.Text) != -against; i++ {
			if direction(tokens[i].word.Text) == against {
				last = i
			}
		}
		if slices.Reverse(tokens[start : last+1]); against == 1 {
			signsAsTyped(tokens[start : last+1])
		}
		start = last
	}
	return tokens
}
