package convert

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"viewimage/env/fault"
)

// reason drops the path from an error of the system's.
func reason(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func folderFault(folder string, err error) error {
	return fault.Machine.Errorf("The temporary folder %s cannot be used (%v). "+
		"Create it or free some space in it, or point TMPDIR (TMP on Windows) at another.", folder, reason(err))
}

// checkRoom fails if a program has said that its folder is full, or if it is so still.
func checkRoom(folder, said string) error {
	for _, words := range []string{"no space left on device", "disk quota exceeded"} {
		if strings.Contains(strings.ToLower(said), words) {
			return errors.New(words)
		}
	}
	probe, err := os.CreateTemp(folder, "probe") // under a known name, the program could have left a link
	if err != nil {
		return err
	}
	_, err = probe.Write(make([]byte, 16<<10))
	return cmp.Or(err, probe.Close())
}

// overMemory is for a program that was ended for passing the limit.
func overMemory(program string) error {
	return fault.TooLarge.Errorf("reading it with %s takes more than %d MiB of memory", program, memoryLimit>>20)
}

// outputFault is for a program that reported success, and wrote nothing.
func outputFault(path string, p Program, j Job) error {
	switch {
	case p.noOutput != nil:
		return p.noOutput(j)
	case p.neverRefuses:
		return programFault(path, "ended without a picture")
	}
	return fault.Refused.Errorf("%s made no picture of it", filepath.Base(path))
}

func startFault(path string, err error) error {
	return programFault(path, fmt.Sprintf("could not start (%v)", reason(err)))
}

func programFault(path, what string) error {
	return fault.Machine.Errorf("The program %s %s. "+
		"Check that it runs by hand and that memory is free, and try again.", path, what)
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
	case p.neverRefuses:
		return programFault(path, fmt.Sprintf("crashed (%s)", state))
	case strings.Contains(said, "Decoded to pixels"): // The file is sound.
		return fault.Unsupported.Errorf("this version of djxl cannot write its kind of pixels")
	}
	return fault.Refused.Errorf("%s could not decode it", filepath.Base(path))
}
