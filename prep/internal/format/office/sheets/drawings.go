package sheets

import (
	"context"

	"viewimage/prep/internal/block"
)

func (l *loader) drawings(ctx context.Context, name string) ([]block.Block, error) {
	root, err := l.Tree(ctx, name)
	var blocks []block.Block
	for paragraph := range root.Below("p") {
		blocks = append(blocks, block.Block{Words: block.Split(paragraph.Content(), nil)})
	}
	return blocks, err
}
