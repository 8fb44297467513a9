package format

import (
	"path"
	"slices"
	"strings"

	"viewimage/prep/internal/container"
)

// Purpose is what a call does with a file. It decides which files of a container are its members.
type Purpose uint8

// The purposes.
const (
	Looking Purpose = iota
	Reading         // nothing is laid out unless that is asked for
	Comparing
)

// Members tells which files of a container count. It reads the table once, because it may be asked of very many.
func (p Purpose) Members() container.Known {
	formats := slices.DeleteFunc(table(), func(f format) bool { return !p.takes(f) })
	var extensions []string
	for _, f := range formats {
		extensions = append(extensions, strings.Fields(f.extensions)...)
	}
	return container.Known{
		Name: func(name string) bool {
			extension := strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))
			return slices.Contains(extensions, extension) && (extension != "zip" || p == Reading)
		},
		Head: func(head []byte) bool { // TGA has no signature, so first bytes do not prove one
			return slices.ContainsFunc(formats, func(f format) bool { return f.name != "tga" && f.sniff(head) })
		},
	}
}

func (p Purpose) takes(f format) bool {
	return !f.container || p != Looking && f.text
}
