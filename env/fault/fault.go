// Package fault is the one error of the server: a [Kind], a [Subject] and a wrapped cause. Ask for a kind with
// [errors.Is], and for the whole with [Of].
package fault

import (
	"cmp"
	"errors"
	"fmt"
	"io"
)

// Kind says what went wrong, and so what would mend it.
type Kind string

// The kinds. Only the code that knows the cause may give one; all else is Unknown, which blames nothing.
const (
	Unknown Kind = ""

	// Reaching a file.
	BadPath    Kind = "bad path"
	NotFound   Kind = "not found" // missing, denied or out of reach
	NotFile    Kind = "not a file"
	Unreadable Kind = "unreadable"
	Withheld   Kind = "withheld" // a file of a folder that must not be shown or named

	// What it holds.
	Empty       Kind = "empty"
	NotImage    Kind = "not an image"
	NoPicture   Kind = "no picture"
	NoText      Kind = "no text"
	Damaged     Kind = "damaged"
	CutShort    Kind = "cut short" // as is any [io.ErrUnexpectedEOF]
	Unsupported Kind = "unsupported"
	MustConvert Kind = "must convert" // the cause ends with the command
	Refused     Kind = "refused"      // by a program, which may be at fault as well as the file
	Locked      Kind = "locked"       // it needs a password, or another one
	TooLarge    Kind = "too large"    // the cause names the limit

	// What was asked of it.
	OutOfRange Kind = "out of range"

	// This machine.
	NoProgram Kind = "no program" // the cause is what to install
	Crashed   Kind = "crashed"
	Machine   Kind = "machine" // the cause and its cure are whole sentences
)

func (k Kind) Error() string { return string(k) }

// Errorf is [fmt.Errorf] for an error of this kind.
func (k Kind) Errorf(format string, args ...any) error {
	return &Error{Kind: k, Err: fmt.Errorf(format, args...)}
}

// Wrap gives this kind to an error that has none. It returns nil for nil.
func (k Kind) Wrap(err error) error {
	if err == nil || Of(err).Kind != Unknown {
		return err
	}
	return &Error{k, Of(err).Subject, err}
}

// Catch makes a panic the error of the function that defers it.
func Catch(err *error) {
	if cause := recover(); cause != nil {
		*err = Crashed.Errorf("%v", cause)
	}
}

// Subject is what an error is about, as far as that is known.
type Subject struct {
	Path   string
	Format string
	Side   string // of a comparison: "before" or "after"
}

// Wrap adds to what an error says of its subject. What it says already is closer to the cause, and stays. It returns
// nil for nil.
func (s Subject) Wrap(err error) error {
	if err == nil {
		return nil
	}
	e := Of(err)
	e.Subject = Subject{cmp.Or(e.Path, s.Path), cmp.Or(e.Format, s.Format), cmp.Or(e.Side, s.Side)}
	return e
}

// Error is a failure. It reads as its cause does.
type Error struct {
	Kind Kind
	Subject
	Err error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Is reports whether target is the error's kind.
func (e *Error) Is(target error) bool { return target == e.Kind && e.Kind != Unknown }

// Of describes any error but nil. The result is the caller's own, and wraps err.
func Of(err error) *Error {
	e := &Error{Err: err}
	if known, ok := errors.AsType[*Error](err); ok {
		e.Kind, e.Subject = known.Kind, known.Subject
	}
	if e.Kind == Unknown && (errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)) {
		e.Kind = CutShort
	}
	return e
}
