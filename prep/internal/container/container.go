// Package container makes documents whose pages come from other blobs: the files of a folder, the members of a zip,
// the outputs of a notebook. Nothing downstream needs to know that.
package container

import (
	"context"
	"errors"

	"viewimage/prep/internal/document"
)

// Member is one file in a container.
type Member struct {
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
var ErrNoPicture = errors.New("it holds no picture")

// New is the document that has the first page of each member.
func New(members []Member, open Opener) (*document.Document, error) {
	if len(members) == 0 {
		return nil, ErrNoPicture
	}
	page := func(ctx context.Context, index int) (*document.Page, error) {
		blob, err := members[index].Open(ctx)
		if err != nil {
			return nil, err
		}
		member, err := open(ctx, blob)
		if err != nil {
			return nil, err
		}
		first, err := member.Page(ctx, 0)
		if err != nil {
			return nil, err
		}
		page := *first
		page.Member, page.MemberBytes = member, blob.Size()
		return &page, nil
	}
	label := func(index int) string { return members[index].Label }
	return &document.Document{Pages: len(members), Page: page, Label: label, Collection: true, Independent: true}, nil
}
