package env

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"
)

// Stage says how far a read got.
type Stage string

// The stages.
const (
	Locate   Stage = "locate"     // missing, denied or out of reach
	NotFile  Stage = "not a file" // Err says what it is instead
	TooLarge Stage = "too large"
	Read     Stage = "read"
)

// Error is a failed read.
type Error struct {
	Stage Stage
	Err   error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// ErrDirectory is a folder that was opened as a file.
var ErrDirectory = errors.New("it is a directory")

// errMissing reads the same in every kind of environment.
var errMissing error = syscall.ENOENT

func isMissing(err error) bool { return errors.Is(err, fs.ErrNotExist) }

// failure drops the path from a system error: the caller knows the one that it
// asked for, and must not learn where a link led.
func failure(stage Stage, err error) error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = withPath.Err
	}
	if isMissing(err) {
		err = errMissing
	}
	return &Error{stage, err}
}

func checkSize(size, limit int64) error {
	if size > limit {
		return &Error{TooLarge, fmt.Errorf("the file has %d bytes, and the limit is %d", size, limit)}
	}
	return nil
}

// checkRegular refuses what must not be opened.
func checkRegular(mode fs.FileMode) error {
	kind := "a special file"
	switch {
	case mode.IsRegular():
		return nil
	case mode.IsDir():
		return &Error{NotFile, ErrDirectory}
	case mode&fs.ModeNamedPipe != 0:
		kind = "a named pipe"
	case mode&fs.ModeDevice != 0:
		kind = "a device"
	}
	return &Error{NotFile, errors.New("it is " + kind)}
}
