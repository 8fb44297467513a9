// Package strike finds the letters that lines cross out, in any format that places both on a page.
package strike

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sort"

	"viewimage/prep/internal/block"
)

// Letter is one that can be seen, and is no space.
type Letter struct {
	From, To Point // along its baseline
	Em       float32
	Order    int // in which it is drawn, among lines and letters
	Ground   int // lines that are drawn before this lie under the box that it stands on
}

// Verdict is what lines do to a letter.
type Verdict uint8

// The verdicts, from the weakest.
const (
	Live    Verdict = iota
	Crossed         // a line runs through it, which may mean something else
	Struck
)

// Mark gives a new mark for words, or nil.
func (v Verdict) Mark() *block.Mark {
	switch v {
	case Crossed:
		return &block.Mark{Role: block.Crossed}
	case Struck:
		return &block.Mark{Role: block.Deleted}
	}
	return nil
}

// These are in ems.
const (
	lowest, highest  = 0.15, 0.5 // above the baseline, where a line runs through a letter
	thickest         = 0.3       // more is a highlighter's
	wordGap, lineGap = 0.15, 1.5 // the widest within a word, and within a line of text
)

// maxSteps bounds the work on a page, which by then is a dense drawing.
const maxSteps = 20_000_000

// Judge gives a verdict for each letter. They must be in reading order within each line of text.
func Judge(letters []Letter, lines []Line) []Verdict {
	verdicts, steps := make([]Verdict, len(letters)), 0
	if len(lines) == 0 {
		return verdicts
	}
	byAngle := map[int][]upright{}
	for i, l := range letters {
		along := l.To.minus(l.From)
		degrees := int(math.Round(math.Atan2(float64(along.Y), float64(along.X))*180/math.Pi)+360) % 360
		byAngle[degrees] = append(byAngle[degrees], upright{l, &verdicts[i]})
	}
	for _, degrees := range slices.Sorted(maps.Keys(byAngle)) {
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
		along := Point{float32(cos), float32(sin)}
		t := newText(byAngle[degrees], lines, along)
		for i := 0; i < len(lines) && steps+t.steps < maxSteps; i++ {
			t.judge(t.lines[i])
		}
		steps += t.steps + len(lines)
	}
	return verdicts
}

// upright is a letter of a [text].
type upright struct {
	Letter
	verdict *Verdict
}

func (l *upright) middle() Point {
	return Point{(l.From.X + l.To.X) / 2, l.From.Y - (lowest+highest)/2*l.Em}
}

// isCrossedBy reports whether a line, which runs to the right, passes through the letter's body.
func (l *upright) isCrossedBy(line Line) bool {
	y := func(x float32) float32 {
		return line.From.Y + (line.To.Y-line.From.Y)*(x-line.From.X)/(line.To.X-line.From.X)
	}
	a, b := y(max(l.From.X, line.From.X)), y(min(l.To.X, line.To.X))
	return max(a, b) >= l.From.Y-highest*l.Em && min(a, b) <= l.From.Y-lowest*l.Em
}

// text is the letters that run in one direction, turned so that they are upright.
type text struct {
	letters []upright
	fromTop []int  // their indices
	lines   []Line // turned with them, each from left to right
	largest float32
	steps   int // through the letters, so far
}

func newText(letters []upright, lines []Line, along Point) *text {
	t := &text{letters: letters, lines: make([]Line, len(lines))}
	for i, line := range lines {
		if line.From, line.To = line.From.seenAlong(along), line.To.seenAlong(along); line.From.X > line.To.X {
			line.From, line.To = line.To, line.From
		}
		t.lines[i] = line
	}
	for i := range letters {
		l := &letters[i]
		l.From, l.To = l.From.seenAlong(along), l.To.seenAlong(along)
		t.fromTop, t.largest = append(t.fromTop, i), max(t.largest, l.Em)
	}
	slices.SortStableFunc(t.fromTop, func(a, b int) int {
		return cmp.Compare(letters[a].middle().Y, letters[b].middle().Y)
	})
	return t
}

func (t *text) judge(line Line) {
	const reach = 0.4 // ems from a letter's middle to the box around a line that may mean it
	top, bottom := min(line.From.Y, line.To.Y), max(line.From.Y, line.To.Y)
	if !(line.From.X < line.To.X) {
		return
	}
	narrowSide := min(bottom-top, line.To.X-line.From.X) // a frame or an elbow spreads as wide as that
	var within, crossed []int
	first := sort.Search(len(t.fromTop), func(i int) bool {
		return t.letters[t.fromTop[i]].middle().Y >= top-t.largest
	})
	for _, i := range t.fromTop[first:] {
		l := &t.letters[i]
		at := l.middle()
		if t.steps++; at.Y > bottom+t.largest {
			break
		}
		isOutside := at.X < line.From.X || at.X > line.To.X || at.Y < top-reach*l.Em || at.Y > bottom+reach*l.Em
		isWide := line.Thickness > thickest*l.Em || line.wobble > max(2*thickest*l.Em, narrowSide/4)
		if isOutside || isWide || line.Order < l.Ground {
			continue
		}
		if within = append(within, i); l.isCrossedBy(line) {
			crossed = append(crossed, i)
		}
	}
	switch {
	case len(crossed) == 0:
	case line.scribbled:
		t.mark(t.widened(crossed, wordGap), Crossed)
	case bottom-top < (highest-lowest)*t.letters[crossed[0]].Em:
		t.mark(t.underLevel(line, crossed))
	case t.isOver(line, crossed):
		t.mark(t.underSlanted(line, within, crossed))
	}
}

