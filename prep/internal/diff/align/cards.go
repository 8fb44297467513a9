package align

import (
	"bytes"
	"cmp"
	"image"
	"slices"

	"viewimage/prep/internal/raster"
)

const (
	meshStep    = 4  // pixels between the rows and columns on which outlines are sought
	outlineStep = 18 // in brightness, which sums three channels: more than compression leaves on a plain background
	leastCard   = 48 // pixels on each side
	sizeSlack   = 6  // by which the outlines of like cards differ, since a shadow fades out
	mostCards   = 256
)

// outlines returns the box around each connected set of edges that is large enough for a card.
func outlines(p raster.Plane) (boxes []image.Rectangle) {
	v := newView(p, bounds(p), down)
	mesh := image.Rect(0, 0, (p.Width-1)/meshStep, (p.Height-1)/meshStep)
	edges := make([]bool, area(mesh))
	raster.Bands(mesh.Dy(), linesPerJob, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			v.markEdges(edges[y*mesh.Dx():][:mesh.Dx()], y*meshStep)
		}
	})
	for i := range edges {
		if !edges[i] {
			continue
		}
		cells := takeConnected(edges, mesh, image.Pt(i%mesh.Dx(), i/mesh.Dx()))
		if min(cells.Dx(), cells.Dy())*meshStep >= leastCard {
			box := image.Rectangle{Min: cells.Min.Mul(meshStep), Max: cells.Max.Mul(meshStep).Add(image.Pt(1, 1))}
			box = tighten(p, box)
			if cells.Max.Y == mesh.Max.Y { // the bottom of the picture cuts it off
				box.Max.Y = p.Height
			}
			boxes = append(boxes, box)
		}
	}
	return boxes
}

// markEdges marks the knots of one row of the mesh that have an edge near them.
func (v view) markEdges(marks []bool, line int) {
	const batch = 8 // knots, which are passed over at once where all is of one colour
	for from := 0; from < len(marks); from += batch {
		to := min(from+batch, len(marks))
		if v.oneColour(span{line, line + meshStep + 1}, span{from * meshStep, to*meshStep + 1}) {
			continue
		}
		for knot := from; knot < to; knot++ {
			marks[knot] = v.edgeNear(line, knot*meshStep)
		}
	}
}

// oneColour reports whether all pixels of a part are equal. The lines must be rows.
func (v view) oneColour(lines, positions span) bool {
	row := func(line int) []byte {
		return v.pix[line*v.lineStep:][positions.from*v.positionStep : positions.to*v.positionStep]
	}
	first := row(lines.from)
	for line := lines.from + 1; line < lines.to; line++ {
		if !bytes.Equal(row(line), first) {
			return false
		}
	}
	return bytes.Equal(first[v.positionStep:], first[:len(first)-v.positionStep])
}

// edgeNear reports whether an edge crosses the mesh to the right of a knot or below it.
func (v view) edgeNear(line, position int) bool {
	knot := v.brightness(line, position)
	for i := 1; i <= meshStep; i++ {
		if max(abs(v.brightness(line, position+i)-knot), abs(v.brightness(line+i, position)-knot)) > outlineStep {
			return true
		}
	}
	return false
}

// takeConnected clears the marks that are connected to one, and returns the box around them.
func takeConnected(marks []bool, all image.Rectangle, start image.Point) (box image.Rectangle) {
	for todo := []image.Point{start}; len(todo) > 0; {
		at := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		cell := image.Rect(at.X, at.Y, at.X+1, at.Y+1)
		box = box.Union(cell)
		around := cell.Inset(-1).Intersect(all)
		for y := around.Min.Y; y < around.Max.Y; y++ {
			for x := around.Min.X; x < around.Max.X; x++ {
				if marks[y*all.Dx()+x] {
					marks[y*all.Dx()+x] = false
					todo = append(todo, image.Pt(x, y))
				}
			}
		}
	}
	return box
}

