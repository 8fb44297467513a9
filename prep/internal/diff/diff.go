// Package diff finds how two pictures differ. Find counts the pixels that differ where they lie. Explain scales and
// aligns the pictures, allows for noise, and tells what a person would call changed.
package diff

import (
	"bytes"
	"image"
	"slices"
	"sync/atomic"

	"viewimage/prep/internal/raster"
)

// Changes are the differences between two pictures that are aligned top left.
type Changes struct {
	Count int
	Boxes []image.Rectangle // in reading order
}

// Find counts a pixel that only one picture has as changed.
func Find(a, b *raster.Image, threshold uint8) Changes { return findOutside(a, b, threshold, nil) }

func findOutside(a, b *raster.Image, threshold uint8, ignored []image.Rectangle) Changes {
	const band = 4 * firstCellSide // whole rows of cells, so that no two bands share one
	height := max(a.Size().Y, b.Size().Y)
	grid := cells{side: firstCellSide, rows: make([][]image.Rectangle, (height+firstCellSide-1)/firstCellSide)}
	var count atomic.Int64
	raster.Bands(height, band, func(top, bottom int) {
		rows := newRowPair(a, b, top)
		var changed []byte
		for y := top; y < bottom; y++ {
			changed = rows.compare(changed[:0], y, threshold)
			for _, r := range ignored {
				if y >= r.Min.Y && y < r.Max.Y {
					clear(changed[min(max(r.Min.X, 0), len(changed)):min(max(r.Max.X, 0), len(changed))])
				}
			}
			count.Add(int64(grid.addRow(changed, y)))
		}
	})
	return Changes{Count: int(count.Load()), Boxes: grid.boxes()}
}

// addRow takes a row that has 1 for each changed pixel, and returns their number.
func (c *cells) addRow(changed []byte, y int) (count int) {
	for left := 0; left < len(changed); left += c.side {
		cell := changed[left:min(left+c.side, len(changed))]
		if first := bytes.IndexByte(cell, 1); first >= 0 {
			c.add(image.Rect(left+first, y, left+bytes.LastIndexByte(cell, 1)+1, y+1))
			count += bytes.Count(cell, []byte{1})
		}
	}
	return count
}

// rowPair reads the rows of two pictures with the same channels: as they are stored if it can, and else as RGBA.
type rowPair struct {
	images   [2]*raster.Image
	buffers  [2][]byte
	channels int
	asStored bool
}

func newRowPair(a, b *raster.Image, top int) rowPair {
	if a.Model == b.Model && len(a.Planes) == 1 {
		return rowPair{images: [2]*raster.Image{a, b}, channels: a.Model.Channels(), asStored: true}
	}
	buffers := [2][]byte{rowBuffer(a, top), rowBuffer(b, top)}
	return rowPair{images: [2]*raster.Image{a, b}, buffers: buffers, channels: 4}
}

// rowBuffer has room for a row of m as RGBA, unless m ends above top.
func rowBuffer(m *raster.Image, top int) []byte {
	if top >= m.Size().Y {
		return nil
	}
	return make([]byte, 4*m.Size().X)
}

func (p rowPair) row(side, y int) []byte {
	switch m := p.images[side]; {
	case y >= m.Size().Y:
		return nil
	case p.asStored || m.Model == raster.RGBA:
		return m.Planes[0].Row(y)
	default:
		m.RGBARow(p.buffers[side], y)
		return p.buffers[side]
	}
}

// compare appends 1 to changed for each pixel of row y that differs, and 0 for the others. For equal rows it appends
// nothing.
func (p rowPair) compare(changed []byte, y int, threshold uint8) []byte {
	a, b, n := p.row(0, y), p.row(1, y), p.channels
	if bytes.Equal(a, b) {
		return changed
	}
	common, width := min(len(a), len(b))/n, max(len(a), len(b))/n
	changed = slices.Grow(changed, width)[:width]
	clear(changed)
	const stretch = 16 // pixels; most stretches of a screenshot are equal, and bytes.Equal is fast
	for left := 0; left < common; left += stretch {
		right := min(left+stretch, common)
		if bytes.Equal(a[n*left:n*right], b[n*left:n*right]) {
			continue
		}
		for x := left; x < right; x++ {
			if differs(a[n*x:n*x+n], b[n*x:n*x+n], threshold) {
				changed[x] = 1
			}
		}
	}
	for x := common; x < width; x++ {
		changed[x] = 1
	}
	return changed
}

func differs(a, b []byte, threshold uint8) bool {
	if len(a) == 4 && a[3]|b[3] == 0 { // the colour of an invisible pixel is no change
		return false
	}
	for c, v := range a {
		if max(v, b[c])-min(v, b[c]) > threshold {
			return true
		}
	}
	return false
}
