package pdf

import "slices"

// needNoAppearance are the annotations that are no mark on the page, or that the form filler draws.
var needNoAppearance = []string{"Link", "Popup", "Widget"}

// annotation is its dictionary, and PDFium's handle on it.
type annotation struct {
	object
	handle uint32
}

// annotations yields those of a page, as the file lists them.
func (p *page) annotations(yield func(annotation) bool) {
	e := p.exports
	for i := range int32(e.call("FPDFPage_GetAnnotCount", p.address)) {
		handle := e.call("FPDFPage_GetAnnot", p.address, uint32(i))
		if handle == 0 {
			continue
		}
		more := yield(annotation{object{e, e.word(handle + annotationDictionaryAt)}, handle})
		e.call("FPDFPage_CloseAnnot", handle)
		if !more {
			return
		}
	}
}

func (a annotation) hidden() bool {
	const hidden, notOnScreen = 2, 32
	return int(a.get("F").number(0))&(hidden|notOnScreen) != 0
}

// withoutAppearance yields each annotation that should be seen but has no drawing.
func (p *page) withoutAppearance(yield func(annotation) bool) {
	for a := range p.annotations {
		kind := a.get("Subtype").text()
		bareFrame := kind == "FreeText" && a.get("PDFIUM_HasGeneratedAP").exists() // PDFium may leave its text out
		skip := a.get("AP").exists() && !bareFrame || slices.Contains(needNoAppearance, kind) || a.hidden()
		if !skip && !yield(a) {
			return
		}
	}
}

// addAppearances draws the annotations that a viewer would, and PDFium does not.
func (p *page) addAppearances() {
	e := p.exports
	for a := range p.withoutAppearance {
		content := appearance(a)
		if content == "" {
			continue
		}
		wide, _ := utf16LE.NewEncoder().String(content + "\x00") // the content is ASCII
		if buffer := e.call("malloc", uint32(len(wide))); buffer != 0 {
			const normalMode = 0
			e.memory.WriteString(buffer, wide)
			e.call("FPDFAnnot_SetAP", a.handle, normalMode, buffer)
			e.call("free", buffer)
		}
	}
}

// marksMissing must follow the drawing, which gives an appearance to each annotation that PDFium can make one for.
func (p *page) marksMissing() bool {
	for range p.withoutAppearance {
		return true
	}
	return false
}
