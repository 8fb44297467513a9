package handler

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"viewimage/env"
	"viewimage/prep"
	"viewimage/schema"
)

// folder is the files of a folder or a glob. It lasts for the whole call, so that a second attempt has the same page
// numbers and asks no hook again.
type folder struct {
	files    []env.ListedFile
	verdicts map[int]verdict // guarded by the attempt's memberHooks
}

// verdict is what the hooks made of a member: the path to read, or their refusal.
type verdict struct {
	path    string
	refusal error
}

// members are the files of a folder that one attempt has asked for.
type members struct {
	mu     sync.Mutex
	asked  map[int]*member
	closed bool
}

type member struct {
	path string
	blob *blob
	err  error
}

func (f *file) isFolder() bool { return f.folder != nil }

// memberPath is the path that a folder's page, counted from 0, was read from.
func (f *file) memberPath(index int) string {
	if f.members != nil {
		f.members.mu.Lock()
		defer f.members.mu.Unlock()
		if m := f.members.asked[index]; m != nil {
			return m.path
		}
	}
	return f.folder.files[index].Path
}

func checkOrder(order string) error {
	if order != "" && order != "name" && order != "newest" {
		return badArguments(errors.New("`order` must be `name` or `newest`"))
	}
	return nil
}

func (f *file) selection() env.Selection {
	return env.Selection{Wanted: prep.IsPictureName, NewestFirst: f.order == "newest"}
}

// pointsToFolders holds for a call that cannot show a folder, but can name the one that does.
func (c *call) pointsToFolders() bool {
	return c.Tool == schema.ViewImage && c.offers(schema.InspectImage)
}

// openFolder follows an attempt to open f as a file, which failed with notFile.
func (c *call) openFolder(ctx context.Context, f *file, notFile error) error {
	if !f.mayBeFolder && !c.pointsToFolders() {
		return notFile
	}
	listing, err := f.environment.List(ctx, f.path, f.selection())
	below := strings.TrimSuffix(f.path, "/") + "/**"
	if f.mayBeFolder {
		switch {
		case err != nil:
			return unlisted(f.path, err)
		case len(listing.Files) > 0 || listing.Unasked:
			return c.openListing(ctx, f, listing)
		case listing.HasFolders:
			return failed(invalidImage, "The folder holds no picture. To look in its subfolders, give the path `"+
				echo(below)+"`.")
		}
		return failed(invalidImage, noPicture("folder"))
	}
	failure := unreadable(f.path, notFile)
	if len(listing.Files) > 0 {
		failure.advice = "It is a directory. To see its pictures: " + c.sheetCall(f, f.path)
	} else if listing.HasFolders {
		failure.advice = "It is a directory. To see the pictures in its subfolders: " + c.sheetCall(f, below)
	}
	return failure
}

// openGlob follows an attempt to open f by its literal name. It returns that attempt's error if no picture matches.
func (c *call) openGlob(ctx context.Context, f *file, absent error) error {
	if !f.mayBeFolder && !c.pointsToFolders() {
		return absent
	}
	listing, err := f.environment.Glob(ctx, f.spelling, f.selection())
	switch {
	case f.mayBeFolder && err != nil && !isAbsent(err):
		return unlisted(f.path, err)
	case errors.As(err, new(env.Question)) &&
		(strings.ContainsAny(f.spelling, "*?") || !errors.Is(absent, env.ErrDenied)):
		return err // brackets are first taken for part of a name, which asks for less
	case f.mayBeFolder && listing.Unasked:
		return c.openListing(ctx, f, listing)
	case len(listing.Files) == 0:
		f.matchesNothing = listing.Path != ""
		return absent
	case f.mayBeFolder:
		return c.openListing(ctx, f, listing)
	}
	failure := asFailure(ctx, c.notRead(f, absent), c.settings.Timeout)
	failure.advice = "To see the pictures that match it: " + c.sheetCall(f, listing.Path)
	return failure
}

func unlisted(path string, err error) error {
	if errors.Is(err, env.ErrTooMany) {
		return failed(fmt.Sprintf("unable to read image at `%s`: %v", echo(path), err),
			"Give one file, or a folder further down.")
	}
	return err
}

