package archive

import (
	"archive/zip"
	"cmp"
	"slices"

	"viewimage/prep/internal/document"
)

// Policy says which members of a zip may not be read. They are then not shown, named or counted. A blob brings its
// own by having this method.
type Policy interface {
	Withholds(member string) bool // is given a clean path with slashes
}

// PolicyOf is that of a blob, or nil.
func PolicyOf(blob document.Blob) Policy {
	policy, _ := blob.(Policy)
	return policy
}

func (a *Archive) withholds(file *zip.File) bool {
	return a.Policy != nil && slices.ContainsFunc(readings(file), a.Policy.Withholds)
}

// Allowed is the archive less the members that are withheld, for a reader that takes its Files as they are.
func (a *Archive) Allowed() *Archive {
	allowed := *a
	allowed.Files = slices.DeleteFunc(slices.Clone(a.Files), a.withholds)
	return &allowed
}

// memberBlob carries the policy on, in case the member is a zip too, and knows its place, in case it is a web page.
type memberBlob struct {
	document.Blob
	name     string
	readings []string // of its name
	archive  *Archive // the whole one
}

func (a *Archive) blobOf(file *zip.File, data []byte) memberBlob {
	return memberBlob{document.InMemory(data), asTyped(Name(file)), readings(file), cmp.Or(a.whole, a)}
}

func (m memberBlob) Withholds(member string) bool {
	return m.archive.Policy != nil && slices.ContainsFunc(m.readings, func(name string) bool {
		return m.archive.Policy.Withholds(name + "/" + member)
	})
}
