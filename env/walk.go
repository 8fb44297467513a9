package env

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"viewimage/env/natural"
)

// entry is a name in a folder.
type entry struct {
	name     string
	kind     entryKind
	modified time.Time // of the file, or of the one that the link leads to
}

type entryKind byte

// The kinds are spelled as exec.sh prints them.
const (
	otherEntry  entryKind = 'o'
	fileEntry   entryKind = 'f'
	linkEntry   entryKind = 'l' // it leads to a regular file
	folderEntry entryKind = 'd' // and no link to one
)

// contents is what one folder holds, or why it cannot be read.
type contents struct {
	entries []entry
	err     error
}

// scan is a request for the contents of folders.
type scan struct {
	Selection
	folders  []string
	followed bool // they are free of links, and must stay so
	limit    int  // of the entries in all; with more, the error may be errTooManyEntries
}

// newEntry describes a name of this type. It calls stat, which follows links, only if it must.
func newEntry(name string, mode fs.FileMode, s scan, stat func() (fs.FileInfo, error)) entry {
	switch {
	case mode.IsDir():
		return entry{name: name, kind: folderEntry}
	case !s.Wanted(name):
		return entry{name: name, kind: otherEntry}
	case mode.IsRegular() && !s.NewestFirst:
		return entry{name: name, kind: fileEntry}
	}
	info, err := stat()
	switch {
	case err != nil || !info.Mode().IsRegular():
		return entry{name: name, kind: otherEntry}
	case mode.IsRegular():
		return entry{name, fileEntry, info.ModTime()}
	}
	return entry{name, linkEntry, info.ModTime()}
}

// walker goes down a level at a time, so that a remote is asked about many folders at once.
type walker struct {
	*Environment
	glob      glob
	selection Selection
	judge     *judge // nil if there is no policy
	top       string // as it was asked for
	target    string // where its links lead

	listing          Listing
	links            []ListedFile // those that the policy has yet to judge by where they lead
	entries, folders int
}

// branch is a folder below the top.
type branch struct {
	name      string
	positions []int // in the glob
}

func (e *Environment) walk(ctx context.Context, top string, g glob, selection Selection) (Listing, error) {
	j, target, err := e.newJudge(ctx, top)
	if err != nil {
		return Listing{}, err
	}
	w := &walker{Environment: e, glob: g, selection: selection, judge: j, top: top, target: target}
	level := []branch{{".", g.from(0)}}
	for depth := 0; len(level) > 0; depth++ {
		w.folders += len(level)
		switch {
		case depth > maxDepth:
			return Listing{}, errTooDeep
		case w.folders > maxFolders:
			return Listing{}, errTooManyFolders
		}
		if level, err = w.readLevel(ctx, level); err != nil {
			return Listing{}, err
		}
	}
	if err := w.addLinks(ctx); err != nil {
		return Listing{}, err
	}
	for i, f := range w.listing.Files {
		w.listing.Files[i].Path = escapeRawBytes(e.syntax().from(top, "./"+f.Name))
		w.listing.Files[i].Name = escapeRawBytes(f.Name)
		w.listing.Files[i].sortKey = natural.Key(f.Name)
	}
	return w.listing, nil
}

func (w *walker) readLevel(ctx context.Context, level []branch) (next []branch, err error) {
	request := scan{Selection: w.selection, followed: w.judge != nil, limit: maxListed - w.entries}
	for _, b := range level {
		request.folders = append(request.folders, w.targetOf(b.name))
	}
	all, err := w.files.scan(ctx, request)
	if err != nil {
		return nil, err
	}
	for i, found := range all {
		if found.err != nil && level[i].name == "." { // further down, a closed folder just holds nothing
			return nil, found.err
		}
		w.entries += len(found.entries)
		if w.entries > maxListed {
			return nil, errTooManyEntries
		}
		for _, e := range found.entries {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			next = append(next, w.visit(level[i], e)...)
		}
	}
	return next, nil
}

// visit takes a file that matches, and returns a folder that must be entered.
func (w *walker) visit(in branch, e entry) []branch {
	if e.kind == otherEntry || e.name == "." || e.name == ".." || strings.Contains(w.syntax().toSlash(e.name), "/") {
		return nil
	}
	name := path.Join(in.name, e.name)
	if e.kind == folderEntry {
		inside := w.glob.enter(in.positions, e.name)
		switch {
		case len(inside) > 0 && w.takes(name, w.targetOf(name), true):
			return []branch{{name, inside}}
		case len(inside) == 0 && !isHidden(e.name) && w.check(name, w.targetOf(name), true) == nil:
			w.listing.HasFolders = true
		}
		return nil
	}
	file := ListedFile{Name: name, modified: e.modified}
	switch {
	case !w.selection.Wanted(e.name), !w.glob.matchesFile(in.positions, e.name):
	case !w.takes(name, w.targetOf(name), false):
	case e.kind == linkEntry && w.judge != nil:
		w.links = append(w.links, file)
	default:
		w.listing.Files = append(w.listing.Files, file)
	}
	return nil
}

func (w *walker) targetOf(name string) string { return w.syntax().from(w.target, "./"+name) }

// takes is for an entry that belongs in the listing if the policy allows it.
func (w *walker) takes(name, target string, isFolder bool) bool {
	err := w.check(name, target, isFolder)
	w.listing.Unasked = w.listing.Unasked || errors.As(err, new(Question))
	return err == nil
}

func (w *walker) check(name, target string, isFolder bool) error {
	if w.judge == nil {
		return nil
	}
	requested, err := w.syntax().comparable(w.top, "./"+name)
	if err != nil {
		return err
	}
	return w.judge.check(requested, target, isFolder)
}

// remoteRequests is how many questions a listing puts to a remote at once.
const remoteRequests = 8

// addLinks takes the links that lead to an allowed file.
func (w *walker) addLinks(ctx context.Context) error {
	paths := make([]string, len(w.links))
	for i, link := range w.links {
		paths[i] = w.targetOf(link.Name)
	}
	var group errgroup.Group
	group.SetLimit(remoteRequests)
	for _, batch := range batches(paths) {
		group.Go(func() error { return w.replaceByTargets(ctx, batch) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, link := range w.links {
		if paths[i] != "" && w.takes(link.Name, paths[i], false) {
			w.listing.Files = append(w.listing.Files, link)
		}
	}
	return nil
}

// replaceByTargets leaves "" for a link that cannot be followed.
func (w *walker) replaceByTargets(ctx context.Context, links []string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	targets, err := w.files.follow(ctx, links)
	switch {
	case !errors.Is(err, errUnfollowable):
		copy(links, targets)
		return err
	case len(links) == 1:
		links[0] = ""
		return nil
	}
	half := len(links) / 2
	return errors.Join(w.replaceByTargets(ctx, links[:half]), w.replaceByTargets(ctx, links[half:]))
}

// batches cuts paths into runs that fit any system's command line.
func batches(paths []string) (all [][]string) {
	const maxBytes = 16 << 10
	longest := 1
	for _, p := range paths {
		longest = max(longest, len(p)+len(`"" `))
	}
	return slices.AppendSeq(all, slices.Chunk(paths, max(maxBytes/longest, 1)))
}
