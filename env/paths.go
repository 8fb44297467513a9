package env

import (
	"context"
	"errors"
	"iter"
	"path"
	"strings"

	"viewimage/env/fault"
)

// Resolve makes a path absolute, taking ".." by its spelling. It touches no
// file, but may connect to learn a remote's working directory.
func (e *Environment) Resolve(ctx context.Context, p string) (string, error) {
	resolved, err := e.ResolveGlob(ctx, p)
	if err == nil && e.syntax().windows && hasBadName(p) {
		return "", fault.BadPath.Wrap(errBadName)
	}
	return resolved, err
}

// ResolveGlob is [Environment.Resolve] for a path whose end is not on the disk, and so may hold what no name on
// Windows can. Only its start may be opened, once that has passed Resolve.
func (e *Environment) ResolveGlob(ctx context.Context, p string) (string, error) {
	switch {
	case p == "":
		return "", fault.BadPath.Errorf("the path is empty")
	case len(p) > maxPath:
		return "", fault.BadPath.Errorf("the path is too long")
	case strings.ContainsRune(p, 0):
		return "", fault.BadPath.Errorf("the path holds a NUL character")
	}
	// Only a connection tells whether a remote is Windows.
	mayBeWindows := !e.config.Local() && e.config.Exec == nil &&
		(strings.ContainsAny(p+e.Cwd(), `\:`) || strings.HasPrefix(p, "//"))
	if s := e.syntax(); mayBeWindows || !s.isAbs(p) && !s.isAbs(e.Cwd()) {
		if _, err := e.resolveConfig(ctx); err != nil {
			return "", failure(fault.NotFound, err)
		}
	}
	s := e.syntax()
	if _, err := s.form(e.Cwd(), p); errors.Is(err, errStream) {
		return "", fault.BadPath.Wrap(err)
	}
	return s.from(e.Cwd(), p), nil
}

const (
	maxPath  = 4096
	maxLinks = 40
)

var errUnfollowable = errors.New("its links cannot be followed")

// followLinks resolves each path name by name. A name that is missing counts as
// no link, so that the policy's answer does not tell what exists.
func (s syntax) followLinks(paths []string, readlink func(string) (target string, err error)) ([]string, error) {
	followed := make([]string, len(paths))
	for i, p := range paths {
		done, todo := s.split(p)
		for links := 0; len(todo) > 0; {
			next := s.from(done, todo[0])
			target, err := readlink(next)
			if err != nil {
				return nil, err
			}
			if todo = todo[1:]; target == "" {
				done = next
				continue
			}
			if links++; links > maxLinks {
				return nil, errUnfollowable
			}
			if s.windows { // which takes a link's ".." by its text too
				if target, err = s.comparable(done, target); err != nil {
					return nil, errUnfollowable
				}
			}
			top, names := s.split(target)
			if todo = append(names, todo...); top != "" {
				done = top
			}
		}
		followed[i] = done
	}
	return followed, nil
}

// Cuts yields each folder of a resolved path, from the nearest up, with the rest of the path in slashes.
func (e *Environment) Cuts(resolved string) iter.Seq2[string, string] {
	return func(yield func(folder, rest string) bool) {
		s := e.syntax()
		top, names := s.split(resolved)
		for n := len(names) - 1; n > 0; n-- {
			if !yield(s.from(top, "./"+path.Join(names[:n]...)), path.Join(names[n:]...)) {
				return
			}
		}
	}
}
