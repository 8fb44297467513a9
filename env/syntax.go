package env

import (
	"net/url"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
)

// syntax is an environment's rules for paths.
type syntax struct {
	windows  bool
	remote   bool   // its short names cannot be expanded
	hostname string // of a Windows machine, if it is known

	// sameFile, if set, tells whether the disk takes two spellings for one name. macOS's do by default, but need not.
	sameFile func(a, b string) bool
}

var (
	posix         = syntax{}
	remoteWindows = syntax{windows: true, remote: true}
	native        = nativeSyntax()
)

func nativeSyntax() syntax {
	if runtime.GOOS != "windows" {
		return syntax{sameFile: sameLocalFile}
	}
	hostname, _ := os.Hostname() // without it, the machine's shares count as another's
	return syntax{windows: true, hostname: hostname}
}

func (s syntax) toSlash(p string) string {
	if s.windows {
		return forwardSlashes(p)
	}
	return p
}

func (s syntax) isAbs(p string) bool {
	if p = s.toSlash(p); s.windows {
		return strings.HasPrefix(p, "//") || devicePrefix().MatchString(p) || drivePrefix().MatchString(p) && len(p) > 2
	}
	return path.IsAbs(p)
}

// form returns the one spelling under which p is compared, taking ".." by its text. A relative p starts from base.
func (s syntax) form(base, p string) (string, error) {
	switch {
	case s.windows:
		return s.windowsForm(base, p)
	case path.IsAbs(p):
		return path.Clean(p), nil
	}
	return path.Join(base, p), nil
}

// from is form, but only makes absolute a path that has no such spelling. A policy refuses that path later.
func (s syntax) from(base, p string) string {
	if formed, err := s.form(base, p); err == nil && s.isFormed(base) {
		return formed
	}
	if formed, err := s.form("", p); err == nil {
		return formed
	}
	if s.isAbs(p) || base == "" {
		return p
	}
	return strings.TrimSuffix(base, `\`) + `\` + backslashes(p)
}

func (s syntax) isFormed(p string) bool {
	_, err := s.form("", p)
	return err == nil
}

// split cuts a path, which on Windows is in the one form, into its top and its names. A relative one has no top.
func (s syntax) split(p string) (top string, names []string) {
	p = s.toSlash(p)
	names = strings.FieldsFunc(p, func(r rune) bool { return r == '/' })
	switch {
	case !s.windows && path.IsAbs(p):
		return "/", names
	case s.windows && strings.HasPrefix(p, "//") && len(names) >= 2:
		return `\\` + names[0] + `\` + names[1] + `\`, names[2:]
	case s.windows && driveFirst().MatchString(p):
		return driveTop(p[:1]), names[1:]
	}
	return "", names
}

// below returns the rest of p, if it is folder or lies in it.
func (s syntax) below(folder, p string) (rest string, ok bool) {
	same := func(a, b string) bool { return a == b || s.windows && upperName(a) == upperName(b) }
	folderTop, folderNames := s.split(folder)
	top, names := s.split(p)
	depth := len(folderNames)
	if !same(folderTop, top) || len(names) < depth {
		return "", false
	}
	if !slices.EqualFunc(folderNames, names[:depth], same) {
		start := top + path.Join(names[:depth]...)
		if s.sameFile == nil || fold(start) != fold(folder) || !s.sameFile(start, folder) {
			return "", false
		}
	}
	return path.Join(".", path.Join(names[depth:]...)), true
}

// anyHolds reports whether p is one of the folders, or lies in one.
func (s syntax) anyHolds(folders []string, p string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool {
		_, ok := s.below(folder, p)
		return ok
	})
}

// fileURLPath returns the path that a file URL names. It takes "#" and "?" as parts of a name.
func (s syntax) fileURLPath(text string) (string, bool) {
	scheme, rest, _ := strings.Cut(text, ":")
	p, err := url.PathUnescape(s.toSlash(rest))
	if err != nil || !strings.EqualFold(scheme, "file") || !strings.HasPrefix(p, "/") {
		return "", false
	}
	afterSlashes, hasHost := strings.CutPrefix(p, "//")
	if !hasHost {
		return p, true
	}
	host, below, hasPath := strings.Cut(afterSlashes, "/")
	isShare := s.windows && (host != "" && !strings.EqualFold(host, "localhost") || adminShare().MatchString(p))
	switch {
	case s.windows && len(host) == 2 && driveFirst().MatchString(host): // as Claude Code spells its roots
		return afterSlashes, true
	case isShare:
		return p, true
	case host == "" || strings.EqualFold(host, "localhost"):
		return "/" + below, hasPath
	}
	return "", false
}

// expand undoes a file URL or a leading ~.
func (s syntax) expand(home, p string) string {
	if fromURL, ok := s.fileURLPath(p); ok {
		return fromURL
	}
	if home != "" && (p == "~" || strings.HasPrefix(s.toSlash(p), "~/")) {
		return home + p[1:]
	}
	return p
}

// comparable is form for a path that a policy is to judge, which must have no other name.
func (s syntax) comparable(base, p string) (string, error) {
	formed, err := s.form(base, p)
	switch {
	case err != nil || !s.windows:
		return formed, err
	case hasBadName(formed):
		return "", errBadName
	case s.remote && hasShortName(formed):
		return "", errShort
	}
	return s.longNames(formed), nil
}

func (s syntax) longNames(p string) string {
	if s.windows && !s.remote {
		return longNames(p)
	}
	return p
}
