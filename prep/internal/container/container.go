// Package container makes documents whose pages come from other blobs: the files of a folder, the members of a zip,
// the outputs of a notebook. Their members are documents too, so a path is a way down a tree.
package container

import (
	"context"

	"viewimage/env/fault"
	"viewimage/prep/internal/document"
)

// File is one that a container lists, before it is known to be a document.
type File struct {
	Label string
	Open  func(ctx context.Context) (document.Blob, error)
}

// Opener opens a member's blob. It refuses a container, so that containers open one level deep.
type Opener func(ctx context.Context, member document.Blob) (*document.Document, error)

// Known tells a picture from any other member.
type Known struct {
	Name func(name string) bool
	Head func(head []byte) bool // head is the whole member, or its first HeadBytes
}

// HeadBytes is how much of a member shows whether it is a picture. An SVG may start with a licence.
const HeadBytes = 3 << 10

// ErrNoPicture is a container with no member.
var ErrNoPicture = fault.NoPicture.Errorf("it holds no picture")

// New is the document whose members are these files.
func New(files []File, open Opener) (*document.Document, error) {
	if len(files) == 0 {
		return nil, ErrNoPicture
	}
	members := make([]document.Member, len(files))
	for i, file := range files {
		members[i] = document.Member{Label: file.Label, Open: func(ctx context.Context) (*document.Document, error) {
			blob, err := file.Open(ctx)
			if err != nil {
				return nil, err
			}
			return open(ctx, blob)
		}}
	}
	page := func(ctx context.Context, index int) (*document.Page, error) {
		member, err := members[index].Open(ctx)
		if err != nil {
			return nil, err
		}
		first, err := member.Page(ctx, 0)
		if err != nil {
			return nil, err
		}
		page := *first
		page.MemberPages, page.MemberBytes = member.Pages, member.Bytes
		return &page, nil
	}
	return &document.Document{
		Pages: len(
			members,
		),
		Page:        page,
		Members:     members,
		Label:       func(index int) string { return members[index].Label },
		Collection:  true,
		Independent: true,
	}, nil
}
