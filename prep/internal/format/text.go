package format

import (
	"errors"
	"path"
	"slices"
	"strings"
	"sync"

	"viewimage/env/fault"
	"viewimage/prep/internal/container"
	"viewimage/prep/internal/document"
)

// ErrNoText is a file of a format that has no text to read. Plain text is one, since it may be a key or a secret.
var ErrNoText = fault.NoText.Errorf("it is not a PDF, an Office file or a drawing")

// CheckHasText refuses a blob by its first bytes, before any work is spent on it.
func CheckHasText(blob document.Blob) error {
	f, err := identify(blob)
	if errors.Is(err, fault.NotImage) || err == nil && !f.text {
		return ErrNoText
	}
	return err
}

// IsDocumentName reports whether a name has the extension of a format that has text, or of a zip.
func IsDocumentName(name string) bool { return documentsInFolders().Name(name) }

func knownDocuments() container.Known {
	return known(slices.DeleteFunc(table(), func(f format) bool { return !f.text }))
}

// known is how a container tells which of its members have one of these formats. TGA has no signature, so first bytes
// do not prove one.
func known(formats []format) container.Known {
	var extensions []string
	for _, f := range formats {
		extensions = append(extensions, strings.Fields(f.extensions)...)
	}
	return container.Known{
		Name: func(name string) bool {
			return slices.Contains(extensions, strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")))
		},
		Head: func(head []byte) bool {
			return slices.ContainsFunc(formats, func(f format) bool { return f.name != "tga" && f.sniff(head) })
		},
	}
}

// The table is read once, because these may be asked of very many names.
var documentsInFolders, picturesInFolders = sync.OnceValue(knownDocuments), sync.OnceValue(knownPictures)
