package document

import "context"

// Text is the words on a document's pages.
type Text struct {
	// Page returns the text of a page, counted from 0, in reading order and with "\n" between lines.
	Page func(ctx context.Context, index int) (string, error)
}
