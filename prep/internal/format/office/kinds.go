package office

import (
	"context"
	"strings"

	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/office/sheets"
	"viewimage/prep/internal/format/office/slides"
	"viewimage/prep/internal/format/office/unlink"
	"viewimage/prep/internal/format/office/word"
)

// Kind is one kind of Office file.
type Kind struct {
	Name   string // its usual extension
	filter string // LibreOffice's name for the code that reads it
	family *family
}

// isOpenXML reports whether a reader takes it as it is. The other kinds have extensions of three letters.
func (k Kind) isOpenXML() bool { return len(k.Name) == len("docx") }

// family is the kinds that one program writes.
type family struct {
	mediaType string // of the kind that the others are converted to
	read      func(context.Context, *archive.Archive) (*document.Text, error)
	list      string // the element of the main part that lists the pages
}

var (
	texts     = &family{mediaType: openXML + "wordprocessingml.document.main+xml", read: word.Read}
	decks     = &family{openXML + "presentationml.presentation.main+xml", slides.Read, "sldIdLst"}
	workbooks = &family{openXML + "spreadsheetml.sheet.main+xml", sheets.Read, "sheets"}
	drawings  = &family{} // their text is that of their print
)

// The kinds that are no zips.
var (
	RTF   = Kind{"rtf", "Rich Text Format", texts}
	doc97 = Kind{"doc", "MS Word 97", texts}
	ppt97 = Kind{"ppt", "MS PowerPoint 97", decks}
	xls97 = Kind{"xls", "MS Excel 97", workbooks}
)

const (
	openDocument = "application/vnd.oasis.opendocument."
	openXML      = "application/vnd.openxmlformats-officedocument."
	microsoft    = "application/vnd.ms-"

	writer     = "MS Word 2007 XML"
	impress    = "Impress MS PowerPoint 2007 XML"
	calc       = "Calc MS Excel 2007 XML"
	calcMacros = "Calc MS Excel 2007 VBA XML"
)

// kinds go by the media type of the file, or of its main part.
var kinds = map[string]Kind{
	openXML + "wordprocessingml.document.main+xml":              {"docx", writer, texts},
	openXML + "wordprocessingml.template.main+xml":              {"dotx", writer + " Template", texts},
	microsoft + "word.document.macroEnabled.main+xml":           {"docm", writer + " VBA", texts},
	microsoft + "word.template.macroEnabledTemplate.main+xml":   {"dotm", writer + " Template", texts},
	openXML + "presentationml.presentation.main+xml":            {"pptx", impress, decks},
	openXML + "presentationml.slideshow.main+xml":               {"ppsx", impress, decks},
	openXML + "presentationml.template.main+xml":                {"potx", impress + " Template", decks},
	microsoft + "powerpoint.presentation.macroEnabled.main+xml": {"pptm", impress + " VBA", decks},
	microsoft + "powerpoint.slideshow.macroEnabled.main+xml":    {"ppsm", impress, decks},
	microsoft + "powerpoint.template.macroEnabled.main+xml":     {"potm", impress + " Template", decks},
	openXML + "spreadsheetml.sheet.main+xml":                    {"xlsx", calc, workbooks},
	openXML + "spreadsheetml.template.main+xml":                 {"xltx", calc + " Template", workbooks},
	microsoft + "excel.sheet.macroEnabled.main+xml":             {"xlsm", calcMacros, workbooks},
	microsoft + "excel.template.macroEnabled.main+xml":          {"xltm", calc + " Template", workbooks},
	openDocument + "text":                                       {"odt", "writer8", texts},
	openDocument + "text-template":                              {"ott", "writer8_template", texts},
	openDocument + "presentation":                               {"odp", "impress8", decks},
	openDocument + "presentation-template":                      {"otp", "impress8_template", decks},
	openDocument + "spreadsheet":                                {"ods", "calc8", workbooks},
	openDocument + "spreadsheet-template":                       {"ots", "calc8_template", workbooks},
	openDocument + "graphics":                                   {"odg", "draw8", drawings},
	openDocument + "graphics-template":                          {"otg", "draw8_template", drawings},
}

// Recognise tells an Office file from any other zip, by what it says of itself.
func Recognise(zipped *archive.Archive) (Kind, bool) {
	head := func(name string, limit int64) []byte {
		file := zipped.Find(name)
		if file == nil {
			return nil
		}
		data, _ := archive.Head(file, limit) // what cannot be read is left to be a plain zip
		return data
	}
	if kind, known := kinds[strings.TrimSpace(string(head("mimetype", 100)))]; known {
		return kind, true
	}
	for _, mediaType := range unlink.ContentTypes(head("[Content_Types].xml", 4<<20)) {
		if kind, known := kinds[mediaType]; known {
			return kind, true
		}
	}
	return Kind{}, false
}
