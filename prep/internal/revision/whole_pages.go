package revision

import (
	"context"
	"image"
	"slices"
	"strconv"

	"viewimage/env/lazy"
	"viewimage/prep/internal/block"
)

// compareWholePages starts afresh where no text has left its page. Each is then held against its partner with all its
// lines, apart from page numbers that other pages have shifted.
func (r *Revision) compareWholePages(ctx context.Context, pages [2][]block.Page, pairs [][2]int) {
	numbers := r.pageNumbers()
	*r = Revision{Words: [2][]Word{wordsOf(pages[0], nil), wordsOf(pages[1], nil)}, areDrawn: r.areDrawn}
	groups := [2]map[int]int{{}, {}}
	for i, pair := range pairs {
		groups[0][pair[0]], groups[1][pair[1]] = i+1, i+1
	}
	haveShifted := !areInPlace(pages, pairs)
	hasReprints := slices.ContainsFunc(pages[:], isReprinted)
	figures := [2]map[int][]*Word{{}, {}}
	for side, words := range r.Words {
		for i := range words {
			w := &words[i]
			if w.Role == Pinned {
				continue
			}
			if w.Role == Aside && hasReprints {
				continue // a header that is given once belongs to no one page
			}
			if w.group = groups[side][w.Page]; haveShifted && w.Role == Aside {
				w.Role = Running // so that a page comes, goes or moves in one piece
			}
			if figure().MatchString(w.Text) {
				figures[side][w.Page] = append(figures[side][w.Page], w)
			}
		}
	}
	for _, pair := range pairs {
		for _, box := range slices.Concat(numbers[0][pair[0]], numbers[1][pair[1]]) {
			before, after := wordAt(figures[0][pair[0]], box), wordAt(figures[1][pair[1]], box)
			if before != nil && after != nil && isRenumbered(before.key, after.key, pair[1]-pair[0], pages) {
				before.Role, after.Role, r.Renumbered = PageNumber, PageNumber, true
			}
		}
	}
	r.compareProse(ctx)
}

var figure = lazy.Regexp(`\d+`)

func wordAt(words []*Word, box image.Rectangle) *Word {
	if i := slices.IndexFunc(words, func(w *Word) bool { return w.Box.Overlaps(box) }); i >= 0 {
		return words[i]
	}
	return nil
}

// isRenumbered reports whether two words differ, but only by as much as their page has moved, or as page counts.
func isRenumbered(before, after string, shift int, pages [2][]block.Page) bool {
	return before != after && figure().ReplaceAllString(before, "0") == figure().ReplaceAllString(after, "0") &&
		slices.EqualFunc(figure().FindAllString(before, -1), figure().FindAllString(after, -1), func(a, b string) bool {
			was, _ := strconv.Atoi(a)
			is, _ := strconv.Atoi(b)
			return a == b || shift != 0 && is-was == shift || was == len(pages[0]) && is == len(pages[1])
		})
}

func areInPlace(pages [2][]block.Page, pairs [][2]int) bool {
	return len(pages[0]) == len(pages[1]) && !slices.ContainsFunc(pairs, func(p [2]int) bool { return p[0] != p[1] })
}

// pageNumbers gives their boxes on each page of each side.
func (r *Revision) pageNumbers() (boxes [2]map[int][]image.Rectangle) {
	for side, words := range r.Words {
		boxes[side] = map[int][]image.Rectangle{}
		for _, w := range words {
			if w.CountsPages() {
				boxes[side][w.Page] = append(boxes[side][w.Page], w.Box)
			}
		}
	}
	return boxes
}

// withPagesBetween also pairs the pages that share no words, such as those of pictures, in their order.
func withPagesBetween(pairs [][2]int, pages [2][]block.Page) [][2]int {
	taken := [2]map[int]bool{{len(pages[0]): true}, {len(pages[1]): true}}
	for _, pair := range pairs {
		taken[0][pair[0]], taken[1][pair[1]] = true, true
	}
	for _, pair := range slices.Concat(pairs, [][2]int{{-1, -1}}) {
		for !taken[0][pair[0]+1] && !taken[1][pair[1]+1] {
			pair = [2]int{pair[0] + 1, pair[1] + 1}
			pairs, taken[0][pair[0]], taken[1][pair[1]] = append(pairs, pair), true, true
		}
	}
	return pairs
}
