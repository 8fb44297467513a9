package archive

import (
	"archive/zip"
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"viewimage/env/fault"
	"viewimage/prep/internal/document"
)

// maxNesting is how many zips a path may lead through.
const maxNesting = 4

// NoMember is the cause of a path that leads to nothing in a zip.
type NoMember struct {
	Near []string // members that may have been meant
}

func (NoMember) Error() string { return "the zip has no such member" }
func (NoMember) Unwrap() error { return fs.ErrNotExist }

// Descend follows a path with slashes. It leads to one member's blob, or to the part of an archive that a folder or a
// glob names.
func (a *Archive) Descend(ctx context.Context, inside string) (document.Blob, *Archive, error) {
	inside = asTyped(inside)
	for range maxNesting {
		file, rest, err := a.onTheWay(inside)
		if err != nil {
			return nil, nil, err
		}
		if file == nil {
			part, err := a.part(inside)
			return nil, part, err
		}
		data, err := a.Read(ctx, file)
		switch {
		case err != nil:
			return nil, nil, err
		case rest == "":
			return a.blobOf(file, data), nil, nil
		case !Is(data):
			return nil, nil, fault.NotFound.Wrap(NoMember{[]string{Name(file)}})
		}
		inner, err := Open(ctx, document.InMemory(data))
		if err != nil {
			return nil, nil, err
		}
		inner.budget, inner.Policy = a.budget, a.blobOf(file, data)
		a, inside = inner, rest
	}
	return nil, nil, fault.TooLarge.Errorf("a path may lead through at most %d zips", maxNesting)
}

// asTyped is a name as it is typed, whichever system packed it.
func asTyped(name string) string { return path.Clean("/" + norm.NFC.String(name))[1:] }

// onTheWay finds the member that a path names or leads through, if there is one.
func (a *Archive) onTheWay(inside string) (found *zip.File, rest string, err error) {
	for _, file := range a.Files {
		name := Name(file)
		below, ok := strings.CutPrefix(inside+"/", asTyped(name)+"/")
		if !ok || strings.HasSuffix(name, "/") || a.withholds(file) {
			continue
		}
		if found != nil {
			return nil, "", fault.OutOfRange.Errorf(
				"several members of the zip fit that path; give the zip and a `page`",
			)
		}
		found, rest = file, strings.TrimSuffix(below, "/")
	}
	return found, rest, nil
}

// part is the members below a folder, or else those that match a glob.
func (a *Archive) part(inside string) (*Archive, error) {
	part := &Archive{Policy: a.Policy, budget: a.budget, top: inside + "/", whole: a}
	part.Files = a.matching(func(name string) bool { return strings.HasPrefix(name, part.top) })
	if len(part.Files) == 0 {
		base, _ := doublestar.SplitPattern(inside)
		part.top = base + "/"
		part.Files = a.matching(func(name string) bool { return matchesGlob(inside, name) })
	}
	if len(part.Files) > 0 {
		return part, nil
	}
	const most = 5
	var near []string
	alike := a.matching(func(name string) bool { return strings.EqualFold(path.Base(name), path.Base(inside)) })
	for _, file := range alike[:min(len(alike), most)] {
		near = append(near, Name(file))
	}
	return nil, fault.NotFound.Wrap(NoMember{near})
}

// matchesGlob keeps the rule of folders: a name with a leading dot must be matched by a part that has one too.
func matchesGlob(glob, member string) bool {
	matches := func(pattern, name string) bool {
		ok, _ := doublestar.Match(pattern, name) // a bad pattern matches nothing
		return ok
	}
	parts := strings.Split(glob, "/")
	isHidden := func(name string) bool {
		asksFor := func(part string) bool { return strings.HasPrefix(part, ".") && matches(part, name) }
		return strings.HasPrefix(name, ".") && !slices.ContainsFunc(parts, asksFor)
	}
	return matches(glob, member) && !slices.ContainsFunc(strings.Split(member, "/"), isHidden)
}

func (a *Archive) matching(wanted func(name string) bool) []*zip.File {
	return slices.DeleteFunc(slices.Clone(a.Files), func(f *zip.File) bool {
		return !wanted(asTyped(Name(f))) || a.withholds(f)
	})
}
