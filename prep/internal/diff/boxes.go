package diff

import (
	"cmp"
	"image"
	"slices"
)

const (
	firstCellSide = 16
	maxBoxes      = 12
)

// cells holds, for each square of a grid, the tight box around its changes. A row of cells ends at its last change,
// so two thin pictures cost no more than their pixels, however large the rectangle that holds both.
type cells struct {
	side int
	rows [][]image.Rectangle
}

// add takes a rectangle that lies in one row of cells.
func (c *cells) add(r image.Rectangle) {
	if r.Empty() {
		return
	}
	y, last := r.Min.Y/c.side, (r.Max.X-1)/c.side
	if y >= len(c.rows) {
		c.rows = lengthened(c.rows, y+1)
	}
	c.rows[y] = lengthened(c.rows[y], last+1)
	for x := r.Min.X / c.side; x <= last; x++ {
		inCell := image.Rect(max(r.Min.X, x*c.side), r.Min.Y, min(r.Max.X, (x+1)*c.side), r.Max.Y)
		c.rows[y][x] = c.rows[y][x].Union(inCell)
	}
}

func lengthened[T any](list []T, length int) []T {
	return append(list, make([]T, max(length-len(list), 0))...)
}

// boxes joins the changes of neighbouring cells. While that gives too many, it
// doubles the cells' size.
func (c *cells) boxes() []image.Rectangle {
	if boxes := c.groups(); len(boxes) <= maxBoxes {
		boxes = joinOverlapping(boxes)
		slices.SortFunc(boxes, func(a, b image.Rectangle) int { return cmp.Or(a.Min.Y-b.Min.Y, a.Min.X-b.Min.X) })
		return boxes
	}
	coarser := cells{side: 2 * c.side}
	for _, row := range c.rows {
		for _, r := range row {
			coarser.add(r)
		}
	}
	return coarser.boxes()
}

// groups gives a box for each set of cells that touch, at a side or a corner.
func (c *cells) groups() (boxes []image.Rectangle) {
	left := cells{rows: make([][]image.Rectangle, len(c.rows))}
	for y, row := range c.rows {
		left.rows[y] = slices.Clone(row)
	}
	for y, row := range left.rows {
		for x := range row {
			if !row[x].Empty() {
				boxes = append(boxes, left.takeGroup(image.Pt(x, y)))
			}
		}
	}
	return boxes
}

// takeGroup empties a cell and all that are joined to it, and returns the box around their changes.
func (c *cells) takeGroup(first image.Point) (box image.Rectangle) {
	for todo := []image.Point{first}; len(todo) > 0; {
		at := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		for y := max(at.Y-1, 0); y <= min(at.Y+1, len(c.rows)-1); y++ {
			for x := max(at.X-1, 0); x <= min(at.X+1, len(c.rows[y])-1); x++ {
				if cell := &c.rows[y][x]; !cell.Empty() {
					box, *cell = box.Union(*cell), image.Rectangle{}
					todo = append(todo, image.Pt(x, y))
				}
			}
		}
	}
	return box
}

func joinOverlapping(boxes []image.Rectangle) []image.Rectangle {
	for i, box := range boxes {
		if j := slices.IndexFunc(boxes[:i], box.Overlaps); j >= 0 {
			boxes[j] = boxes[j].Union(box)
			return joinOverlapping(slices.Delete(boxes, i, i+1))
		}
	}
	return boxes
}

// grouped gives a box for each cluster of small marks.
func grouped(marks []image.Rectangle) []image.Rectangle {
	const mostGroups = 200 // more are joined, which bounds the time that naming them takes
	for side := windowSide; ; side *= 2 {
		grid := cells{side: side}
		for _, mark := range marks {
			// A mark may reach into the next row of cells.
			split := min((mark.Min.Y/side+1)*side, mark.Max.Y)
			grid.add(image.Rect(mark.Min.X, mark.Min.Y, mark.Max.X, split))
			grid.add(image.Rect(mark.Min.X, split, mark.Max.X, mark.Max.Y))
		}
		if boxes := grid.groups(); len(boxes) <= mostGroups {
			return joinOverlapping(boxes)
		}
	}
}
