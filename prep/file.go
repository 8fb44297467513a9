package prep

import (
	"context"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"viewimage/env/fault"
	"viewimage/prep/internal/container"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format"
)

type (
	// Blob is the content of a file, of which only what is needed gets read.
	Blob = document.Blob
	// Entry is one file of a folder. It is opened only if it is needed, and its blob must last until the call ends.
	Entry = container.File
	// Project is the files around a blob, which a web page needs. See [document.Place].
	Project = document.Project
	// OtherType is the cause of a [fault.NotImage]: the MIME type that the file has instead.
	OtherType = format.OtherType
	// NoMember is the cause of a path that leads to nothing in a zip.
	NoMember = archive.NoMember
)

// GitLFS is the [OtherType] of a Git LFS pointer.
const GitLFS = format.GitLFS

// ErrPageLeftOut is the [FileText.Failure] of a web page that no glob named.
var ErrPageLeftOut = format.ErrPageLeftOut

// File is what a path names: a blob, something inside it, or a folder.
type File struct {
	Blob    Blob    // if it is an [archive.Policy] too, that hides members of a zip; so for the blob of an entry
	Inside  string  // a path with slashes, if the blob is a zip
	Entries []Entry // if there is no blob
	Glob    string  // that chose the entries, as it matches their labels
}

// InMemory is the file of bytes that have been read.
func InMemory(data []byte) File { return File{Blob: document.InMemory(data)} }

// IsArchive reports whether a path can lead into a blob.
func IsArchive(blob Blob) bool {
	head := make([]byte, 8)
	n, _ := blob.ReadAt(head, 0) // what cannot be read is none
	return archive.Is(head[:n])
}

// These report whether a file of this name counts in a folder that is looked at, read or compared. Only its extension
// tells.
var (
	IsPictureName    = memberNames(format.Looking)
	IsDocumentName   = memberNames(format.Reading)
	IsComparableName = memberNames(format.Comparing)
)

// ListsPage reports whether a web page counts too, in a folder or a glob that is read, or else looked at or compared.
func ListsPage(name, glob string, forText bool) bool {
	if forText {
		return format.Reading.ListsPage(name, glob)
	}
	return format.Looking.ListsPage(name, glob)
}

func memberNames(purpose format.Purpose) func(name string) bool {
	members := sync.OnceValue(purpose.Members)
	return func(name string) bool { return members().Name(name) }
}

// glob is the one that matches the labels of the members, or "".
func (f File) glob() string {
	if f.Inside != "" {
		_, pattern := doublestar.SplitPattern(f.Inside)
		return pattern
	}
	return f.Glob
}

// located is a [File] whose path has been followed to its end. It is a blob, a part or entries.
type located struct {
	blob    Blob           // from [format.Load]
	policy  archive.Policy // of the blob
	place   document.Place // of the blob
	part    *archive.Archive
	entries []Entry
	glob    string
}

func (p *Preparer) locate(ctx context.Context, file File) (l located, err error) {
	if file.Blob == nil {
		return located{entries: file.Entries, glob: file.Glob}, nil
	}
	l.policy, l.place, l.glob = archive.PolicyOf(file.Blob), document.PlaceOf(file.Blob), file.glob()
	if l.blob, err = format.Load(p.versions.Checked(file.Blob), l.place); err != nil || file.Inside == "" {
		return l, err
	}
	zipped, err := archive.Open(ctx, l.blob)
	if err == nil {
		zipped.Policy = l.policy
		l.blob, l.part, err = zipped.Descend(ctx, file.Inside)
		l.policy, l.place = archive.PolicyOf(l.blob), document.PlaceOf(l.blob)
	}
	return l, fault.Subject{Format: "zip"}.Wrap(err)
}

// version is "" for several files, which can change at any time.
func (l located) version() string {
	if l.blob == nil {
		return ""
	}
	return l.blob.Version()
}

// open opens a document, or takes the one that an earlier call left. The caller releases it.
func (p *Preparer) open(
	ctx context.Context, l located, options Options,
) (doc *document.Document, release func(), err error) {
	opener := p.opener(options)
	opener.Policy, opener.Place, opener.Glob = l.policy, l.place, l.glob
	switch {
	case l.part != nil:
		doc, err = opener.OpenPart(ctx, l.part)
		return doc, func() {}, err
	case l.blob == nil:
		doc, err = opener.OpenFolder(l.entries)
		return doc, func() {}, err
	}
	if doc = p.documents.Take(l.blob, opener.Access); doc == nil {
		doc, err = opener.Open(ctx, l.blob)
	}
	return doc, func() { p.documents.Put(l.blob, opener.Access, doc) }, err
}
