package office

import (
	"strings"

	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/format/office/unlink"
)

// Kind is one kind of Office file.
type Kind struct {
	Name   string // its usual extension
	filter string // LibreOffice's name for the code that reads it
}

const (
	openDocument = "application/vnd.oasis.opendocument."
	openXML      = "application/vnd.openxmlformats-officedocument."
	microsoft    = "application/vnd.ms-"

	word       = "MS Word 2007 XML"
	powerPoint = "Impress MS PowerPoint 2007 XML"
	excel      = "Calc MS Excel 2007 XML"
)

// kinds go by the media type of the file, or of its main part.
var kinds = map[string]Kind{
	openXML + "wordprocessingml.document.main+xml":              {"docx", word},
	openXML + "wordprocessingml.template.main+xml":              {"dotx", word + " Template"},
	microsoft + "word.document.macroEnabled.main+xml":           {"docm", word + " VBA"},
	microsoft + "word.template.macroEnabledTemplate.main+xml":   {"dotm", word + " Template"},
	openXML + "presentationml.presentation.main+xml":            {"pptx", powerPoint},
	openXML + "presentationml.slideshow.main+xml":               {"ppsx", powerPoint},
	openXML + "presentationml.template.main+xml":                {"potx", powerPoint + " Template"},
	microsoft + "powerpoint.presentation.macroEnabled.main+xml": {"pptm", powerPoint + " VBA"},
	microsoft + "powerpoint.slideshow.macroEnabled.main+xml":    {"ppsm", powerPoint},
	microsoft + "powerpoint.template.macroEnabled.main+xml":     {"potm", powerPoint + " Template"},
	openXML + "spreadsheetml.sheet.main+xml":                    {"xlsx", excel},
	openXML + "spreadsheetml.template.main+xml":                 {"xltx", excel + " Template"},
	microsoft + "excel.sheet.macroEnabled.main+xml":             {"xlsm", "Calc MS Excel 2007 VBA XML"},
	microsoft + "excel.template.macroEnabled.main+xml":          {"xltm", excel + " Template"},
	openDocument + "text":                                       {"odt", "writer8"},
	openDocument + "text-template":                              {"ott", "writer8_template"},
	openDocument + "presentation":                               {"odp", "impress8"},
	openDocument + "presentation-template":                      {"otp", "impress8_template"},
	openDocument + "spreadsheet":                                {"ods", "calc8"},
	openDocument + "spreadsheet-template":                       {"ots", "calc8_template"},
	openDocument + "graphics":                                   {"odg", "draw8"},
	openDocument + "graphics-template":                          {"otg", "draw8_template"},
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
