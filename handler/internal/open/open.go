// Package open turns the path that a call gives into a [prep.File]. It repairs spellings, lists folders and globs,
// and finds the zip that a path leads into. Its errors are a [fault.Error], with the causes in causes.go.
package open

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"viewimage/env"
	"viewimage/env/fault"
	"viewimage/handler/internal/schedule"
	"viewimage/prep"
)

// File is one that a call reads. It outlasts an attempt, so that the next has the same pages and asks no hook again.
type File struct {
	Environment     *env.Environment
	Argument, Given string // the argument that names it, and its value

	Members       func(name string) bool // the files of a folder that count; nil if a folder is not to be listed
	MayBeFolder   bool                   // a folder or a glob opens as its files, and is not only pointed out
	NewestFirst   bool
	Deep          bool // the files of a folder include those of the folders in it
	ForText       bool // its documents are sought, and not its pictures
	ViewportWidth int  // as the call gave it

	Path       string      // resolved, as far as it is known
	Content    prep.File   // while it is open
	Lookalike  bool        // Path only looks like the name that was given
	Unasked    atomic.Bool // files that need the user's consent are left out of it
	HasFolders bool        // it is a folder, and has others that were not entered

	spelling string // the last one that was tried
	outer    string // the file on disk, once it has been found and the hooks have seen it
	inside   string
	opened   *blob
	folder   *folder
}

// Opener opens the files of one attempt.
type Opener struct {
	Attempt         *schedule.Attempt
	MaxFileBytes    int64
	LargeLocalFiles bool
	Stdin           []byte            // if not nil, what the path "-" names
	Clipboard       func(*File) error // if set, it says whether a file may be the clipboard

	// Review, if set, shows the hooks the call with another path for the file, and returns the path that they leave.
	// With isRepair, that path stands in the call from then on.
	Review func(ctx context.Context, f *File, path string, isRepair bool) (string, error)

	reviewing sync.Mutex // hooks add to the call, so they run one at a time and not after Close
	mu        sync.Mutex
	blobs     []*blob
	closed    bool
}

// Open tries the exact name first, then a respelling, then a glob, and then a name that only looks the same.
func (o *Opener) Open(ctx context.Context, f *File) error {
	switch {
	case f.Given == "-" && o.Stdin != nil:
		return o.openBytes(f, o.Stdin)
	case f.Given == ClipboardPath && o.Clipboard != nil:
		return o.openClipboard(ctx, f)
	case f.folder != nil: // as an earlier attempt found
		o.openMembers(ctx, f)
		return nil
	case f.outer != "":
		return o.openOuter(ctx, f, f.outer, f.inside)
	case IsURL(f.Given):
		return ErrURL
	case strings.HasPrefix(f.Given, "data:image/"):
		return ErrDataURL
	}
	err := o.openAs(ctx, f, f.Given)
	if isAbsent(err) {
		respelled, impossible := f.Environment.Respell(ctx, f.Given)
		if impossible != nil {
			err = impossible
		} else if respelled != f.Given && respelled != "" {
			err = o.openRepaired(ctx, f, respelled)
		}
	}
	if isAbsent(err) && f.Members != nil {
		err = o.openGlob(ctx, f, err)
	}
	if errors.Is(err, env.ErrDenied) && !errors.As(err, new(env.Question)) {
		return Denied{err, f.Environment.OpenRoots(ctx)}
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	twins, near := f.Environment.Lookalikes(ctx, f.Path)
	if len(twins) != 1 {
		return Missing{err, twins, near}
	}
	f.Lookalike = true
	return o.openRepaired(ctx, f, twins[0])
}

// isAbsent includes a denied path, so that what follows cannot tell whether it exists.
func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, env.ErrDenied) || errors.Is(err, fault.BadPath)
}

// openAs opens f under one spelling of its path.
func (o *Opener) openAs(ctx context.Context, f *File, spelling string) error {
	f.Path, f.spelling = spelling, spelling
	resolved, err := f.Environment.Resolve(ctx, spelling)
	if errors.Is(err, fault.BadPath) { // as a glob is on Windows
		if glob, globErr := f.Environment.ResolveGlob(ctx, spelling); globErr == nil {
			return o.openInArchive(ctx, f, glob, err)
		}
	}
	if err != nil {
		return err
	}
	f.Path = resolved
	switch err = o.openOuter(ctx, f, resolved, ""); {
	case errors.Is(err, env.ErrDirectory) && f.Members != nil:
		return o.openFolder(ctx, f, err)
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return o.openInArchive(ctx, f, resolved, err)
	}
	return err
}

func (o *Opener) openOuter(ctx context.Context, f *File, outer, inside string) (err error) {
	if f.opened, err = o.openBlob(ctx, f, outer); err == nil {
		f.outer, f.inside, f.Content = outer, inside, prep.File{Blob: f.opened, Inside: inside}
	}
	return err
}

// openInArchive looks for a zip among the folders of a path that is absent. The hooks judge the zip.
func (o *Opener) openInArchive(ctx context.Context, f *File, resolved string, absent error) error {
	for outer, inside := range f.Environment.Cuts(resolved) {
		if path.Ext(outer) == "" { // each try may cost a process on a remote
			continue
		}
		if _, err := f.Environment.Resolve(ctx, outer); err != nil { // it is still part of the glob
			continue
		}
		found, err := f.Environment.Open(ctx, outer)
		if isAbsent(err) || errors.Is(err, syscall.ENOTDIR) { // a rule may ask about a folder in the zip
			continue
		} else if err != nil {
			break
		}
		isArchive := prep.IsArchive(&blob{Blob: found})
		if found.Close(); !isArchive {
			break
		}
		if outer, err = o.review(ctx, f, outer, false); err == nil {
			outer, err = f.Environment.Resolve(ctx, outer)
		}
		if err != nil {
			return err
		}
		if f.Path, err = f.Environment.ResolveGlob(ctx, outer+"/"+inside); err != nil {
			return err
		}
		return o.openOuter(ctx, f, outer, inside)
	}
	return absent
}

// openRepaired shows the hooks the new path first.
func (o *Opener) openRepaired(ctx context.Context, f *File, repaired string) (err error) {
	f.Path = repaired
	if repaired, err = o.review(ctx, f, repaired, true); err != nil {
		return err
	}
	return o.openAs(ctx, f, repaired)
}

func (o *Opener) review(ctx context.Context, f *File, path string, isRepair bool) (string, error) {
	if o.Review == nil {
		return path, nil
	}
	defer o.Attempt.Waiting()()
	o.reviewing.Lock()
	defer o.reviewing.Unlock()
	if o.closed {
		return "", context.Canceled
	}
	return o.Review(ctx, f, path, isRepair)
}

// openBytes opens f as content that is in no file.
func (o *Opener) openBytes(f *File, data []byte) error {
	f.Path, f.Content = f.Given, prep.InMemory(data)
	return env.CheckSize(int64(len(data)), o.MaxFileBytes)
}

// Cause is the failed read, if any, that lies behind an error of the work. A decoder knows only that it got no bytes.
func (f *File) Cause(workErr error) error {
	switch {
	case f.opened == nil:
		return nil
	case f.opened.Err() == nil && errors.Is(workErr, fault.NotImage) && f.inside == "":
		// Only a format that is read in parts may pass the limit.
		return env.CheckSize(f.opened.Size(), f.opened.opener.MaxFileBytes)
	}
	return f.opened.Err()
}

// IsURL reports whether a path is an address on the web.
func IsURL(path string) bool {
	scheme, _, found := strings.Cut(strings.TrimLeft(path, ` "'`), "://")
	return found && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}
