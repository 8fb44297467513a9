package layout

import (
	"cmp"
	"slices"
	"sort"
)

const (
	touching    = 2.5  // rules this close count as touching
	mostStrokes = 1000 // in each direction; the longest are kept
)

// stroke is a rule that lies at one place across its direction, and runs from one place to another along it.
type stroke struct{ at, from, to float32 }

// strokes have one direction, and are sorted by where they lie.
type strokes []stroke

type ruling struct{ level, upright strokes }

func newRuling(rules []Rule, turns uint8) ruling {
	var level, upright strokes
	for _, rule := range rules {
		if r := Rect(rule).turnedBack(turns); r.width() >= r.height() {
			level = append(level, stroke{r.centre().Y, r.Left, r.Right})
		} else {
			upright = append(upright, stroke{r.centre().X, r.Top, r.Bottom})
		}
	}
	return ruling{level.joined(), upright.joined()}
}

func byPlace(a, b stroke) int { return cmp.Compare(a.at, b.at) }

// joined makes one stroke of those that are drawn in pieces, dashed or doubled.
func (s strokes) joined() (whole strokes) {
	slices.SortFunc(s, byPlace)
	for len(s) > 0 {
		end := max(s.from(s[0].at+touching), 1)
		at, pieces := (s[0].at+s[end-1].at)/2, s[:end]
		slices.SortFunc(pieces, func(a, b stroke) int { return cmp.Compare(a.from, b.from) })
		for i, piece := range pieces {
			if last := len(whole) - 1; i > 0 && piece.from <= whole[last].to+touching {
				whole[last].to = max(whole[last].to, piece.to)
			} else {
				whole = append(whole, stroke{at, piece.from, piece.to})
			}
		}
		s = s[end:]
	}
	whole = slices.DeleteFunc(whole, func(s stroke) bool { return s.to-s.from < 2*touching })
	if len(whole) > mostStrokes {
		slices.SortFunc(whole, func(a, b stroke) int { return cmp.Compare(b.to-b.from, a.to-a.from) })
		whole = whole[:mostStrokes]
		slices.SortFunc(whole, byPlace)
	}
	return whole
}

// from is the index of the first stroke that lies at a place or past it.
func (s strokes) from(at float32) int {
	return sort.Search(len(s), func(i int) bool { return s[i].at >= at })
}

func (s strokes) between(low, high float32) strokes {
	s = s[s.from(low):]
	return s[:s.from(high)]
}

// crosses reports whether a stroke lies between low and high, and passes a place along its direction.
func (s strokes) crosses(low, high, along float32) bool {
	return slices.ContainsFunc(s.between(low, high), func(s stroke) bool { return s.from <= along && along <= s.to })
}

// ruledShare is how much of an area's width is ruled between two lines. An underline does not count.
func (r ruling) ruledShare(above, below line, area Rect) float32 {
	var length float32
	for _, s := range r.level.between(above.baseline+0.2*above.size, below.baseline-0.5*below.size) {
		length += max(min(s.to, area.Right)-max(s.from, area.Left), 0)
	}
	return length / max(area.width(), 1)
}

// networks are the sets of rules that touch each other.
func (r ruling) networks() []ruling {
	parent := make([]int, len(r.level)+len(r.upright))
	for i := range parent {
		parent[i] = i
	}
	root := func(i int) int {
		for ; parent[i] != i; i = parent[i] {
			parent[i] = parent[parent[i]]
		}
		return i
	}
	for i, h := range r.level {
		for j := r.upright.from(h.from - touching); j < len(r.upright) && r.upright[j].at <= h.to+touching; j++ {
			if v := r.upright[j]; v.from-touching <= h.at && h.at <= v.to+touching {
				parent[root(i)] = root(len(r.level) + j)
			}
		}
	}
	all := make([]ruling, len(parent))
	for i, h := range r.level {
		all[root(i)].level = append(all[root(i)].level, h)
	}
	for j, v := range r.upright {
		network := &all[root(len(r.level)+j)]
		network.upright = append(network.upright, v)
	}
	return slices.DeleteFunc(all, func(n ruling) bool { return len(n.level) == 0 || len(n.upright) == 0 })
}

func (r ruling) bounds() Rect {
	bounds := Rect{r.upright[0].at, r.level[0].at, r.upright[0].at, r.level[0].at}
	for _, h := range r.level {
		bounds = bounds.union(Rect{h.from, h.at, h.to, h.at})
	}
	for _, v := range r.upright {
		bounds = bounds.union(Rect{v.at, v.from, v.at, v.to})
	}
	return bounds
}

// edges are the places at which strokes divide the stretch from low to high, with low itself and without high.
func (s strokes) edges(low, high float32) []float32 {
	edges := []float32{low}
	for _, s := range s {
		if s.at > edges[len(edges)-1]+2*touching && s.at < high-2*touching {
			edges = append(edges, s.at)
		}
	}
	return edges
}
