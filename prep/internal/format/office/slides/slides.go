// Package slides reads the text of a PowerPoint file.
package slides

import (
	"context"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/office/opc"
)

// Read gives a file's text, with a page for each slide.
func Read(ctx context.Context, zipped *archive.Archive) (*document.Text, error) {
	file, err := opc.Open(ctx, zipped)
	if err != nil {
		return nil, err
	}
	root, err := file.Tree(ctx, file.Main)
	if err != nil {
		return nil, err
	}
	related, err := file.Relationships(ctx, file.Main)
	if err != nil {
		return nil, err
	}
	var pages []block.Page
	for id := range root.Child("sldIdLst").Named("sldId") {
		slide, err := file.Tree(ctx, related.ByID(id.RelationshipID()).Target)
		if err != nil {
			return nil, err
		}
		page := block.Page{Hidden: !slide.Flag("show", true)}
		for t := range slide.Below("t") {
			page.Blocks = append(page.Blocks, block.Block{Words: block.Split(t.Content(), nil)})
		}
		pages = append(pages, page)
	}
	return document.TextOf(pages...), nil
}
