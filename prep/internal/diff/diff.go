// Package diff finds the pixels that differ between two pictures, and groups them.
package diff

import (
	"bytes"
	"image"

	"viewimage/prep/internal/raster"
)

// Changes are the differences between two pictures that are aligned top left.
type Changes struct {
	Size  image.Point // holds both
	Count int
	Boxes []image.Rectangle // in reading order

	rows [][]byte // 1 where a pixel changed; nil for a row with no change
}

// Find counts a pixel that only one picture has as changed.
func Find(a, b *raster.Image, threshold uint8) Changes {
	c := Changes{Size: image.Pt(max(a.Size().X, b.Size().X), max(a.Size().Y, b.Size().Y))}
	c.rows = make([][]byte, c.Size.Y)
	raster.Bands(c.Size.Y, 64, func(top, bottom int) {
		bufferA, bufferB := rowBuffer(a, top), rowBuffer(b, top)
		for y := top; y < bottom; y++ {
			if !storedAlike(a, b, y) {
				c.rows[y] = compareRow(rgbaRow(a, bufferA, y), rgbaRow(b, bufferB, y), threshold)
			}
		}
	})
	cells := cells{side: firstCellSide}
	for run := range c.Runs {
		c.Count += run.Dx()
		cells.add(run)
	}
	c.Boxes = cells.boxes()
	return c
}

// storedAlike spares the conversion of most rows of a screenshot.
func storedAlike(a, b *raster.Image, y int) bool {
	alike := a.Model == b.Model && len(a.Planes) == 1 && y < min(a.Size().Y, b.Size().Y)
	return alike && bytes.Equal(a.Planes[0].Row(y), b.Planes[0].Row(y))
}

// rowBuffer has room for a row of m, unless m ends above top.
func rowBuffer(m *raster.Image, top int) []byte {
	if top >= m.Size().Y {
		return nil
	}
	return make([]byte, 4*m.Size().X)
}

func rgbaRow(m *raster.Image, buffer []byte, y int) []byte {
	if y >= m.Size().Y {
		return nil
	}
	m.RGBARow(buffer, y)
	return buffer
}

func compareRow(a, b []byte, threshold uint8) []byte {
	if bytes.Equal(a, b) {
		return nil
	}
	changed := make([]byte, max(len(a), len(b))/4)
	for x := range changed {
		if 4*x >= min(len(a), len(b)) || differs([4]byte(a[4*x:]), [4]byte(b[4*x:]), threshold) {
			changed[x] = 1
		}
	}
	return changed
}

func differs(a, b [4]byte, threshold uint8) bool {
	if a == b || a[3]|b[3] == 0 { // the colour of an invisible pixel is no change
		return false
	}
	for c := range a {
		if max(a[c], b[c])-min(a[c], b[c]) > threshold {
			return true
		}
	}
	return false
}

// Runs yields each stretch of changed pixels in a row.
func (c Changes) Runs(yield func(image.Rectangle) bool) {
	for y, row := range c.rows {
		for x := 0; ; {
			skip := bytes.IndexByte(row[x:], 1)
			if skip < 0 {
				break
			}
			start := x + skip
			x = len(row)
			if length := bytes.IndexByte(row[start:], 0); length >= 0 {
				x = start + length
			}
			if !yield(image.Rect(start, y, x, y+1)) {
				return
			}
		}
	}
}
