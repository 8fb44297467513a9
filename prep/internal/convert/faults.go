package convert

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"viewimage/prep/internal/raster"
)

// reason drops the path from an error of the system's.
func reason(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func folderFault(folder string, err error) error {
	return raster.MachineError{Cause: fmt.Sprintf("The temporary folder %s cannot be used (%v). "+
		"Create it or free some space in it, or point TMPDIR (TMP on Windows) at another.", folder, reason(err))}
}

// checkRoom fails if a program has said that its folder is full, or if it is so still.
func checkRoom(folder, said string) error {
	for _, words := range []string{"no space left on device", "disk quota exceeded"} {
		if strings.Contains(strings.ToLower(said), words) {
			return errors.New(words)
		}
	}
	return os.WriteFile(filepath.Join(folder, "probe"), make([]byte, 16<<10), 0o600)
}

func startFault(path string, err error) error {
	return programFault(path, fmt.Sprintf("could not start (%v)", reason(err)))
}

func programFault(path, what string) error {
	return raster.MachineError{Cause: fmt.Sprintf("The program %s %s. "+
		"Check that it runs by hand and that memory is free, and try again.", path, what)}
}

// exitFault tells a program that refused the file from one that broke down.
func exitFault(path string, p Program, state *os.ProcessState, said string) error {
	// Shells and the dynamic loader exit with 126 or 127 for what they cannot run, and a wrapper script exits with 128
	// plus the signal that ended its program. On Windows the status of a crash does not fit in a byte.
	const cannotRun, notFound, lastSignal = 126, 127, 128 + 31
	switch status := state.ExitCode(); {
	case status == cannotRun, status == notFound:
		return programFault(path, fmt.Sprintf("could not start (%s)", state))
	case status < 0, status > notFound && status <= lastSignal, status > 255:
		return programFault(path, fmt.Sprintf("crashed or was killed (%s)", state))
	case p.isBrowser(): // It reports success whatever the file holds.
		return programFault(path, fmt.Sprintf("crashed (%s)", state))
	case strings.Contains(said, "Decoded to pixels"): // The file is sound.
		return raster.Unsupported("this version of djxl cannot write its kind of pixels")
	}
	return fmt.Errorf("%s could not decode it", filepath.Base(path))
}
