// Package word reads the text of a Word file.
package word

import (
	"context"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/office/opc"
)

// Read gives a file's text.
func Read(ctx context.Context, zipped *archive.Archive) (*document.Text, error) {
	file, err := opc.Open(ctx, zipped)
	if err != nil {
		return nil, err
	}
	root, err := file.Tree(ctx, file.Main)
	if err != nil {
		return nil, err
	}
	var page block.Page
	for p := range root.Below("p") {
		words := ""
		for t := range p.Below("t") {
			words += t.Content()
		}
		page.Blocks = append(page.Blocks, block.Block{Words: block.Split(words, nil)})
	}
	text := document.TextOf(page)
	text.Guessed = true
	return text, nil
}
