package env

import (
	"cmp"
	"errors"
	"net/netip"
	"strings"
	"unicode"

	"viewimage/env/lazy"
)

// Windows has many spellings for one file. This file brings them into one form, C:\a\b or \\server\share\a, by their
// text alone, so that it serves a remote as well as this machine.

var (
	errStream   = errors.New("the path names a stream")
	errDevice   = errors.New("the path names a device or a volume; start it with a drive letter or a share")
	errNoShare  = errors.New(`a network path must start with \\server\share`)
	errOwnShare = errors.New("the path names a share of the machine itself; start it with a drive letter")
	errNoDrive  = errors.New("the path has no drive letter")
	errDots     = errors.New("a name in the path ends in a dot or a space")
	errBadName  = errors.New(`a Windows path cannot hold any of " * < > ? |`)
	errShort    = errors.New("the path has a short name, such as PROGRA~1, that cannot be expanded; write it out")
)

var (
	// These are matched against text with forward slashes.
	devicePrefix = lazy.Regexp(`^(//[?.]|/\?\?)(/|$)`)
	drivePrefix  = lazy.Regexp(`^/*([A-Za-z]):(/|$)`)
	driveFirst   = lazy.Regexp(`^[A-Za-z]:`)
	adminShare   = lazy.Regexp(`^//[^/]+/([A-Za-z])\$(/|$)`)

	// These are matched against one name.
	mainStream = lazy.Regexp(`(?i)(::\$DATA|:(\$I30)?:\$INDEX_ALLOCATION)$`)
	deviceName = lazy.Regexp(`(?i)^(CON|PRN|AUX|NUL|(COM|LPT)[1-9¹²³]|CONIN\$|CONOUT\$) *(\.|$)`)
	shortName  = lazy.Regexp(`^[^. *?]{0,6}~[0-9]{1,6}(\.[^.]{1,3})?$`)
)

func forwardSlashes(p string) string { return strings.ReplaceAll(p, `\`, "/") }
func backslashes(p string) string    { return strings.ReplaceAll(p, "/", `\`) }

// windowsForm returns the one form of p. If p is relative, it starts from base, which is in that form.
func (s syntax) windowsForm(base, p string) (string, error) {
	start, names, err := s.parseWindows(base, p)
	if err != nil {
		return "", err
	}
	top, kept := s.split(start)
	if top == "" {
		return "", errNoDrive
	}
	for _, name := range names {
		switch {
		case deviceName().MatchString(name):
			return "", errDevice
		case name != "..":
			kept = append(kept, name)
		case len(kept) > 0:
			kept = kept[:len(kept)-1]
		}
	}
	return top + strings.Join(kept, `\`), nil
}

// parseWindows returns the folder that a path or glob starts from, and its names as the disk knows them.
func (s syntax) parseWindows(base, p string) (start string, names []string, err error) {
	start, rest, err := s.cutWindowsStart(base, forwardSlashes(p))
	if err != nil {
		return "", nil, err
	}
	// After these prefixes Windows trims nothing, so "a." is another file than "a".
	verbatim := strings.HasPrefix(p, `\\?\`) || strings.HasPrefix(p, `\??\`)
	for name := range strings.SplitSeq(rest, "/") {
		if name == "" || name == "." {
			continue
		}
		if name != ".." {
			whole := mainStream().ReplaceAllString(name, "")
			name = strings.TrimRight(whole, ". ")
			if strings.Contains(name, ":") {
				return "", nil, errStream
			}
			if name == "" || verbatim && name != whole {
				return "", nil, errDots
			}
		}
		names = append(names, name)
	}
	return start, names, nil
}

func (s syntax) cutWindowsStart(base, p string) (start, rest string, err error) {
	if prefix := devicePrefix().FindString(p); prefix != "" {
		switch p = p[len(prefix):]; {
		case len(p) > 4 && strings.EqualFold(p[:4], "UNC/"):
			return s.cutShare(p[4:])
		case !driveFirst().MatchString(p) || !strings.HasPrefix(p[2:], "/"):
			return "", "", errDevice
		}
	}
	baseTop, _ := s.split(base)
	switch drive := drivePrefix().FindStringSubmatch(p); {
	case drive != nil && len(p) > len("C:"):
		return driveTop(drive[1]), p[len(drive[0]):], nil
	case driveFirst().MatchString(p) && driveTop(p[:1]) == baseTop:
		return base, p[2:], nil
	case driveFirst().MatchString(p):
		return driveTop(p[:1]), p[2:], nil
	case strings.HasPrefix(p, "//"):
		return s.cutShare(p[2:])
	case strings.HasPrefix(p, "/"):
		return baseTop, p, nil
	}
	return base, p, nil
}

func driveTop(letter string) string { return strings.ToUpper(letter) + `:\` }

// cutShare reads server/share/rest. The machine's own administrative shares, such as C$, are its drives.
func (s syntax) cutShare(p string) (start, rest string, err error) {
	server, rest, _ := strings.Cut(p, "/")
	share, rest, _ := strings.Cut(strings.TrimLeft(rest, "/"), "/")
	server, share = strings.TrimRight(server, ". "), strings.TrimRight(share, ". ")
	if server == "" || share == "" || strings.ContainsAny(server+share, `:*?"<>|`) {
		return "", "", errNoShare
	}
	drive := adminShare().FindStringSubmatch("//" + server + "/" + share)
	switch own := s.isThisMachine(server); {
	case own && drive != nil:
		return driveTop(drive[1]), rest, nil
	case own:
		return "", "", errOwnShare
	case strings.EqualFold(share, "pipe"), strings.EqualFold(share, "IPC$"):
		return "", "", errDevice
	}
	return `\\` + server + `\` + share + `\`, rest, nil
}

func (s syntax) isThisMachine(server string) bool {
	server = strings.ToLower(server)
	if literal, ok := strings.CutSuffix(server, ".ipv6-literal.net"); ok {
		server = strings.ReplaceAll(literal, "-", ":")
	}
	address, err := netip.ParseAddr(server)
	return server == cmp.Or(strings.ToLower(s.hostname), "localhost") || server == "localhost" ||
		err == nil && address.IsLoopback()
}

// asDrive takes any server's administrative share for a drive, since a machine has more names than can be known.
func asDrive(slashed string) string { return adminShare().ReplaceAllString(slashed, "$1:/") }

// hasBadName reports whether p has a character that no name may have. Some are wildcards to Windows.
func hasBadName(p string) bool {
	return strings.ContainsAny(devicePrefix().ReplaceAllString(forwardSlashes(p), ""), `"*<>?|`)
}

func hasShortName(p string) bool {
	for name := range strings.SplitSeq(forwardSlashes(p), "/") {
		if shortName().MatchString(name) {
			return true
		}
	}
	return false
}

// upperName folds case no further than Windows does, to which the long s is no S.
func upperName(name string) string {
	return strings.Map(func(r rune) rune {
		if upper := unicode.ToUpper(r); unicode.ToLower(upper) == r {
			return upper
		}
		return r
	}, name)
}