// isOver holds for a line that is drawn after its letters, as a chart's grid and a diagram's arrows seldom are.
func (t *text) isOver(line Line, letters []int) bool {
	return !slices.ContainsFunc(letters, func(i int) bool { return t.letters[i].Order > line.Order })
}

// isOfGrid reports whether another level line has the same ends, as those of a chart's grid or a table do.
func (t *text) isOfGrid(line Line, em float32) bool {
	t.steps += len(t.lines)
	return slices.ContainsFunc(t.lines, func(other Line) bool {
		start, end := other.From.minus(line.From), other.To.minus(line.To)
		return max(start.X, -start.X, end.X, -end.X) < em && max(start.Y, -start.Y) > em/2
	})
}

// underLevel asks more of a line through a letter or two, which a diagram may have by chance.
func (t *text) underLevel(line Line, crossed []int) ([]int, Verdict) {
	const few = 2
	const exact, space, near = 0.1, 0.35, 1 // ems
	left, right := line.To.X, line.From.X
	var covered float32
	for _, i := range crossed {
		l := &t.letters[i]
		left, right, covered = min(left, l.From.X), max(right, l.To.X), covered+l.To.X-l.From.X
	}
	em := t.letters[crossed[0]].Em
	miss := func(a, b float32) float32 { return max(a-b, b-a) / em }
	start, end := miss(left, line.From.X), miss(right, line.To.X)
	isOver, isFull := t.isOver(line, crossed), 2*covered >= line.To.X-line.From.X
	isTypeset := max(start, end) < space && miss(line.From.Y, line.To.Y) < exact
	words := t.widened(crossed, wordGap)
	isMeant := isOver || len(words) == len(crossed) || max(start, end) < exact // an error bar ends within its label
	switch isNear := max(start, end) < near; {
	case isMeant && isTypeset && (isOver || min(start, end) < exact),
		isMeant && len(crossed) > few && (isNear || isOver && isFull):
		return crossed, Struck
	case len(crossed) > few && (isOver || isFull || !t.isOfGrid(line, em)):
		return words, Crossed
	case isOver && isNear, len(crossed) > 1 && (isOver || isFull):
		return crossed, Crossed
	}
	return nil, Live
}

// underSlanted takes a line for the diagonal of a word or a paragraph if the letters fill the box around it, and few of
// their fellows lie outside.
func (t *text) underSlanted(line Line, within, crossed []int) ([]int, Verdict) {
	const full, sparse, manyRows = 0.3, 0.15, 3
	var area float32
	for _, i := range within {
		area += (t.letters[i].To.X - t.letters[i].From.X) * t.letters[i].Em
	}
	height := max(line.To.Y-line.From.Y, line.From.Y-line.To.Y, t.letters[crossed[0]].Em)
	fill, words := area/((line.To.X-line.From.X)*height), t.widened(within, wordGap)
	whole := words
	if t.rows(within) > 1 {
		whole = t.widened(within, lineGap)
	}
	switch {
	case fill >= full && len(crossed) > 1 && 4*len(whole) <= 5*len(within):
		return whole, Struck
	case fill >= sparse && len(crossed) > 1 || t.rows(crossed) >= manyRows:
		return words, Crossed
	}
	return nil, Live
}

// rows counts the lines of text that some letters, from the top down, stand in.
func (t *text) rows(letters []int) (rows int) {
	bottom := float32(math.Inf(-1))
	for _, i := range letters {
		if l := &t.letters[i]; l.From.Y > bottom {
			rows, bottom = rows+1, l.From.Y+l.Em/2
		}
	}
	return rows
}

// widened adds the neighbours of some letters, as far as the next gap of so many ems.
func (t *text) widened(letters []int, gap float32) (all []int) {
	joinsNext := func(i int) bool {
		return i >= 0 && i+1 < len(t.letters) &&
			t.letters[i+1].From.minus(t.letters[i].To).length() < gap*t.letters[i].Em
	}
	done := -1
	for _, i := range slices.Sorted(slices.Values(letters)) {
		if i <= done {
			continue
		}
		for joinsNext(i - 1) {
			i--
		}
		for all = append(all, i); joinsNext(i); i++ {
			all = append(all, i+1)
		}
		done = i
	}
	t.steps += len(all)
	return all
}

func (t *text) mark(letters []int, v Verdict) {
	for _, i := range letters {
		*t.letters[i].verdict = max(*t.letters[i].verdict, v)
	}
}
