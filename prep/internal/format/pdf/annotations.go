package pdf

import (
	"slices"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// needNoAppearance are the annotations that are no mark on the page, or that
// the form filler draws.
var needNoAppearance = []enums.FPDF_ANNOTATION_SUBTYPE{
	enums.FPDF_ANNOT_SUBTYPE_LINK, enums.FPDF_ANNOT_SUBTYPE_POPUP, enums.FPDF_ANNOT_SUBTYPE_WIDGET,
}

// marksMissing must follow the drawing, which gives an appearance to each
// annotation that PDFium can make one for.
func marksMissing(library pdfium.Pdfium, page requests.Page) bool {
	all, err := library.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: page})
	if err != nil {
		return false
	}
	for i := range all.Count {
		a, err := library.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: page, Index: i})
		if err != nil {
			continue
		}
		missing := undrawn(library, a.Annotation)
		_, _ = library.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: a.Annotation}) // it only frees
		if missing {
			return true
		}
	}
	return false
}

func undrawn(library pdfium.Pdfium, a references.FPDF_ANNOTATION) bool {
	kind, err := library.FPDFAnnot_GetSubtype(&requests.FPDFAnnot_GetSubtype{Annotation: a})
	if err != nil || slices.Contains(needNoAppearance, kind.Subtype) {
		return false
	}
	flags, err := library.FPDFAnnot_GetFlags(&requests.FPDFAnnot_GetFlags{Annotation: a})
	if err != nil || flags.Flags&(enums.FPDF_ANNOT_FLAG_HIDDEN|enums.FPDF_ANNOT_FLAG_NOVIEW) != 0 {
		return false
	}
	appearance, err := library.FPDFAnnot_HasKey(&requests.FPDFAnnot_HasKey{Annotation: a, Key: "AP"})
	return err == nil && !appearance.HasKey
}
