package document

import (
	"context"
	"errors"
)

// ErrWithheld is a file of a folder that must not be shown or named. It keeps its number.
var ErrWithheld = errors.New("the file is withheld")

// Folder is a blob that stands for several files. It has no content of its own.
type Folder struct {
	Blob
	Names []string
	Open  func(ctx context.Context, index int) (Blob, error)
}

// Version is "", because the files can change at any time.
func (*Folder) Version() string { return "" }
