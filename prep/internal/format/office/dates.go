package office

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"

	"viewimage/env/lazy"
	"viewimage/prep/internal/container/archive"
)

// americanDate captures a format's number, and its time of day if it has one.
var americanDate = lazy.Regexp(`<numFmt numFmtId="(\d+)" formatCode="\[\$-409\]m/d/yyyy(\\ h:mm)?"`)

// withBuiltInDates gives a converted xls file back the two formats that follow the reader's country. LibreOffice has
// spelled them out for its own, which is set to be America.
func withBuiltInDates(workbook []byte) ([]byte, error) {
	parts, err := zip.NewReader(bytes.NewReader(workbook), int64(len(workbook)))
	if err != nil {
		return nil, err
	}
	var rewritten bytes.Buffer
	w := zip.NewWriter(&rewritten)
	for _, part := range parts.File {
		if part.Name == "xl/styles.xml" {
			err = rewriteDates(w, part)
		} else {
			err = w.Copy(part)
		}
		if err != nil {
			return nil, err
		}
	}
	err = w.Close()
	return rewritten.Bytes(), err
}

func rewriteDates(w *zip.Writer, styles *zip.File) error {
	const mostBytes = 256 << 20
	text, err := archive.Head(styles, mostBytes)
	if err != nil {
		return err
	}
	const date, dateAndTime = "14", "22"
	for _, format := range americanDate().FindAllSubmatch(text, 2) {
		builtIn := date
		if format[2] != nil {
			builtIn = dateAndTime
		}
		const use = `<xf numFmtId="%s"`
		text = bytes.ReplaceAll(text, fmt.Appendf(nil, use, format[1]), fmt.Appendf(nil, use, builtIn))
	}
	to, err := w.Create(styles.Name)
	if err == nil {
		_, err = to.Write(text)
	}
	return err
}

var defaultLanguage = lazy.Regexp(`fo:language="([a-z]+)"`)

// isInAnotherLanguage holds for an OpenDocument workbook that is not in English. Its formats name no language if they
// have their author's.
func (f *file) isInAnotherLanguage() bool {
	const mostBytes = 1 << 20 // the default style comes first
	if f.Kind.family != workbooks || f.Zipped == nil {
		return false
	}
	part := f.Zipped.Find("styles.xml")
	if part == nil {
		return false
	}
	styles, _ := archive.Head(part, mostBytes) // the copy has told of any fault
	found := defaultLanguage().FindSubmatch(styles)
	return found != nil && !slices.Contains([]string{"en", "zxx", "none"}, string(found[1]))
}
