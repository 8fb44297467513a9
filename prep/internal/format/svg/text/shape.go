package text

import (
	"slices"
	"unicode/utf8"

	"viewimage/env/fault"
	"viewimage/prep/internal/format/svg/fonts"
	"viewimage/prep/internal/format/svg/geom"
)

// maxLetters bounds one chunk. Its shaping cannot be interrupted, and at worst takes the square of its length.
const maxLetters = 10_000

// glyph is a cluster on its way to the page.
type glyph struct {
	first, end int // its letters
	span       *span
	outline    geom.Path
	advance    float64
	nudge      float64 // along the line

	stretch, gap float64 // by textLength: a factor that the advance includes, and the room after it
	fittedBy     *span

	at      geom.Point  // on the line, or along and across a track
	toUser  geom.Matrix // from the left end of its alphabetic baseline
	offPath bool
}

// shape makes the glyphs of each chunk, from left to right.
func (l *layout) shape() error {
	l.glyphs = slices.Grow(l.glyphs, len(l.letters)) // never outgrown, so the chunks stay parts of it
	for first, end := 0, 0; first < len(l.letters); first = end {
		for end = first + 1; end < len(l.letters) && !l.startsChunk(end); {
			end++
		}
		if end-first > maxLetters {
			return fault.TooLarge.Errorf("one of its lines of text has over %d characters", maxLetters)
		}
		before := len(l.glyphs)
		if err := l.shapeChunk(first, end); err != nil {
			return err
		}
		l.chunks = append(l.chunks, l.glyphs[before:])
	}
	return nil
}

func (l *layout) startsChunk(i int) bool {
	c := &l.letters[i]
	return c.hasX || c.hasY || c.span.track != l.letters[i-1].span.track
}

func (l *layout) shapeChunk(first, end int) error {
	encoded, letterAt := make([]byte, 0, end-first), make([]int, 0, end-first+1)
	for i := first; i < end; i++ {
		for encoded = utf8.AppendRune(encoded, l.letters[i].r); len(letterAt) < len(encoded); {
			letterAt = append(letterAt, i)
		}
	}
	text, letterAt := string(encoded), append(letterAt, end)
	fontAt := func(offset int) fonts.Request { return l.letters[letterAt[offset]].span.font }

	for _, run := range fonts.Runs(text, l.spans[0].font.RightToLeft) {
		// Spans with the same font are shaped together, so that letters kern and join across them.
		cuts := []int{run.Start}
		for offset := run.Start + 1; offset < run.End; offset++ {
			if fontAt(offset) != fontAt(offset-1) {
				cuts = append(cuts, offset)
			}
		}
		cuts = append(cuts, run.End)
		if run.RightToLeft() {
			slices.Reverse(cuts)
		}
		for i := range len(cuts) - 1 {
			from, to := min(cuts[i], cuts[i+1]), max(cuts[i], cuts[i+1])
			font := fontAt(from)
			font.RightToLeft = run.RightToLeft()
			for _, c := range l.Shaper.Shape(text[from:to], font) {
				l.addGlyph(c, letterAt[from+c.Start], letterAt[from+c.End])
			}
			if err := l.ctx.Err(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *layout) addGlyph(c fonts.Cluster, first, end int) {
	own := &l.letters[first]
	l.glyphs = append(l.glyphs, glyph{
		first: first, end: end, span: own.span, outline: c.Outline, advance: c.Advance, nudge: own.nudge.X, stretch: 1,
	})
}
