package env

import (
	"errors"
	"io/fs"
	"syscall"

	"viewimage/env/fault"
)

// ErrDirectory is a folder that was opened as a file.
var ErrDirectory = errors.New("it is a directory")

// errMissing reads the same in every kind of environment.
var errMissing error = syscall.ENOENT

func isMissing(err error) bool { return errors.Is(err, fs.ErrNotExist) }

// failure drops the path from a system error: the caller knows the one that it
// asked for, and must not learn where a link led.
func failure(kind fault.Kind, err error) error {
	if known, ok := errors.AsType[*fault.Error](err); ok {
		return known
	}
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = withPath.Err
	}
	if isMissing(err) {
		err = errMissing
	}
	return &fault.Error{Kind: kind, Err: err}
}

// CheckSize refuses a file that is past the limit.
func CheckSize(size, limit int64) error {
	if size > limit {
		return fault.TooLarge.Errorf("the file has %d bytes, and the limit is %d (--max-file-bytes)", size, limit)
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
		return fault.NotFile.Wrap(ErrDirectory)
	case mode&fs.ModeNamedPipe != 0:
		kind = "a named pipe"
	case mode&fs.ModeDevice != 0:
		kind = "a device"
	}
	return fault.NotFile.Wrap(errors.New("it is " + kind))
}
