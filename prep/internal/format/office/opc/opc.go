// Package opc reads the parts of a Word, PowerPoint or Excel file, and the relationships between them. The
// transitional and the strict form read alike.
package opc

import (
	"archive/zip"
	"context"
	"net/url"
	"path"
	"strings"
	"sync/atomic"

	"viewimage/env/fault"
	"viewimage/prep/internal/container/archive"
)

// Package is an open file. A part's name has no leading slash, and its case and its percent escapes do not matter.
type Package struct {
	Main string // the name of the document, the presentation or the workbook

	zipped *archive.Archive
	files  map[string]*zip.File // by key

	parsed, unpacked atomic.Int64 // so far, for the limits
}

// Open finds a file's parts.
func Open(ctx context.Context, zipped *archive.Archive) (*Package, error) {
	p := &Package{zipped: zipped, files: make(map[string]*zip.File, len(zipped.Files))}
	for _, file := range zipped.Files {
		name := key(archive.Name(file))
		if p.files[name] != nil && !strings.HasSuffix(file.Name, "/") {
			return nil, fault.Damaged.Errorf("two of its parts have the same name")
		}
		p.files[name] = file
	}
	top, err := p.Relationships(ctx, "")
	if err != nil {
		return nil, err
	}
	if p.Main = top.Part("officeDocument"); p.File(p.Main) == nil {
		return nil, fault.Damaged.Errorf("its main part is missing")
	}
	return p, nil
}

func key(name string) string {
	if plain, err := url.PathUnescape(name); err == nil {
		name = plain
	}
	return strings.ToLower(path.Clean("/" + name))
}

// File is the member that holds a part, or nil.
func (p *Package) File(name string) *zip.File {
	if name == "" {
		return nil
	}
	return p.files[key(name)]
}

// Read unpacks a part. One that is missing has no bytes.
func (p *Package) Read(ctx context.Context, name string) ([]byte, error) {
	file := p.File(name)
	if file == nil {
		return nil, nil
	}
	return p.zipped.Read(ctx, file)
}

// Relationship leads from one part to another, or out of the file.
type Relationship struct {
	ID       string
	Type     string // the last word of its address, such as "slide" or "sharedStrings"
	Target   string // a part's name, or an address as it is written
	External bool
}

// Relationships are those of one part.
type Relationships struct {
	All  []Relationship // in the order of the file
	byID map[string]Relationship
}

// Relationships reads those of a part, or for "" those of the whole file.
func (p *Package) Relationships(ctx context.Context, name string) (Relationships, error) {
	folder, base := path.Split(name)
	root, err := p.Tree(ctx, folder+"_rels/"+base+".rels")
	all := Relationships{byID: map[string]Relationship{}}
	for e := range root.Named("Relationship") {
		r := Relationship{
			ID: e.Attr("Id"), Type: path.Base(e.Attr("Type")), Target: e.Attr("Target"),
			External: strings.EqualFold(e.Attr("TargetMode"), "External"),
		}
		if !r.External {
			r.Target = resolve(folder, r.Target)
		}
		all.All, all.byID[r.ID] = append(all.All, r), r
	}
	return all, err
}

func resolve(folder, target string) string {
	target, _, _ = strings.Cut(strings.ReplaceAll(target, `\`, "/"), "#")
	if strings.HasPrefix(target, "/") {
		folder = ""
	}
	return path.Join("/", folder, target)[1:]
}

// ByID finds a relationship. The zero value stands for none.
func (r Relationships) ByID(id string) Relationship { return r.byID[id] }

// Part names the first part of a type, or is "".
func (r Relationships) Part(ofType string) string {
	for _, one := range r.All {
		if !one.External && strings.EqualFold(one.Type, ofType) {
			return one.Target
		}
	}
	return ""
}
