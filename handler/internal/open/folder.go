package open

import (
	"context"
	"errors"
	"strings"
	"sync"

	"viewimage/env"
	"viewimage/env/fault"
	"viewimage/prep"
)

// folder is the files of a folder or a glob.
type folder struct {
	files []env.ListedFile

	mu       sync.Mutex
	verdicts map[int]verdict
}

// verdict is what the hooks made of a member: the path to read, or their refusal.
type verdict struct {
	path    string
	refusal error
}

// IsFolder reports whether the file's pages are files of the environment.
func (f *File) IsFolder() bool { return f.folder != nil }

// PathOf is the path of the member of a folder, a glob or a zip that has this label.
func (f *File) PathOf(label string) string {
	if f.folder != nil {
		first := f.folder.files[0]
		return first.Path[:max(len(first.Path)-len(first.Name), 0)] + label
	}
	top := f.Path
	for strings.ContainsAny(top[min(len(f.outer), len(top)):], "*?") { // labels start above a glob
		top = top[:strings.LastIndexAny(top, `/\`)]
	}
	return top + "/" + label
}

// MemberPath is the path that a folder's page, counted from 0, was read from.
func (f *File) MemberPath(index int) string {
	f.folder.mu.Lock()
	defer f.folder.mu.Unlock()
	if v := f.folder.verdicts[index]; v.path != "" {
		return v.path
	}
	return f.folder.files[index].Path
}

func (f *File) selection() env.Selection {
	wanted := func(name string) bool { return f.Members(name) || prep.ListsPage(name, f.spelling, f.ForText) }
	return env.Selection{Wanted: wanted, NewestFirst: f.NewestFirst, Deep: f.Deep}
}

// openFolder follows an attempt to open f as a file, which failed with notFile.
func (o *Opener) openFolder(ctx context.Context, f *File, notFile error) error {
	listing, err := f.Environment.List(ctx, f.Path, f.selection())
	switch {
	case f.MayBeFolder && err != nil:
		return err
	case f.MayBeFolder && (len(listing.Files) > 0 || listing.Unasked):
		return o.openListing(ctx, f, listing)
	case f.MayBeFolder:
		notFile = fault.Subject{Format: "folder"}.Wrap(fault.NoPicture.Errorf("it holds no picture"))
	case len(listing.Files) > 0:
		return Elsewhere{notFile, f.Path, false}
	}
	if listing.HasFolders {
		return Elsewhere{notFile, strings.TrimSuffix(f.Path, "/") + "/**", true}
	}
	return notFile
}

// openGlob follows an attempt to open f by its literal name, which failed with absent.
func (o *Opener) openGlob(ctx context.Context, f *File, absent error) error {
	listing, err := f.Environment.Glob(ctx, f.spelling, f.selection())
	switch {
	case f.MayBeFolder && err != nil && !isAbsent(err):
		return err
	case errors.As(err, new(env.Question)) &&
		(strings.ContainsAny(f.spelling, "*?") || !errors.Is(absent, env.ErrDenied)):
		return err // brackets are first taken for part of a name, which asks for less
	case errors.Is(err, env.ErrDenied) && errors.Is(absent, fault.BadPath):
		return err // on Windows it can only be a glob
	case f.MayBeFolder && (len(listing.Files) > 0 || listing.Unasked):
		return o.openListing(ctx, f, listing)
	case len(listing.Files) > 0:
		return Elsewhere{fault.NotFound.Errorf("%v", absent), listing.Path, false}
	case listing.Path != "":
		return EmptyGlob{absent}
	}
	return absent
}

func (o *Opener) openListing(ctx context.Context, f *File, listing env.Listing) error {
	f.Unasked.Store(listing.Unasked)
	if f.Path = listing.Path; len(listing.Files) == 0 {
		return ErrUnasked
	}
	f.HasFolders = listing.HasFolders && !strings.ContainsAny(listing.Path, "*?") // a glob names what it wants
	f.opened, f.folder = nil, &folder{files: listing.Files, verdicts: map[int]verdict{}}
	o.openMembers(ctx, f)
	return nil
}

// openMembers gives f entries that open when they are asked for. Each is kept for the whole attempt, so it is read
// under that context and not its first asker's.
func (o *Opener) openMembers(ctx context.Context, f *File) {
	entries := make([]prep.Entry, len(f.folder.files))
	for i, listed := range f.folder.files {
		once := sync.OnceValues(func() (prep.Blob, error) { return o.openMember(ctx, f, i) })
		entries[i] = prep.Entry{Label: listed.Name, Open: func(context.Context) (prep.Blob, error) { return once() }}
	}
	f.Content = prep.File{Entries: entries, Glob: f.Path[min(len(f.PathOf("")), len(f.Path)):]}
}

func (o *Opener) openMember(ctx context.Context, f *File, index int) (prep.Blob, error) {
	v := o.judgeMember(ctx, f, index)
	if v.refusal != nil {
		return nil, fault.Withheld.Errorf("%w", v.refusal)
	}
	path, err := f.Environment.Resolve(ctx, v.path)
	if err != nil {
		return nil, fault.Subject{Path: v.path}.Wrap(err)
	}
	opened, err := o.openBlob(ctx, f, path)
	if errors.Is(err, env.ErrDenied) {
		err = fault.Withheld.Errorf("%w", err)
	}
	return opened, fault.Subject{Path: path}.Wrap(err)
}

func (o *Opener) judgeMember(ctx context.Context, f *File, index int) verdict {
	f.folder.mu.Lock()
	v, known := f.folder.verdicts[index]
	f.folder.mu.Unlock()
	if known {
		return v
	}
	if v.path, v.refusal = o.review(ctx, f, f.folder.files[index].Path, false); v.refusal == nil {
		if resolved, err := f.Environment.Resolve(ctx, v.path); err == nil {
			v.path = resolved
		}
	}
	if ctx.Err() == nil {
		f.folder.mu.Lock()
		defer f.folder.mu.Unlock()
		f.folder.verdicts[index] = v
	}
	return v
}