// cardSize is the size of the like boxes that cover most, among those that stand side by side. It is zero if none do.
func cardSize(boxes []image.Rectangle) (size image.Point) {
	if len(boxes) > 4*mostCards {
		return size
	}
	most := 0
	for _, box := range boxes {
		covered, beside := 0, false
		for _, other := range boxes {
			if nearSize(box.Size(), other.Size()) {
				covered += area(other)
				beside = beside || other != box && sameRow(box, other)
			}
		}
		if beside && covered > most {
			size, most = box.Size(), covered
		}
	}
	return size
}

func nearSize(a, b image.Point) bool { return max(abs(a.X-b.X), abs(a.Y-b.Y)) <= sizeSlack }

func sameRow(a, b image.Rectangle) bool { return abs(a.Min.Y-b.Min.Y) < leastCard/2 }

// A card is one of the like blocks of a grid.
type card struct {
	box       image.Rectangle
	cutOff    bool  // by the bottom of the picture
	thumbnail []int // mean colours, row by row
}

// cardsOf returns the boxes of about one size as cards, in reading order.
func cardsOf(p raster.Plane, boxes []image.Rectangle, size image.Point) (cards []card) {
	for _, box := range boxes {
		cutOff := box.Max.Y == p.Height && box.Dy() < size.Y
		if nearSize(box.Size(), size) || cutOff && nearSize(image.Pt(box.Dx(), size.Y), size) {
			cards = append(cards, card{box, cutOff, thumbnail(p, box, size)})
		}
	}
	slices.SortFunc(cards, func(a, b card) int {
		if sameRow(a.box, b.box) {
			return cmp.Compare(a.box.Min.X, b.box.Min.X)
		}
		return cmp.Compare(a.box.Min.Y, b.box.Min.Y)
	})
	return cards
}

// tighten takes the background off each side of a box, which then depends on neither the mesh nor compression.
func tighten(p raster.Plane, box image.Rectangle) image.Rectangle {
	const reach = 3 * meshStep // a block of a JPEG file, and a step of the mesh
	for _, ax := range []axis{down, sideways} {
		lines, positions := ax.length(box), ax.other().length(box)
		first := lineSums(p, ax.slice(box, span{0, reach}), ax)
		last := lineSums(p, ax.slice(box, span{lines - reach, lines}), ax)
		slices.Reverse(last)
		box = ax.slice(box, span{backgroundLines(first, positions), lines - backgroundLines(last, positions)})
	}
	return box
}

// backgroundLines counts the lines that come before an outline. It passes over the ripples that a strong one makes.
func backgroundLines(sums []int, positions int) int {
	strongest := max(slices.Max(sums)-sums[0], sums[0]-slices.Min(sums))
	ripple := min(max(strongest/2, outlineStep*positions/2), 2*outlineStep*positions)
	return max(slices.IndexFunc(sums, func(sum int) bool { return abs(sum-sums[0]) > ripple }), 0)
}

// lineSums adds up the brightness of each line of a box.
func lineSums(p raster.Plane, box image.Rectangle, ax axis) []int {
	v := newView(p, box, ax)
	sums := make([]int, v.lines)
	for line := range sums {
		for position := range v.positions {
			sums[line] += v.brightness(line, position)
		}
	}
	return sums
}

// thumbnail shrinks a card of about some size. It has fewer rows if the card is cut off.
func thumbnail(p raster.Plane, box image.Rectangle, size image.Point) []int {
	const side = 16
	tile := size.Sub(image.Pt(meshStep, meshStep)).Div(side)
	v := newView(p, box, down)
	rows, columns := min(side, v.lines/tile.Y), min(side, v.positions/tile.X)
	sums := make([]int, 3*side*rows)
	for y := range rows * tile.Y {
		for column := range columns {
			colour := sums[3*(y/tile.Y*side+column):][:3]
			for x := column * tile.X; x < (column+1)*tile.X; x++ {
				for channel, level := range v.at(y, x) {
					colour[channel] += int(level)
				}
			}
		}
	}
	for i := range sums {
		sums[i] /= tile.X * tile.Y
	}
	return sums
}

// unlikeness is the mean difference between two cards, in levels.
func unlikeness(a, b card) float64 {
	shared, total := min(len(a.thumbnail), len(b.thumbnail)), 0
	for i := range shared {
		total += abs(a.thumbnail[i] - b.thumbnail[i])
	}
	return float64(total) / float64(max(shared, 1))
}
