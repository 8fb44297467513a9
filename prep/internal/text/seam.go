package text

import (
	"slices"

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

// edges gives the ways in which a page's running text may start or end, each with so many bytes if it has them. A
// paragraph's lone first or last line looks like a header or a footer, so each of those lines may belong to it.
func edges(page block.Page, atFoot bool, reach int) (ways []*Passage) {
	const mostLines = 2
	first, last := page.RunningBlocks()
	blocks, margin := page.Blocks[max(first, 0):last+1], page.Blocks[:max(first, 0)]
	if atFoot {
		margin = page.Blocks[last+1:]
	}
	var lines []block.Block
	for _, b := range margin {
		for _, line := range block.Lines(b.Words) {
			lines = append(lines, block.Block{Words: line})
		}
	}
	blocks = nearEdge(blocks, atFoot, reach)
	for n := range min(len(lines), mostLines) + 1 {
		way := slices.Concat(lines[len(lines)-n:], blocks)
		if atFoot {
			way = slices.Concat(blocks, lines[:n])
		}
		for passage := range Passages(block.Page{Blocks: way}, false) {
			if passage.Running {
				ways = append(ways, passage)
			}
		}
	}
	return ways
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
