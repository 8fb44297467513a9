package office

import (
	"archive/zip"
	"bytes"
	"path"
	"slices"

	"viewimage/prep/internal/container/archive"
)

// hasEquation looks in the XML of a zip, or else in the file's data.
func (f *file) hasEquation(data []byte) bool {
	const mostBytes = 64 << 20 // as for a part that is checked
	if f.Zipped == nil {
		return bytes.Contains(data, []byte(`\moMath`)) || bytes.Contains(data, []byte("Equation.3"))
	}
	return f.Kind.family != workbooks && slices.ContainsFunc(f.Zipped.Files, func(part *zip.File) bool {
		if path.Ext(part.Name) != ".xml" {
			return false
		}
		text, _ := archive.Head(part, mostBytes) // the copy has told of any fault
		return bytes.Contains(text, []byte(":oMath>")) || bytes.Contains(text, []byte("opendocument.formula"))
	})
}