func (c *call) sheetCall(f *file, path string) string {
	return c.inspectCall(&file{environment: f.environment, path: path}, schema.InspectArguments{})
}

func (c *call) openListing(ctx context.Context, f *file, listing env.Listing) error {
	const unasked = "files that need the user's consent are left out; give the path of one to ask"
	if len(listing.Files) == 0 {
		return rejected(fmt.Sprintf("unable to locate image at `%s`: %v", echo(listing.Path), env.ErrDenied),
			sentence(unasked))
	}
	c.notes.add(listing.Unasked, unasked)
	f.path, f.folder = listing.Path, &folder{files: listing.Files, verdicts: map[int]verdict{}}
	c.openMembers(ctx, f)
	return nil
}

// openMembers gives f a blob that opens its files when they are asked for.
func (c *call) openMembers(ctx context.Context, f *file) {
	labels := make([]string, len(f.folder.files))
	for i, listed := range f.folder.files {
		labels[i] = listed.Name
	}
	a, all := c.attempt, &members{asked: map[int]*member{}}
	f.members = all
	// A member is kept for the whole attempt, so it is read under that context and not its first asker's.
	f.blob = prep.Folder(labels, func(_ context.Context, index int) (prep.Blob, error) {
		m := all.get(index, func() *member { return c.openMember(ctx, a, f, index) })
		switch {
		case errors.As(m.err, new(*failure)), errors.Is(m.err, env.ErrDenied):
			return nil, fmt.Errorf("%w: %w", prep.ErrWithheld, m.err)
		case m.err != nil:
			return nil, m.err
		}
		return m.blob, nil
	})
}

func (c *call) openMember(ctx context.Context, a *attempt, f *file, index int) *member {
	v := c.judgeMember(ctx, a, f, index)
	if v.refusal != nil {
		return &member{path: f.folder.files[index].Path, err: v.refusal}
	}
	path, err := f.environment.Resolve(ctx, v.path)
	if err != nil {
		return &member{path: v.path, err: err}
	}
	opened, err := f.environment.Open(ctx, path)
	if err != nil {
		return &member{path: path, err: err}
	}
	return &member{path, newBlob(opened, a, c.settings.MaxFileBytes), c.checkOpened(opened)}
}

func (c *call) judgeMember(ctx context.Context, a *attempt, f *file, index int) verdict {
	path := f.folder.files[index].Path
	if len(c.hooks(PreToolUse)) == 0 {
		return verdict{path: path}
	}
	defer a.Waiting()()
	a.memberHooks.Lock()
	defer a.memberHooks.Unlock()
	if a.filesClosed {
		return verdict{refusal: context.Canceled}
	}
	v, known := f.folder.verdicts[index]
	if known {
		return v
	}
	left, err := c.showPath(ctx, f, path)
	v = verdict{parseFields(left).text(f.argument), err}
	if ctx.Err() == nil {
		f.folder.verdicts[index] = v
	}
	return v
}

// get opens a member once. It may be called after close, by work that the call has given up on.
func (all *members) get(index int, open func() *member) *member {
	all.mu.Lock()
	m := all.asked[index]
	all.mu.Unlock()
	if m != nil {
		return m
	}
	m = open()
	all.mu.Lock()
	defer all.mu.Unlock()
	switch {
	case all.closed:
		m.close()
	case all.asked[index] != nil:
		m.close()
		return all.asked[index]
	default:
		all.asked[index] = m
	}
	return m
}

func (m *member) close() {
	if m.blob != nil {
		m.blob.Close()
	}
}

func (all *members) close() {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.closed = true
	for _, m := range all.asked {
		m.close()
	}
}

// culprit is the member whose refusal or failed read lies behind an error of the work, if there is one.
func (all *members) culprit(workErr error) (path string, cause error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, index := range slices.Sorted(maps.Keys(all.asked)) {
		m := all.asked[index]
		cause := m.err
		if cause == nil {
			cause = m.blob.failure(workErr)
		}
		// A sheet outlives its members' failures, so one of them is to blame only if prep repeats it.
		if cause != nil && (len(all.asked) == 1 || strings.Contains(workErr.Error(), cause.Error())) {
			return m.path, cause
		}
	}
	return "", nil
}
