package text

import (
	"slices"
	"strings"

	"viewimage/prep/internal/block"
)

// across finds a match that starts on one page and ends on the next. It counts for the first.
func (s Search) across(first, next searchedPage) Found {
	if len(first.page.Blocks) == 0 || first.page.Name != "" { // a sheet does not run on
		return Found{}
	}
	reach := s.reach()
	starts := edges(next.page.WithRunningLinesApart(first.page, -1), false, reach)
	first.Found = Found{Recognised: first.Recognised}
	for _, ending := range edges(first.page.WithRunningLinesApart(next.page, 1), true, reach) {
		skipped := max(len(ending.text)-reach, 0)
		seam := len(ending.text) - skipped
		for _, start := range starts {
			words := string(slices.Concat(ending.text[skipped:], start.text[:min(len(start.text), reach)]))
			for at := range s.Query.In(words) {
				if at.Start < seam && at.End > seam {
					within := Range{at.Start + skipped, len(ending.text)}
					s.count(&first, ending, within, func() string { return Context(words, at) })
					return first.Found
				}
			}
		}
	}
	return first.Found
}

// reach is the bytes that a match may take, with room for spaces and for its context.
func (s Search) reach() int { return 8*len(s.Query.letters) + 256 }

// intoMargins finds a match that runs between a page's text and what only looks like its header or footer.
func (s Search) intoMargins(p *searchedPage) {
	first, last := p.page.RunningBlocks()
	for side, hasMargin := range []bool{first > 0, last >= 0 && last < len(p.page.Blocks)-1} {
		if hasMargin {
			ways := edges(p.page, side == 1, s.reach())
			s.passage(p, p.page, ways[len(ways)-1])
		}
	}
}

// edges gives the ways in which a page's running text may start or end, each with so many bytes if it has them. The
// last takes in the most. A paragraph's lone lines look like a header or a footer, and one of those may look like text.
func edges(page block.Page, atFoot bool, reach int) (ways []*Passage) {
	first, last := page.RunningBlocks()
	blocks, margin := page.Blocks[max(first, 0):last+1], inLines(page.Blocks[:max(first, 0)])
	if first < 0 {
		blocks = inLines(page.Blocks)
	} else if atFoot {
		margin = inLines(page.Blocks[last+1:])
	}
	add := func(way []block.Block) {
		for passage := range Passages(block.Page{Blocks: nearEdge(way, atFoot, reach)}, false) {
			if passage.Running {
				ways = append(ways, passage)
			}
		}
	}
	for _, rest := range withoutShortEnds(blocks, atFoot) {
		add(rest)
	}
	for n := range min(len(margin), block.MostMarginLines) + 1 {
		if atFoot {
			add(slices.Concat(blocks, margin[:n]))
		} else {
			add(slices.Concat(margin[len(margin)-n:], blocks))
		}
	}
	return ways
}

// inLines makes a paragraph of each line of some notes.
func inLines(notes []block.Block) (lines []block.Block) {
	for _, b := range notes {
		for _, line := range block.Lines(b.Words) {
			lines = append(lines, block.Block{Words: line})
		}
	}
	return lines
}

// withoutShortEnds leaves out one more block each time, while they are short enough for a header or a footer and their
// layout is inferred.
func withoutShortEnds(blocks []block.Block, atFoot bool) (rests [][]block.Block) {
	const mostWords = 40
	if n := len(blocks); n > 0 && atFoot {
		blocks = slices.Concat(blocks[:n-1], atLooseLines(blocks[n-1]))
	} else if n > 0 {
		blocks = slices.Concat(atLooseLines(blocks[0]), blocks[1:])
	}
	for words := 0; len(blocks) > 1 && len(rests) < block.MostMarginLines; rests = append(rests, blocks) {
		end := blocks[0]
		if atFoot {
			end, blocks = blocks[len(blocks)-1], blocks[:len(blocks)-1]
		} else {
			blocks = blocks[1:]
		}
		isInferred := false
		for run := range end.Runs {
			words, isInferred = words+len(run), isInferred || len(block.Lines(run)) > 0
		}
		if words > mostWords || !isInferred {
			break
		}
	}
	return rests
}

// atLooseLines parts a paragraph at each line that is not like prose, since it is short or has no letters.
func atLooseLines(b block.Block) (parts []block.Block) {
	lines, widest := block.Lines(b.Words), 0
	if len(lines) == 0 {
		return []block.Block{b}
	}
	width := func(line []block.Word) int { return line[len(line)-1].Box.Max.X - line[0].Box.Min.X }
	for _, line := range lines {
		widest = max(widest, width(line))
	}
	wasProse := false
	for _, line := range lines {
		isProse := 2*width(line) > widest && strings.TrimFunc(line[0].Text, block.IsSpacer) != ""
		if !isProse || !wasProse {
			parts = append(parts, block.Block{})
		}
		last := &parts[len(parts)-1]
		last.Words, wasProse = append(last.Words, line...), isProse
	}
	return parts
}

// nearEdge is the fewest blocks at one end that have so many bytes of plain text.
func nearEdge(blocks []block.Block, atFoot bool, bytes int) []block.Block {
	for n := 1; n < len(blocks); n++ {
		near, inner := blocks[:n], blocks[n-1]
		if atFoot {
			near, inner = blocks[len(blocks)-n:], blocks[len(blocks)-n]
		}
		for _, w := range inner.Words {
			if w.Mark == nil && inner.Kind != block.Note {
				bytes -= len(w.Text)
			}
		}
		if bytes <= 0 {
			return near
		}
	}
	return blocks
}
