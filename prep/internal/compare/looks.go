package compare

import (
	"context"
	"image"
	"slices"

	"viewimage/prep/internal/diff"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/revision"
)

// Where words have been compared, the pixels tell only what those do not: a figure, a colour or a font. Pages that
// still correspond are compared as pictures, with the edited lines painted out. On the others, each word is set beside
// its partner, and each figure is sought wherever it has flowed to.

func (c *comparison) compareLooks(ctx context.Context, r *revised, p pair) error {
	_, pages, err := c.open(ctx, p)
	if err != nil {
		return err
	}
	if p[Before] == absent || p[After] == absent {
		side := slices.IndexFunc(p[:], func(page int) bool { return page != absent })
		if len(r.onPage[side][p[side]]) == 0 && !slices.ContainsFunc(r.Edits, isWholePage) {
			return c.addLonePage(ctx, p, pages)
		}
		if c.Differs = true; r.isNew(side, p[side]) || len(r.onPage[side][p[side]]) == 0 {
			return nil
		}
		pages[1-side] = pages[side]
	}
	return c.withBoth(ctx, pages, c.sizes(pages), func(ctx context.Context, sides [2]drawn) error {
		// In a drawing or on a web page, the place of a word is part of the design.
		hasMoved := r.hasFlowed(p)
		flowed := hasMoved && c.Documents[After].Format != "svg" && pages[After].Density == 0
		renumbered := p[Before] != p[After] || c.Documents[Before].Pages != c.Documents[After].Pages
		explained := r.explained(p, renumbered)
		if !flowed && len(explained) == 0 {
			return c.explain(ctx, p, sides, sides)
		}
		c.Differs, c.Flowed = true, c.Flowed || flowed
		bare := sides
		for side, page := range p {
			if page == absent {
				continue
			}
			boxes := explained
			if flowed {
				boxes = r.repeatedMargins(p)
			} else if hasMoved {
				boxes = r.explainedOn(side, p, renumbered)
			}
			if bare[side].pixels = r.withoutWords(side, page, sides[side], boxes, flowed); flowed {
				r.figures[side] = append(r.figures[side], r.findFigures(side, page, bare[side])...)
			}
		}
		if flowed {
			return nil
		}
		return c.explain(ctx, p, sides, bare)
	})
}

// withoutWords paints out some boxes of a page, and all its words if they have flowed. It measures the ink of the
// words that go.
func (r *revised) withoutWords(side, page int, shown drawn, boxes []image.Rectangle, flowed bool) *raster.Image {
	pixels := cloned(shown.pixels)
	place := func(box image.Rectangle, inTable bool) image.Rectangle {
		if box = shown.toPixels(box); flowed || inTable {
			return betweenRules(pixels, box, inTable)
		}
		return box
	}
	var gone []image.Rectangle
	isWord := map[image.Rectangle]bool{}
	for _, i := range r.onPage[side][page] {
		w := r.Words[side][i]
		if flowed && r.isPlaced(side, w) || !flowed && !w.Box.Empty() && slices.Contains(boxes, w.Box) {
			r.inks[side][i] = measureInk(pixels, place(w.Box, w.InTable))
			gone, isWord[w.Box] = append(gone, place(w.Box.Inset(-1), w.InTable)), true
		}
	}
	for _, box := range boxes {
		if !isWord[box] {
			gone = append(gone, place(box.Inset(-1), false))
		}
	}
	for _, box := range gone {
		paintOut(pixels, box)
	}
	return raster.FromNRGBA(pixels)
}

func isWholePage(e revision.Edit) bool { return e.WholePage }

func cloned(m *raster.Image) *image.NRGBA {
	copied := image.NewNRGBA(whole(m))
	for y := range copied.Rect.Dy() {
		m.RGBARow(copied.Pix[y*copied.Stride:][:copied.Stride], y)
	}
	return copied
}

// paper is the commonest colour along a box's top and bottom.
func paper(m *image.NRGBA, box image.Rectangle) [4]byte {
	return commonestIn(m, box, box.Min.Y, box.Max.Y-1)
}

func commonestIn(m *image.NRGBA, box image.Rectangle, rows ...int) (commonest [4]byte) {
	votes := 0
	for _, y := range rows {
		for x := box.Min.X; x < box.Max.X; x++ {
			switch colour := [4]byte(m.Pix[m.PixOffset(x, y):]); {
			case votes == 0:
				commonest, votes = colour, 1
			case colour == commonest:
				votes++
			default:
				votes--
			}
		}
	}
	return commonest
}

func paintOut(m *image.NRGBA, box image.Rectangle) {
	if box = box.Intersect(m.Rect); box.Empty() {
		return
	}
	colour := paper(m, box)
	row := slices.Repeat(colour[:], box.Dx())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		copy(m.Pix[m.PixOffset(box.Min.X, y):], row)
	}
}

// ink is how a word looks, in terms that do not depend on where it falls among the pixels.
type ink struct {
	paper [4]byte
	mass  [3]float64 // how far its pixels are from the paper, in all, for each channel
}

func measureInk(m *image.NRGBA, box image.Rectangle) (found ink) {
	if box = box.Intersect(m.Rect); box.Empty() {
		return found
	}
	found.paper = paper(m, box.Inset(-1).Intersect(m.Rect))
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for pixel := range slices.Chunk(m.Pix[m.PixOffset(box.Min.X, y):m.PixOffset(box.Max.X, y)], 4) {
			for channel := range found.mass {
				found.mass[channel] += float64(apart(pixel[channel], found.paper[channel])) / 255
			}
		}
	}
	return found
}

func apart(a, b byte) int { return int(max(a, b) - min(a, b)) }

// differs allows for the edges of a word's neighbours, which its box may take in.
func (a ink) differs(b ink) bool {
	const share, pixels = 0.15, 25
	most := max(slices.Max(a.mass[:]), slices.Max(b.mass[:]))
	for channel := range a.mass {
		if gap := a.mass[channel] - b.mass[channel]; max(gap, -gap) > share*most+pixels {
			return true
		}
	}
	return a.paper != b.paper && coloursDiffer(a.paper[:3], b.paper[:3])
}

func coloursDiffer(a, b []byte) bool {
	const visible = 24
	for i := range a {
		if apart(a[i], b[i]) > visible {
			return true
		}
	}
	return false
}

// addRestyled reports each run of words that look other than their partners. Small words in it may not show that.
func (c *comparison) addRestyled(r *revised) {
	const longestLull = 3 // words
	var run *Change
	last := 0
	for i, w := range r.Words[After] {
		was, known := r.inks[Before][w.Partner]
		if is, measured := r.inks[After][i]; !known || !measured || w.Edited || !was.differs(is) {
			continue
		}
		partner := r.Words[Before][w.Partner]
		if pages := (pair{partner.Page, w.Page}); run == nil || run.Pages != pages || i-last > longestLull+1 {
			if run != nil {
				c.add(*run)
			}
			run = &Change{Change: diff.Change{Kind: diff.Changed}, Pages: pages, Scale: 1}
		}
		run.Before, run.After, last = run.Before.Union(partner.Box), run.After.Union(w.Box), i
	}
	if run != nil {
		c.add(*run)
	}
}
