package env

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"viewimage/env/fault"
)

// Selection says which files a Listing has, and in what order.
type Selection struct {
	Wanted      func(name string) bool // is given a file's own name
	NewestFirst bool                   // instead of by name, with 2 before 10
	Deep        bool                   // a folder's files include those of the folders in it
}

// Listing is the files of a folder or a glob, as far as the policy allows them.
type Listing struct {
	Path       string // the folder or the glob, made absolute
	Files      []ListedFile
	HasFolders bool // there are folders that were not entered
	Unasked    bool // there are files or folders that only the user's consent would open
}

// ListedFile is spelled in UTF-8, as Open takes it.
type ListedFile struct {
	Path string
	Name string // the path below the folder, or below a glob's fixed part, with slashes

	modified time.Time
	sortKey  string
}

// ErrTooMany is a folder or a glob that is past the limits of a listing.
var ErrTooMany = errors.New("it is too large to list")

const (
	maxFolders = 10_000
	maxDepth   = 32
)

var (
	errTooManyEntries = fmt.Errorf("%w: the limit is %d entries", ErrTooMany, maxListed)
	errTooManyFolders = fmt.Errorf("%w: the limit is %d folders", ErrTooMany, maxFolders)
	errTooDeep        = fmt.Errorf("%w: the limit is %d levels of folders", ErrTooMany, maxDepth)
	errNoTimes        = errors.New("the remote does not tell when its files were changed")
)

// List returns the files directly in the folder at a resolved path, or at any depth with [Selection.Deep], but for
// hidden ones. Its error is a [fault.Error].
func (e *Environment) List(ctx context.Context, folder string, selection Selection) (Listing, error) {
	if selection.Deep {
		return e.listMatches(ctx, folder, glob{anyFolders, "*"}, selection)
	}
	return e.listMatches(ctx, folder, glob{"*"}, selection)
}

// Glob returns the files that match a pattern, which may be relative. ** stands for any number of folders, and links to
// folders are not followed. A hidden name matches only a part that starts with a dot. Text that is no pattern matches
// nothing, and gives a Listing with no Path.
func (e *Environment) Glob(ctx context.Context, pattern string, selection Selection) (listing Listing, err error) {
	if len(pattern) > maxPath {
		return Listing{}, nil
	}
	for _, reading := range globReadings(e.syntax().toSlash(pattern)) {
		var folder string
		if folder, err = e.Resolve(ctx, reading.fixed); err != nil {
			return Listing{}, err
		}
		listing, err = e.listMatches(ctx, folder, reading.glob, selection)
		if err == nil {
			listing.Path = strings.TrimSuffix(e.syntax().toSlash(folder), "/") + "/" + strings.Join(reading.glob, "/")
		}
		if !isMissing(err) && !errors.Is(err, ErrDenied) {
			break
		}
	}
	return listing, err
}

func (e *Environment) listMatches(ctx context.Context, folder string, g glob, selection Selection) (Listing, error) {
	listing, err := e.walk(ctx, folder, g, selection)
	if raw := e.unescapeRawBytes(folder); raw != folder && (isMissing(err) || errors.Is(err, ErrDenied)) {
		listing, err = e.walk(ctx, raw, g, selection)
	}
	if err != nil {
		return Listing{}, failure(fault.NotFound, err)
	}
	undated := func(f ListedFile) bool { return f.modified.IsZero() }
	if selection.NewestFirst && slices.ContainsFunc(listing.Files, undated) {
		return Listing{}, fault.Unreadable.Wrap(errNoTimes)
	}
	slices.SortFunc(listing.Files, func(a, b ListedFile) int {
		byName := cmp.Or(strings.Compare(a.sortKey, b.sortKey), strings.Compare(a.Name, b.Name))
		if selection.NewestFirst { // of two with one time stamp, the later name is likelier the later file
			return cmp.Or(b.modified.Compare(a.modified), -byName)
		}
		return byName
	})
	listing.Path = folder
	return listing, nil
}
