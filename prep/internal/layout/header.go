package layout

import "slices"

// headerLines counts those above the first wide rule or else, in a table of figures, above the first record.
func headerLines(strips []strip, wideRules []int) int {
	records := func(end int) int { return count(strips[:end], func(s strip) bool { return s.isRecord() }) }
	// A first rule may only part a heading over all the figures from those over each column.
	for i, end := range wideRules[:min(len(wideRules), 2)] {
		hasSecond := i == 0 && len(wideRules) > 1 && wideRules[1] <= mostHeaderLines && records(wideRules[1]) == 0 &&
			len(strips[0].cells) < len(strips[end].cells)
		if !hasSecond && end <= mostHeaderLines && records(end) < 2 && 2*end <= len(strips)+4 {
			return end
		}
	}
	firstRecord := slices.IndexFunc(strips, func(s strip) bool { return s.isRecord() })
	if firstRecord < 0 || firstRecord > mostHeaderLines || 2*records(len(strips)) < len(strips)-firstRecord {
		return 0
	}
	for firstRecord > 0 && len(strips[firstRecord-1].cells) == 1 && strips[firstRecord-1].tokensIn(0) != nil {
		firstRecord--
	}
	for i := 1; i < firstRecord; i++ { // a second line with a label of its own is a row
		if s := strips[i]; s.tokensIn(0) != nil && strips[i-1].tokensIn(0) != nil && !s.readsOn() && !s.bold {
			return i
		}
	}
	return firstRecord
}

// heading is a cell of a table's head, over the columns from first to last.
type heading struct {
	first, last int
	tier        int // from 1, for the headings next to the body
	top         float32
	tokens      []*token
}

// headerRows stacks the lines of a table's head from the bottom up. They wrap freely, so a cell ends only at a rule
// or under a heading of several columns.
func (p *page) headerRows(strips []strip, t *table) (rows []row) {
	var all []*heading
	highest := make([]*heading, len(t.lefts))
	for _, s := range slices.Backward(strips) {
		for _, c := range s.cells {
			area := newPhrase(c.tokens).Rect
			h := &heading{top: s.Top, tokens: c.tokens}
			h.first, h.last = columnsUnder(area, t.lefts, s.size)
			below, ruled := highest[c.column], false
			if below != nil {
				for _, rule := range p.rules.level.between(s.baseline+0.2*s.size, below.top+0.3*s.size) {
					if rule.from < area.centre().X && area.centre().X < rule.to {
						if ruled = true; abs((rule.from+rule.to)/2-area.centre().X) < 2*s.size &&
							rule.from > t.Left+s.size {
							h.first, h.last = columnsUnder(Rect{Left: rule.from, Right: rule.to}, t.lefts, s.size)
						}
					}
				}
			}
			if below != nil && !ruled && below.first <= h.first && h.last <= below.last {
				below.top, below.tokens = h.top, append(below.tokens, h.tokens...)
				continue
			}
			for _, under := range highest[h.first : h.last+1] {
				if under != nil {
					h.tier = max(h.tier, under.tier)
				}
			}
			h.tier, all = h.tier+1, append(all, h)
			for column := h.first; column <= h.last; column++ {
				highest[column] = h
			}
		}
	}
	for _, h := range all {
		for len(rows) < h.tier {
			rows = append(rows, row{top: h.top})
		}
		rows[h.tier-1].add(h.first, h.tokens...)
	}
	slices.Reverse(rows)
	return rows
}

// columnsUnder gives the first and the last column that an area reaches well into.
func columnsUnder(area Rect, lefts []float32, size float32) (first, last int) {
	inset := min(area.width()/3, 1.5*size)
	return slot(lefts, area.Left+inset), slot(lefts, area.Right-inset)
}

func count[T any](all []T, is func(T) bool) (n int) {
	for _, one := range all {
		if is(one) {
			n++
		}
	}
	return n
}
