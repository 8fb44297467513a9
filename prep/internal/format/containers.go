package format

import (
	"archive/zip"
	"bytes"
	"context"
	"slices"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/container"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/container/embedded"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/numpy"
	"viewimage/prep/internal/format/office"
)

func openZip(ctx context.Context, o Opener, blob document.Blob) (*document.Document, error) {
	zipped, err := archive.Open(ctx, blob)
	if err != nil {
		return nil, err
	}
	// A format that is a zip inside is recognised here, by its members' names.
	if kind, isOffice := office.Recognise(zipped); isOffice {
		return o.openOffice(ctx, office.File{Kind: kind, Blob: blob, Zipped: zipped})
	}
	open := o.zipMembers
	if zipped.Policy = o.Policy; numpy.IsArchive(zipped) {
		open = zipArrays
	}
	doc, err := open(ctx, zipped)
	if err == nil {
		doc.ByPolicy = true
	}
	return doc, err
}

func zipArrays(ctx context.Context, zipped *archive.Archive) (*document.Document, error) {
	npz := format{name: "npz"}
	if zipped = zipped.Allowed(); len(zipped.Files) == 0 {
		return nil, npz.failure(container.ErrNoPicture)
	}
	arrays, err := numpy.OpenArchive(ctx, zipped)
	return arrays, npz.failure(err)
}

// zipMembers is the document of the pictures in a zip, or of its documents.
func (o Opener) zipMembers(ctx context.Context, zipped *archive.Archive) (*document.Document, error) {
	known := o.Purpose.Members()
	isMember := known.Name
	known.Name = func(name string) bool { return isMember(name) || o.Purpose.ListsPage(name, o.Glob) }
	doc, err := o.zipOf(ctx, zipped, known)
	if err == nil && o.Purpose == Looking {
		isOffice := Comparing.Members().Name
		doc.Caveats.AddIf(slices.ContainsFunc(zipped.Allowed().Files, func(file *zip.File) bool {
			return isOffice(file.Name) && !isMember(file.Name)
		}), caveat.OfficeFilesLeftOut)
	}
	return doc, err
}

// zipPictures is the document of what an Office file embeds.
func (o Opener) zipPictures(ctx context.Context, zipped *archive.Archive) (*document.Document, error) {
	return o.zipOf(ctx, zipped, o.Purpose.Members())
}

func (o Opener) zipOf(ctx context.Context, zipped *archive.Archive, known container.Known) (*document.Document, error) {
	o.depth++
	members, err := zipped.Pictures(ctx, known)
	if err != nil {
		return nil, err
	}
	doc, err := o.newContainer(members)
	if err == nil {
		doc.Caveats.AddIf(zipped.GuessesNames(), caveat.NamesGuessed)
	}
	return doc, err
}

// openMember is a container.Opener.
func (o Opener) openMember(ctx context.Context, member document.Blob) (*document.Document, error) {
	o.Policy, o.Place = archive.PolicyOf(member), document.PlaceOf(member)
	loaded, err := Load(member, o.Place)
	if err != nil {
		return nil, err
	}
	f, err := identify(loaded, o.Place)
	if err != nil {
		return nil, err
	}
	const maxDepth = 2 // a zip in a zip, and the Office files in that
	if f.container && (!o.Purpose.takes(f) || o.depth > maxDepth) {
		return nil, f.failure(fault.Unsupported.Errorf("a container inside another"))
	}
	return o.openAs(ctx, f, loaded)
}

// OpenFolder is the document of files that no blob holds.
func (o Opener) OpenFolder(files []container.File) (*document.Document, error) {
	folder := format{name: "folder"}
	doc, err := o.newContainer(files)
	if err != nil {
		return nil, folder.failure(err)
	}
	doc.Format = folder.name
	return doc, nil
}

// isEncodedPicture judges the first bytes of some base64. Text is full of other base64, such as keys and arrays of
// numbers, so the signatures that these often match by chance do not count. It is asked of very many strings, so
// the costly test for SVG is left to those that start with a tag.
func isEncodedPicture() embedded.IsPicture {
	pictures := slices.DeleteFunc(table(), func(f format) bool {
		return f.container || f.name == "tga" || f.name == "ico"
	})
	return func(head []byte) bool {
		isMarkup := bytes.HasPrefix(bytes.TrimLeft(head, " \t\r\n\ufeff"), []byte("<"))
		isBareJXL := bytes.HasPrefix(head, []byte("\xff\x0a"))
		return !isBareJXL && slices.ContainsFunc(pictures, func(f format) bool {
			return (f.name != "svg" || isMarkup) && f.sniff(head)
		})
	}
}

func isJSON(head []byte) bool   { return embedded.IsJSON(head, isEncodedPicture()) }
func isBase64(head []byte) bool { return embedded.IsBase64(head, isEncodedPicture()) }

func openJSON(ctx context.Context, o Opener, data []byte) (*document.Document, error) {
	members, book, err := embedded.JSON(ctx, data, isEncodedPicture())
	if err != nil {
		return nil, err
	}
	pictures, err := o.inline(members...)
	if book == nil {
		return pictures, err
	}
	const notebook = "ipynb"
	if err != nil {
		return nil, fault.Subject{Format: notebook}.Wrap(err)
	}
	pictures.Format = notebook
	pictures.Caveats = caveat.CellsLeftOut(book.LeftOut, book.Linking)
	return pictures, nil
}

func openBase64(_ context.Context, o Opener, data []byte) (*document.Document, error) {
	picture, err := o.inline(embedded.Base64(data))
	if err != nil {
		return nil, err
	}
	picture.Label = nil // the file is the picture, and has no name for it
	return picture, nil
}

// inline is the document of pictures that are written into a text.
func (o Opener) inline(pictures ...container.File) (*document.Document, error) {
	doc, err := container.New(pictures, o.openMember)
	if err == nil {
		doc.Inline = true
	}
	return doc, err
}

// OpenPart is the document of the members that [archive.Archive.Descend] has picked.
func (o Opener) OpenPart(ctx context.Context, part *archive.Archive) (*document.Document, error) {
	zipped := format{name: "zip"}
	doc, err := o.zipMembers(ctx, part)
	if err != nil {
		return nil, zipped.failure(err)
	}
	doc.Format = zipped.name
	return doc, nil
}
