package prep

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"viewimage/prep/internal/container"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/format"
	"viewimage/prep/internal/format/office"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/levels"
)

// Fault is the kind of an Error.
type Fault string

// The faults.
const (
	Empty       Fault = "empty"
	NotImage    Fault = "not an image" // Detail is the file's MIME type
	NoConverter Fault = "no converter" // Detail is what to install
	NoPicture   Fault = "no picture"   // a container holds none
	NoText      Fault = "no text"      // Detail says why, if its kind of file has text
	Damaged     Fault = "damaged"
	CutShort    Fault = "cut short"
	Unsupported Fault = "unsupported"
	MustConvert Fault = "must convert" // Detail is the cause and the command
	TooLarge    Fault = "too large"
	Crashed     Fault = "crashed"
	Machine     Fault = "machine"      // this machine failed, and not the file; Detail is the cause and what to do
	OutOfRange  Fault = "out of range" // an Inspection asks for what the file lacks
)

// GitLFS is the Detail of a NotImage error for a Git LFS pointer.
const GitLFS = format.GitLFS

// Error says why a picture could not be made.
type Error struct {
	Fault  Fault
	Format string // if it is known
	Detail string
	Input  int // which file of a comparison is at fault, from 1
}

func (e *Error) Error() string {
	return strings.TrimSpace(e.Format+" "+string(e.Fault)) + ": " + e.Detail
}

func outOfRange(format string, args ...any) error {
	return &Error{Fault: OutOfRange, Detail: fmt.Sprintf(format, args...)}
}

func noSuchPage(page, pages int) error {
	return outOfRange("page %d does not exist: the valid range is 1 to %d", page, pages)
}

// classify turns an error from below into an *Error.
func classify(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	e := &Error{Fault: Damaged, Detail: err.Error()}
	if inFormat, ok := errors.AsType[*format.Error](err); ok {
		e.Format = inFormat.Format
	}
	var unknown format.UnknownError
	var machine raster.MachineError
	switch {
	case errors.Is(err, format.ErrEmpty):
		e.Fault, e.Detail = Empty, ""
	case errors.Is(err, container.ErrNoPicture):
		e.Fault = NoPicture
	case errors.Is(err, levels.ErrNotLabels):
		e.Fault = OutOfRange
	case errors.As(err, &unknown):
		e.Fault, e.Detail = NotImage, unknown.MIME
	case errors.As(err, &machine):
		e.Fault, e.Detail = Machine, machine.Cause
	case errors.As(err, new(convert.Missing)):
		e.Fault = NoConverter
	case errors.As(err, new(office.Refusal)):
		e.Fault = MustConvert
	case errors.Is(err, raster.ErrCutShort), errors.Is(err, io.EOF):
		e.Fault = CutShort
	case errors.Is(err, raster.ErrUnsupported):
		e.Fault = Unsupported
	case errors.Is(err, raster.ErrTooLarge):
		e.Fault = TooLarge
	case errors.Is(err, raster.ErrCrashed):
		e.Fault = Crashed
	}
	return e
}
