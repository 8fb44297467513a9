package convert

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"viewimage/env/child"
	"viewimage/prep/internal/raster"
)

const maxRunning = 2

var outName = regexp.MustCompile(`\bout\.\w+`)

// Runner runs converters, a few at a time.
type Runner struct {
	turns chan struct{}
}

// NewRunner starts nothing.
func NewRunner() *Runner { return &Runner{turns: make(chan struct{}, maxRunning)} }

// Close waits until cancelled conversions have removed their files.
func (r *Runner) Close() {
	for range maxRunning {
		r.turns <- struct{}{}
	}
}

// Result is a converted file.
type Result struct {
	Data         []byte
	FontsMissing bool
	// ScramblesDeep is for djxl 0.7, as in Debian 12. It scales samples of 9 to
	// 15 bits twice in a PNG, and gives them the wrong maximum in netpbm.
	ScramblesDeep bool
}

// Convert tries each installed program for the format, until one succeeds.
func (r *Runner) Convert(ctx context.Context, j Job) (result Result, err error) {
	select {
	case r.turns <- struct{}{}:
		defer func() { <-r.turns }()
	case <-ctx.Done():
		return result, ctx.Err()
	}
	err = Missing{j.Format}
	for _, p := range Programs {
		if !slices.Contains(p.Formats, j.Format) {
			continue
		}
		if path := p.Path(); path != "" {
			if result, err = run(ctx, path, p, j); err == nil || ctx.Err() != nil {
				break
			}
		}
	}
	return result, err
}

func run(ctx context.Context, path string, p Program, j Job) (Result, error) {
	crashed := func(err error) error {
		return fmt.Errorf("%w: %s: %s", raster.ErrCrashed, filepath.Base(path), err.Error())
	}
	folder, err := os.MkdirTemp("", "viewimage")
	if err != nil {
		return Result{}, crashed(err)
	}
	defer os.RemoveAll(folder)
	extension, _, _ := strings.Cut(j.Format, " ")
	if err := os.WriteFile(filepath.Join(folder, "in."+extension), j.Data, 0o600); err != nil {
		return Result{}, crashed(err)
	}
	arguments := p.arguments(j)
	if slices.Contains(arguments, pageFile) {
		if err := os.WriteFile(filepath.Join(folder, pageFile), browserPage(j), 0o600); err != nil {
			return Result{}, crashed(err)
		}
	}
	var message child.Message // never passed on: it may quote the file
	cmd := child.Command(ctx, append([]string{path}, arguments...)...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = folder, bytes.NewReader(j.Data), &message
	cmd.Env = append(cmd.Environ(), "TMPDIR="+folder, "CHROME_CONFIG_HOME="+folder)
	err = child.Run(cmd)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		if strings.Contains(message.String(), "Decoded to pixels") { // the file is sound
			return Result{}, raster.Unsupported("this version of djxl cannot write its kind of pixels")
		}
		return Result{}, fmt.Errorf("%s could not decode it", filepath.Base(path))
	} else if err != nil {
		return Result{}, crashed(err)
	}
	out := filepath.Join(folder, outName.FindString(strings.Join(cmd.Args[1:], " ")))
	if info, err := os.Stat(out); err == nil && info.Size() > raster.MaxMemory {
		return Result{}, fmt.Errorf("converted, it has over %d MiB: %w", raster.MaxMemory>>20, raster.ErrTooLarge)
	}
	data, err := os.ReadFile(out)
	if err != nil {
		return Result{}, fmt.Errorf("%s made no picture of it", filepath.Base(path))
	}
	return Result{data, strings.Contains(message.String(), "No match for"), strings.Contains(message.String(), "decoder v0.7")}, nil
}
