package compare

import (
	"cmp"
	"image"
	"slices"
)

// areasOf cuts a page into its figures, from top to bottom. Each of some pictures is one, even in a table's cell. Parts
// that overlap are one too, as a chart's bars and axes are, but not with a frame round words.
func areasOf(m *image.NRGBA, pictures []image.Rectangle, holdsWords func(image.Rectangle) bool) []image.Rectangle {
	const mostParts = 2000 // to join; that takes the square of their number
	areas := slices.Concat(pictures, connected(inkedCells(m, pictures)))
	slices.SortFunc(areas, byTop)
	if len(areas) > mostParts {
		return areas
	}
	var frames, joined []image.Rectangle
	for _, area := range areas {
		if area.Empty() {
			continue
		}
		if holdsWords(area) {
			frames = append(frames, area)
			continue
		}
		for {
			at := slices.IndexFunc(joined, area.Inset(-figureCell/2).Overlaps)
			if at < 0 {
				break
			}
			area = area.Union(joined[at])
			joined = slices.Delete(joined, at, at+1)
		}
		joined = append(joined, area)
	}
	return slices.SortedFunc(slices.Values(append(joined, frames...)), byTop)
}

func byTop(a, b image.Rectangle) int {
	return cmp.Or(a.Min.Y-b.Min.Y, a.Min.X-b.Min.X, a.Max.Y-b.Max.Y, a.Max.X-b.Max.X)
}

// inkedCells gives the box of what is not the paper's colour, in each cell that has any outside some pictures.
func inkedCells(m *image.NRGBA, pictures []image.Rectangle) map[image.Point]image.Rectangle {
	cells, blank := map[image.Point]image.Rectangle{}, paper(m, image.Rect(0, 0, m.Rect.Dx(), 1))
	for y := range m.Rect.Dy() {
		for x, row := 0, m.Pix[y*m.Stride:]; x < m.Rect.Dx(); x++ {
			if pixel := [4]byte(row[4*x:]); pixel == blank || !coloursDiffer(pixel[:], blank[:]) {
				continue
			}
			if at := image.Rect(x, y, x+1, y+1); !slices.ContainsFunc(pictures, at.In) {
				cell := at.Min.Div(figureCell)
				cells[cell] = cells[cell].Union(at)
			}
		}
	}
	return cells
}

// connected joins the cells whose ink is near, wherever their grid falls. It empties cells.
func connected(cells map[image.Point]image.Rectangle) (areas []image.Rectangle) {
	for start, area := range cells {
		delete(cells, start)
		for todo := []image.Rectangle{area}; len(todo) > 0; {
			box := todo[len(todo)-1]
			todo, area = todo[:len(todo)-1], area.Union(box)
			for i := range 9 {
				next := box.Min.Div(figureCell).Add(image.Pt(i%3-1, i/3-1))
				if near := cells[next]; near.Overlaps(box.Inset(-figureCell)) {
					delete(cells, next)
					todo = append(todo, near)
				}
			}
		}
		areas = append(areas, area)
	}
	return areas
}
