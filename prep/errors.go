package prep

import (
	"errors"
	"io"
	"strings"

	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/raster"
)

// Fault is the kind of an Error.
type Fault string

// The faults.
const (
	Empty       Fault = "empty"
	NotImage    Fault = "not an image" // Detail is the file's MIME type
	NoConverter Fault = "no converter" // Detail is what to install
	Damaged     Fault = "damaged"
	CutShort    Fault = "cut short"
	Unsupported Fault = "unsupported"
	TooLarge    Fault = "too large"
	Crashed     Fault = "crashed"
	Machine     Fault = "machine"      // this machine failed, and not the file; Detail is the cause and what to do
	OutOfRange  Fault = "out of range" // an Inspection asks for what the file lacks
)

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

// classify turns a decoder's error into an *Error.
func classify(format string, err error) error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	if machine, ok := errors.AsType[raster.MachineError](err); ok {
		return &Error{Fault: Machine, Format: format, Detail: machine.Cause}
	}
	fault := Damaged
	switch {
	case errors.As(err, new(convert.Missing)):
		fault = NoConverter
	case errors.Is(err, raster.ErrCutShort), errors.Is(err, io.EOF):
		fault = CutShort
	case errors.Is(err, raster.ErrUnsupported):
		fault = Unsupported
	case errors.Is(err, raster.ErrTooLarge):
		fault = TooLarge
	case errors.Is(err, raster.ErrCrashed):
		fault = Crashed
	}
	return &Error{Fault: fault, Format: format, Detail: err.Error()}
}
