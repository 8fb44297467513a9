package pdf

import "slices"

// picture is an image or a figure, which may be made of many objects.
type picture struct {
	box         box
	description string
	imageArea   float32 // of the images among its parts
	slanted     int     // steps of its paths
}

// pictures leaves out ornaments, which are small or simple and have no description.
func (p *page) pictures(objects pageObjects) []picture {
	const (
		smallestSide = 24
		leastSlanted = 30 // more than a few rounded frames have
		mostPictures = 200
		near         = 6
	)
	if len(objects.shapes) == 0 {
		return nil
	}
	descriptions := p.descriptions()
	var all []picture
	for _, s := range objects.shapes {
		part := picture{box: s.box}
		if len(descriptions) > 0 {
			part.description = descriptions[p.exports.call("FPDFPageObj_GetMarkedContentID", s.outer)]
		}
		switch {
		case s.kind == imageKind:
			part.imageArea = s.box.area()
		case s.slanted > 0 && !s.mayBeFrame():
			part.slanted = s.slanted
		case part.description == "":
			continue
		}
		all = slices.DeleteFunc(all, func(other picture) bool {
			same := other.description == part.description &&
				(part.description != "" || other.box.grown(near).meets(part.box))
			if same {
				part.box = part.box.union(other.box)
				part.imageArea, part.slanted = part.imageArea+other.imageArea, part.slanted+other.slanted
			}
			return same
		})
		if all = append(all, part); len(all) > mostPictures {
			all = slices.Delete(all, smallest(all), smallest(all)+1)
		}
	}
	return slices.DeleteFunc(all, func(f picture) bool {
		small := min(f.box.width(), f.box.height()) < smallestSide/2 || f.box.area() < smallestSide*smallestSide*2
		return f.description == "" && (small || f.imageArea < f.box.area()/4 && f.slanted < leastSlanted)
	})
}

func smallest(pictures []picture) (index int) {
	for i, f := range pictures {
		if f.box.area() < pictures[index].box.area() {
			index = i
		}
	}
	return index
}

// mayBeFrame reports whether a path has the points of a rectangle with round corners.
func (s shape) mayBeFrame() bool { return s.slanted <= 4 && s.points >= 16 }

// mayBeLetters reports whether a path could be the outline of text.
func (s shape) mayBeLetters() bool {
	return s.kind == pathKind && s.filled && s.slanted >= 2 && s.points >= 8 &&
		(s.box.height() < 40 || s.points > 500)
}

// descriptions are the alternative texts of a tagged page's figures, by the numbers of their marked content.
func (p *page) descriptions() map[uint32]string {
	e := p.exports
	tree := e.call("FPDF_StructTree_GetForPage", p.address)
	if tree == 0 {
		return nil
	}
	defer e.call("FPDF_StructTree_Close", tree)
	found, budget := map[uint32]string{}, 200_000
	var visit func(element uint32, description string, depth int)
	visit = func(element uint32, description string, depth int) {
		if element == 0 || depth > 64 {
			return
		}
		if size := e.call("FPDF_StructElement_GetAltText", element, 0, 0); size > 2 {
			description = e.wideText(
				size,
				func(to uint32) { e.call("FPDF_StructElement_GetAltText", element, to, size) },
			)
		}
		for i := range uint32(max(int32(e.call("FPDF_StructElement_CountChildren", element)), 0)) {
			if budget--; budget < 0 {
				return
			}
			if description != "" {
				if id := e.call("FPDF_StructElement_GetChildMarkedContentID", element, i); int32(id) >= 0 {
					found[id] = description
				}
			}
			visit(e.call("FPDF_StructElement_GetChildAtIndex", element, i), description, depth+1)
		}
	}
	for i := range int32(e.call("FPDF_StructTree_CountChildren", tree)) {
		visit(e.call("FPDF_StructTree_GetChildAtIndex", tree, uint32(i)), "", 0)
	}
	return found
}
