package convert

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/semaphore"

	"viewimage/env/child"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/lazy"
	"viewimage/prep/internal/raster"
)

const maxRunning = 2

// outName finds, among a program's arguments, the file that it writes.
var outName = lazy.Regexp(`\bout\.\w+`)

// Runner runs converters, a few at a time.
type Runner struct {
	slots *semaphore.Weighted
}

// NewRunner starts nothing.
func NewRunner() *Runner { return &Runner{slots: semaphore.NewWeighted(maxRunning)} }

// Close waits until cancelled conversions have removed their files.
func (r *Runner) Close() {
	_ = r.slots.Acquire(context.Background(), maxRunning) // only a context can make it fail
	r.slots.Release(maxRunning)
}

// Result is a converted file.
type Result struct {
	Data         []byte
	FontsMissing bool
	// ScramblesDeep is for djxl 0.7, as in Debian 12. It scales samples of 9 to
	// 15 bits twice in a PNG, and gives them the wrong maximum in netpbm.
	ScramblesDeep bool
}

// Convert tries each installed program for the format, until one succeeds. If none does, a fault of the machine is
// reported before any other, since the program that it stopped might have succeeded.
func (r *Runner) Convert(ctx context.Context, j Job) (Result, error) {
	if err := admit.Acquire(ctx, r.slots, 1); err != nil {
		return Result{}, err
	}
	defer r.slots.Release(1)
	var failure error = Missing{j.Format}
	for _, p := range Programs {
		if !slices.Contains(p.Formats, j.Format) {
			continue
		}
		for _, path := range p.paths() {
			result, err := run(ctx, path, p, j)
			if err == nil {
				return result, nil
			}
			if ctx.Err() != nil {
				return Result{}, ctx.Err()
			}
			if errors.As(err, new(overMemory)) { // the next would most likely take as much
				return Result{}, err
			}
			if !errors.As(failure, new(raster.MachineError)) {
				failure = err
			}
		}
	}
	return Result{}, failure
}

func run(ctx context.Context, path string, p Program, j Job) (Result, error) {
	folder, err := makeFolder(confinedFolder(path))
	if err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(folder)
	temporary := folder
	if p.isBrowser() && tooLongForSocket(folder) {
		// Where /tmp is closed to us, the browser may still manage with the long name.
		if short, err := makeFolder("/tmp"); err == nil {
			defer os.RemoveAll(short)
			temporary = short
		}
	}
	j.folder = folder
	arguments := p.arguments(j)
	if err := writeInput(p, j); err != nil {
		return Result{}, folderFault(filepath.Dir(folder), err)
	}
	var stderr child.Message // It is never passed on, because it may quote the file.
	cmd := child.Command(ctx, append([]string{path}, arguments...)...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = folder, bytes.NewReader(j.Data), &stderr
	cmd.Env = append(cmd.Environ(), "TMPDIR="+temporary, "CHROME_CONFIG_HOME="+folder)
	if err := cmd.Start(); err != nil {
		return Result{}, startFault(path, err)
	}
	endWatch := watchMemory(cmd)
	_ = child.Wait(cmd) // cmd.ProcessState says how it ended
	if err := endWatch(); err != nil {
		return Result{}, err
	}
	said := stderr.String()
	// This comes first because some programs report success after they have written half a picture.
	if err := checkRoom(folder, said); err != nil {
		return Result{}, folderFault(filepath.Dir(folder), err)
	}
	if !cmd.ProcessState.Success() {
		return Result{}, exitFault(path, p, cmd.ProcessState, said)
	}
	out := filepath.Join(folder, screenshotFile)
	if p.isLibreOffice() {
		out = filepath.Join(folder, libreOfficeOutput)
	} else if !p.isBrowser() {
		out = filepath.Join(folder, outName().FindString(strings.Join(arguments, " ")))
	}
	if info, err := os.Stat(out); err == nil && info.Size() > raster.MaxMemory {
		return Result{}, fmt.Errorf("converted, it has over %d MiB: %w", raster.MaxMemory>>20, raster.ErrTooLarge)
	}
	data, err := os.ReadFile(out)
	switch {
	case err != nil && p.isBrowser():
		return Result{}, programFault(path, "ended without a picture")
	case err != nil && p.isLibreOffice(): // It says the same when the part that reads this kind is not installed.
		return Result{}, fmt.Errorf("LibreOffice could not open it, or lacks the Writer, Impress or Calc that %s needs",
			j.Extension)
	case err != nil:
		return Result{}, fmt.Errorf("%s made no picture of it", filepath.Base(path))
	}
	return Result{
		Data:          data,
		FontsMissing:  strings.Contains(said, "No match for"),
		ScramblesDeep: strings.Contains(said, "decoder v0.7"),
	}, nil
}

// makeFolder returns the absolute path of a new folder in parent, or in the temporary folder if parent is "".
func makeFolder(parent string) (string, error) {
	if parent == "" {
		parent = os.TempDir()
	} else if err := os.MkdirAll(parent, 0o700); err != nil {
		return "", folderFault(parent, err)
	}
	absolute, err := filepath.Abs(parent)
	if err != nil {
		return "", folderFault(parent, err)
	}
	folder, err := os.MkdirTemp(absolute, "viewimage")
	if err != nil {
		return "", folderFault(parent, err)
	}
	return folder, nil
}

func writeInput(p Program, j Job) error {
	if p.isLibreOffice() {
		return writeLibreOfficeInput(j)
	}
	if p.isBrowser() {
		if err := os.WriteFile(filepath.Join(j.folder, pageFile), browserPage(j), 0o600); err != nil {
			return err
		}
	}
	extension, _, _ := strings.Cut(j.Format, " ")
	return os.WriteFile(filepath.Join(j.folder, "in."+extension), j.Data, 0o600)
}
