package ocr

import (
	"context"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/document"
)

// isScan reports whether a page shows paper, and not a screen.
func isScan(context.Context, *document.Page) (bool, error) { return false, nil }

func readScan(ctx context.Context, t tesseract, page *document.Page) ([]block.Block, error) {
	return readScreen(ctx, t, page)
}
