package pdf

import (
	"cmp"
	"image/color"
	"slices"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/layout"
)

// checkBox is a small square or ring that is drawn beside a word.
type checkBox struct {
	box    box
	figure figure
	label  *layout.Word
	sign   string // empty if it holds something that is no sure tick
}

// checkBoxes gives a word for each box and button of a printed form. One that holds an unknown mark may be an
// icon, so it counts only on a page where one like it is ticked.
func (p *page) checkBoxes(words []layout.Word, objects pageObjects, notes notes) (signs []layout.Word) {
	boxes := p.findCheckBoxes(words, objects, annotatedAreas(notes))
	for _, b := range boxes {
		isTickedTwin := func(other checkBox) bool {
			return (other.sign == "☑" || other.sign == "◉") && other.figure == b.figure &&
				abs(other.box.width()-b.box.width()) < b.box.width()/5
		}
		switch {
		case b.sign != "" || slices.ContainsFunc(boxes, isTickedTwin):
			// One that is not sure keeps its place, or its word would seem to have the next one's sign.
			signs = append(signs, layout.Word{
				Word:   block.Word{Text: cmp.Or(b.sign, "\ufffd"), Box: b.box.pixels(p.size)},
				Bounds: b.box.rect(),
				Origin: layout.Point{X: b.box.min.x, Y: b.label.Origin.Y},
				Size:   b.label.Size,

				IsChoice: true,
			})
		default:
			signs = append(signs, p.marked("", b.box, &block.Mark{Role: block.Picture}))
		}
	}
	return signs
}

// annotatedAreas are where a box may be ticked by something that is not among the page's shapes.
func annotatedAreas(n notes) (areas []box) {
	for _, w := range slices.Concat(n.fields, n.comments) {
		areas = append(areas, boxOf(w.Bounds))
	}
	for _, l := range n.lines {
		areas = append(areas, between(point{l.From.X, l.From.Y}, point{l.To.X, l.To.Y}))
	}
	return areas
}

func (p *page) findCheckBoxes(words []layout.Word, objects pageObjects, annotated []box) (boxes []checkBox) {
	const smallest, largest, mostTries = 5, 24, 2000
	var seen []box
	for i, s := range objects.shapes {
		side := s.box.width()
		if side < smallest || side > largest || abs(side-s.box.height()) > side/10 || len(seen) == mostTries {
			continue
		}
		b := checkBox{box: s.box, figure: p.exports.figureOf(s)}
		if b.figure != squareFigure && b.figure != roundFigure ||
			slices.ContainsFunc(seen, func(other box) bool { return other.holds(s.box.centre()) }) {
			continue
		}
		seen = append(seen, s.box)
		if b.label = labelOf(s.box, words); b.label != nil && !slices.ContainsFunc(annotated, s.box.meets) &&
			p.readCheckBox(&b, objects.shapes[i:], objects.rules) {
			boxes = append(boxes, b)
		}
	}
	return boxes
}

// labelOf finds a word just beside a box, or nil if there is none or one is written in the box. Both sides count,
// or "Yes ◉ No ○" would lose its last sign and read as No.
func labelOf(b box, words []layout.Word) (label *layout.Word) {
	inside := b.grown(-b.width() / 4)
	for i := range words {
		w := &words[i]
		if w.Mark.Has(block.Hidden) {
			continue
		}
		if boxOf(w.Bounds).meets(inside) {
			return nil
		}
		gap, rise := max(w.Bounds.Left-b.max.x, b.min.x-w.Bounds.Right), w.Origin.Y-b.centre().y
		if w.Turns == 0 && gap < 1.5*w.Size && 0 < rise && rise < 0.75*w.Size &&
			0.55*w.Size < b.width() && b.width() < 2*w.Size {
			label = w
		}
	}
	return label
}

// readCheckBox sets the sign from the shapes that are drawn from the box on. It reports false for a patch of colour.
func (p *page) readCheckBox(b *checkBox, shapes []shape, rules []layout.Rule) bool {
	white := color.NRGBA{255, 255, 255, 255}
	ground, inside := white, b.box.grown(-b.box.width()/5)
	var marks []shape
	for _, s := range shapes {
		switch {
		case !s.box.meets(inside):
		case s.box.width() < 0.8*b.box.width() || p.exports.figureOf(s) != b.figure:
			if s.filled || s.box.width() < 3*b.box.width() { // not a frame round the whole form
				marks = append(marks, s)
			}
		case s.filled && s.colour.A == 255:
			ground, marks = s.colour, nil
		case s.filled:
			ground = blend(s.colour, ground)
		}
	}
	isLight := !standsOut(ground, white)
	if len(marks) == 0 {
		b.sign = map[figure]string{squareFigure: "☐", roundFigure: "○"}[b.figure]
		isOutline := func(s shape) bool {
			return b.box.grown(2).holds(s.box.min) && s.box.meets(inside) && (s.stroked || standsOut(s.colour, white))
		}
		crosses := func(r layout.Rule) bool { return boxOf(layout.Rect(r)).meets(inside) }
		return isLight && slices.ContainsFunc(shapes, isOutline) && !slices.ContainsFunc(rules, crosses)
	}
	mark := marks[0]
	if len(marks) > 1 || !b.box.holds(mark.box.centre()) {
		return b.box.grown(b.box.width()).holds(mark.box.min)
	}
	switch figure := p.exports.figureOf(mark); {
	case figure == tickFigure && standsOut(p.exports.strokeColour(mark.address), ground):
		b.sign = "☑"
	case figure == roundFigure && b.figure == roundFigure && mark.filled && isLight && standsOut(mark.colour, ground):
		b.sign = "◉"
	}
	return true
}

func blend(ink, ground color.NRGBA) color.NRGBA {
	mix := func(a, b uint8) uint8 { return uint8((int(a)*int(ink.A) + int(b)*int(255-ink.A)) / 255) }
	return color.NRGBA{mix(ink.R, ground.R), mix(ink.G, ground.G), mix(ink.B, ground.B), 255}
}

// standsOut tells a tick from one that a form keeps in every box, in the colour of the box.
func standsOut(ink, ground color.NRGBA) bool {
	apart := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return max(apart(ink.R, ground.R), apart(ink.G, ground.G), apart(ink.B, ground.B))*int(ink.A)/255 > 24
}
