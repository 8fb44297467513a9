package open

import "errors"

// Paths that name no file. Neither is quoted, since that could put image data in the log.
var (
	ErrURL     = errors.New("it is a URL")
	ErrDataURL = errors.New("it is a data URL")
)

// ErrUnasked is a folder or a glob in which every file needs the user's consent.
var ErrUnasked = errors.New("its files need the user's consent")

// Missing is a file that does not exist, with the names that it may have meant.
type Missing struct {
	error
	Twins, Near []string
}

func (m Missing) Unwrap() error { return m.error }

// Denied is a path that the policy forbids, with the roots that it allows, if it has any.
type Denied struct {
	error
	Roots []string
}

func (d Denied) Unwrap() error { return d.error }

// EmptyGlob is a path that is absent, and that matches nothing as a glob either.
type EmptyGlob struct{ error }

func (g EmptyGlob) Unwrap() error { return g.error }

// Elsewhere is a path that cannot be opened as it was asked for, though another call would show files.
type Elsewhere struct {
	error
	Path         string // for that call
	InSubfolders bool
}

func (e Elsewhere) Unwrap() error { return e.error }
