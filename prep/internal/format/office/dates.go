package office

import (
	"archive/zip"
	"bytes"

	"viewimage/env/lazy"
	"viewimage/prep/internal/container/archive"
)

var monthFirst = lazy.Regexp(`formatCode="(\[\$-409\])?mm?\\?[/.-]dd?\\?[/.-]yy(yy)?`)

// withYearsFirst rewrites a workbook that LibreOffice has converted as an American. It has put the month first in each
// date that follows the reader's country, and left no sign of which those were.
func withYearsFirst(workbook []byte) ([]byte, error) {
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
	to, err := w.Create(styles.Name)
	if err == nil {
		_, err = to.Write(monthFirst().ReplaceAllLiteral(text, []byte(`formatCode="yyyy-mm-dd`)))
	}
	return err
}
