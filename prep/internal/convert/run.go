package convert

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/semaphore"

	"viewimage/env/child"
	"viewimage/env/fault"
	"viewimage/prep/internal/admit"
)

const maxRunning = 2

var cores = int64(runtime.GOMAXPROCS(0))

// Runner runs converters, a few at a time.
type Runner struct {
	slots    *semaphore.Weighted
	ocrSlots *semaphore.Weighted // apart, so that a long search keeps no other conversion waiting
}

// NewRunner starts nothing.
func NewRunner() *Runner {
	return &Runner{slots: semaphore.NewWeighted(maxRunning), ocrSlots: semaphore.NewWeighted(cores)}
}

// Close waits until cancelled conversions have removed their files.
func (r *Runner) Close() {
	_ = r.slots.Acquire(context.Background(), maxRunning) // only a context can make it fail
	r.slots.Release(maxRunning)
	_ = r.ocrSlots.Acquire(context.Background(), cores)
	r.ocrSlots.Release(cores)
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
	slots := r.slots
	if j.Format == OCR {
		slots = r.ocrSlots
	}
	if err := admit.Acquire(ctx, slots, 1); err != nil {
		return Result{}, err
	}
	defer slots.Release(1)
	failure := Missing(j.Format)
	for _, p := range Programs {
		if !slices.Contains(p.Formats, j.Format) {
			continue
		}
		path := p.Path()
		if path == "" {
			continue
		}
		result, err := run(ctx, path, p, j)
		if err == nil {
			return result, nil
		}
		if ctx.Err() != nil {
			return Result{}, ctx.Err()
		}
		if errors.Is(err, fault.TooLarge) { // the next would most likely take as much
			return Result{}, err
		}
		if !errors.Is(failure, fault.Machine) {
			failure = err
		}
	}
	return Result{}, failure
}

func run(ctx context.Context, path string, p Program, j Job) (Result, error) {
	folder, err := makeFolder(confinedFolder(path))
	if err != nil {
		return Result{}, err
	}
	defer folder.Remove()
	j.folder = folder.Path
	if err := writeInput(p, j); err != nil {
		return Result{}, folderFault(filepath.Dir(j.folder), err)
	}
	said, err := execute(ctx, path, p, j)
	if err != nil {
		return Result{}, err
	}
	data, err := readOutput(p, j)
	if errors.Is(err, fault.TooLarge) {
		return Result{}, err
	} else if err != nil {
		return Result{}, outputFault(path, p, j)
	}
	return Result{
		Data:          data,
		FontsMissing:  strings.Contains(said, "No match for"),
		ScramblesDeep: strings.Contains(said, "decoder v0.7"),
	}, nil
}

// execute runs a program in the job's folder. What it said is never passed on, because it may quote the file.
func execute(ctx context.Context, path string, p Program, j Job) (said string, err error) {
	var stderr child.Message
	cmd := child.Confined(ctx, p.limits(j.folder), append([]string{path}, p.arguments(j)...)...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = j.folder, bytes.NewReader(j.Data), &stderr
	cmd.Env = append(cmd.Environ(), "TMPDIR="+j.folder)
	if p.variables != nil {
		cmd.Env = append(cmd.Env, p.variables()...)
	}
	if p.prints {
		output, err := os.Create(filepath.Join(j.folder, p.output))
		if err != nil {
			return "", folderFault(filepath.Dir(j.folder), err)
		}
		defer output.Close()
		cmd.Stdout = output
	}
	if err := cmd.Start(); err != nil {
		return "", startFault(path, err)
	}
	if errors.Is(cmd.Wait(), child.ErrMemory) { // otherwise cmd.ProcessState says how it ended
		return "", overMemory(filepath.Base(path))
	}
	said = stderr.String()
	// This comes first because some programs report success after they have written half a picture.
	if err := checkRoom(j.folder, said); err != nil {
		return "", folderFault(filepath.Dir(j.folder), err)
	}
	if !cmd.ProcessState.Success() {
		return "", exitFault(path, p, cmd.ProcessState, said)
	}
	return said, nil
}
