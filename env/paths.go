package env

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"runtime"
	"strings"
)

// syntax is an environment's rules for paths.
type syntax struct {
	isAbs   func(string) bool
	join    func(...string) string
	toSlash func(string) string
}

var (
	native = syntax{filepath.IsAbs, filepath.Join, filepath.ToSlash}
	posix  = syntax{path.IsAbs, path.Join, func(p string) string { return p }}
)

func (s syntax) from(base, p string) string {
	if s.isAbs(p) {
		return s.join(p)
	}
	return s.join(base, p)
}

// split cuts a path into its top, which is empty if it is relative, and its names.
func (s syntax) split(p string) (top string, names []string) {
	if s.isAbs(p) {
		volume := filepath.VolumeName(p)
		top, p = volume+"/", p[len(volume):]
	}
	return top, strings.FieldsFunc(s.toSlash(p), func(r rune) bool { return r == '/' })
}

// Resolve makes a path absolute, taking ".." by its spelling. It touches no
// file, but may connect to learn a remote's working directory; then its error
// is an *Error.
func (e *Environment) Resolve(ctx context.Context, p string) (string, error) {
	switch {
	case p == "":
		return "", errors.New("the path is empty")
	case len(p) > maxPath:
		return "", errors.New("the path is too long")
	case strings.ContainsRune(p, 0):
		return "", errors.New("the path holds a NUL character")
	case runtime.GOOS == "windows" && e.config.Local() && strings.Contains(p[len(filepath.VolumeName(p)):], ":"):
		return "", errors.New("the path names a stream")
	}
	if !e.syntax.isAbs(p) && !e.syntax.isAbs(e.Cwd()) {
		if _, err := e.resolveConfig(ctx); err != nil {
			return "", failure(Locate, err)
		}
	}
	return e.syntax.from(e.Cwd(), p), nil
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
			next := s.join(done, todo[0])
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
			top, names := s.split(target)
			if todo = append(names, todo...); top != "" {
				done = top
			}
		}
		followed[i] = s.join(done)
	}
	return followed, nil
}
