package pdf

import "viewimage/prep/internal/block"

// filledField is a field whose value should show as letters.
type filledField struct {
	mark   *block.Mark
	inside box // its frame
}

func showsLetters(widget object) bool {
	kind := holder(widget, "FT").textAt("FT")
	return kind == "Tx" || kind == "Ch"
}

func insideFrame(widget object, at box) box {
	width := float32(widget.get("BS").get("W").number(1))
	return at.grown(-min(width+1, at.height()/4, at.width()/4))
}

// hideUnseenValues hides the fields that are one flat colour, or that add nothing to the page beneath them.
func (p *page) hideUnseenValues(fields []filledField) error {
	var region box
	for _, f := range fields {
		region = region.union(f.inside)
	}
	var with, without proof
	if region = region.within(p.box()); !region.empty() {
		var err error
		if with, err = p.prove(region, annotated); err != nil {
			return err
		}
		if p.annotationLacksGlyphs() { // a person who has the font sees the value
			return nil
		}
		if without, err = p.prove(region, bare); err != nil {
			return err
		}
	}
	for _, f := range fields {
		if f.inside.empty() || with.isFlat(f.inside) || !with.differs(without, f.inside) {
			f.mark.Within = &block.Mark{Role: block.Hidden}
		}
	}
	return nil
}
