package raster

import (
	"errors"
	"fmt"
	"io"
)

// The ways in which a file can fail. Any other error means damage.
var (
	ErrCutShort    = io.ErrUnexpectedEOF
	ErrUnsupported = errors.New("unsupported feature")
	ErrTooLarge    = errors.New("too large")
	ErrCrashed     = errors.New("the decoder crashed")
)

// MachineError is a failure that is no fault of the file's, such as a full disk or a worker that was killed.
type MachineError struct {
	Cause string // what went wrong and what mends it, as whole sentences
}

func (e MachineError) Error() string { return e.Cause }

// MaxMemory bounds the memory of a bitmap that must be held whole.
const MaxMemory = 512 << 20

// Unsupported reports a valid file that uses a feature which we lack.
func Unsupported(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrUnsupported, fmt.Sprintf(format, args...))
}

// TooLarge reports a file that is past a limit, in words that name the limit.
func TooLarge(format string, args ...any) error { return limitError(fmt.Sprintf(format, args...)) }

type limitError string

func (e limitError) Error() string { return string(e) }
func (e limitError) Unwrap() error { return ErrTooLarge }
