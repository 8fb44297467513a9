package layout

import (
	"slices"

	"viewimage/prep/internal/block"
)

// raiseLeadingFigures spells as raised the figures that start a line of running text, as a citation does that has
// wrapped. They have no word before them to be judged by. A footnote's own number stays as it is.
func (p *page) raiseLeadingFigures() {
	for _, part := range p.parts {
		if part.kind == block.Note || part.marked {
			continue
		}
		for _, l := range part.lines {
			first := l.tokens[0]
			end := slices.IndexFunc(l.tokens, func(t *token) bool { return 0.85*t.size > first.size })
			if end < 1 {
				continue
			}
			text := l.tokens[end]
			for _, t := range l.tokens[:end] {
				if t.baseline < text.baseline-0.25*text.size && 2*t.size > text.size &&
					text.Left-l.tokens[end-1].Right < text.size/2 {
					t.word.Text = block.Raised.Spell("", t.word.Text, "")
				}
			}
		}
	}
}
