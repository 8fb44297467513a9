package office

import (
	"bytes"
	"encoding/xml"
	"strconv"
	"strings"

	"viewimage/prep/internal/format/office/opc"
)

func (w *widener) sharedString(index int) string {
	for index >= len(w.strings) {
		token, err := w.decoder.Token()
		if err != nil {
			return ""
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "si" {
			var item struct {
				Plain string   `xml:"t"`
				Runs  []string `xml:"r>t"`
				Sizes []struct {
					Points string `xml:"val,attr"`
				} `xml:"r>rPr>sz"`
			}
			_ = w.decoder.DecodeElement(&item, &start) // the next token fails too
			for _, size := range item.Sizes {
				w.sizes[len(w.strings)] = max(w.sizes[len(w.strings)], points(size.Points))
			}
			w.strings = append(w.strings, item.Plain+strings.Join(item.Runs, ""))
		}
	}
	w.used[index] = true
	return w.strings[index]
}

// usedStrings is the part of the shared strings, without those that only a large sheet has.
func (w *widener) usedStrings() []byte {
	part := bytes.NewBufferString(`<sst xmlns="` + sheetsNamespace + `">`)
	for index, text := range w.strings {
		if !w.used[index] {
			part.WriteString("<si/>")
			continue
		}
		part.WriteString(`<si><t xml:space="preserve">`)
		_ = xml.EscapeText(part, []byte(text)) // a buffer takes all
		part.WriteString("</t></si>")
	}
	return append(part.Bytes(), "</sst>"...)
}

// contentOf gives a cell's text, and its style at the size of its largest letters.
func (w *widener) contentOf(cell *opc.Node) (text string, style cellStyle) {
	style = cellStyle{size: usualFontSize, scale: 1}
	if index := cell.Int("s", 0); index >= 0 && index < len(w.styles) {
		style = w.styles[index]
	}
	switch cell.Attr("t") {
	case "s":
		if index, err := strconv.Atoi(cell.Child("v").Content()); err == nil && index >= 0 {
			text = w.sharedString(index)
			style = style.atLeast(w.sizes[index])
		}
	case "str":
		text = cell.Child("v").Content()
	case "inlineStr":
		text = cell.Child("is").Content()
		for size := range cell.Below("sz") {
			style = style.atLeast(points(size.Val()))
		}
	}
	if formula := cell.Child("f").Content(); text == "" && style.wraps && strings.Contains(formula, `"`) {
		text = formula // it has no result yet, and its words are the best guess
	}
	return text, style
}
