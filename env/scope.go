package env

import (
	"context"
	"os"
	"slices"
	"strings"

	"viewimage/env/host"
	"viewimage/env/lazy"
)

// Scope is what a host lets its agent read on this machine, as one call sees it.
type Scope struct {
	Host    host.Host
	Roots   Roots
	Consent *Consent
}

// Roots are the folders that a host says it works in.
type Roots struct {
	given, real []string
}

// NewRoots takes the addresses of a host's folders, and leaves out those of other machines. Links are followed now
// and not at each read, so that replacing a root with a link gains nothing.
func NewRoots(addresses []string) Roots {
	var roots Roots
	for _, address := range addresses {
		folder := rootFolder(address)
		if folder == "" {
			continue
		}
		if followed, err := (localFiles{}).follow(context.Background(), []string{folder}); err == nil {
			roots.given, roots.real = append(roots.given, folder), append(roots.real, followed[0])
		}
	}
	return roots
}

var wslAddress = lazy.Regexp(`^vscode-remote://wsl(?:\+|%2[Bb])([^/]+)`)

func rootFolder(address string) string {
	if native.windows {
		address = wslAddress().ReplaceAllString(address, "file://wsl.localhost/$1")
	} else if strings.HasPrefix(address, "vscode-remote:") {
		address = wslAddress().ReplaceAllString(address, "file://")
	}
	// Some hosts do not escape a folder's name, so a percent sign may be its own.
	decoded, literal := hostPath(address), hostPath(strings.TrimPrefix(address, "file://"))
	if !isFolder(decoded) && isFolder(literal) {
		return literal
	}
	return decoded
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// scope is a [Scope] that is ready to judge paths.
type scope struct {
	Scope
	place    host.Place
	rules    host.Rules
	confined bool     // the user has set no roots, so only folders are open
	folders  []string // free of links
}

func (e *Environment) newScope(config *resolvedConfig) (*scope, error) {
	// The host's rules may lie where it started us, or where the user has pointed cwd.
	projects := slices.Concat(e.scope.Roots.given, slices.Compact([]string{config.start, config.cwd}))
	s := &scope{
		Scope:    *e.scope,
		place:    host.Place{Cwd: config.start, Roots: projects, Home: config.home, Temp: os.TempDir()},
		confined: !e.config.HasRoots(),
		folders:  slices.Concat(e.scope.Roots.real, config.allowed),
	}
	if len(s.Roots.real) == 0 && config.project != "" {
		s.folders = append(s.folders, config.project)
	}
	var err error
	s.rules, err = s.Host.Rules(s.place)
	return s, err
}

// judge returns nil, [ErrDenied] or a [Question]. The last spelling of the path is where its links lead.
func (s *scope) judge(isFolder bool, spellings ...string) error {
	target, ruleAsks := spellings[len(spellings)-1], false
	for _, spelling := range spellings {
		switch s.rules.Judge(spelling, isFolder) {
		case host.Deny:
			return ErrDenied
		case host.Ask:
			ruleAsks = true
		}
	}
	if !ruleAsks && s.opens(target) || s.Consent.covers(target, isFolder, ruleAsks) {
		return nil
	}
	if outer := fileAbove(target); outer != "" && !ruleAsks { // the path leads into an archive
		return s.judge(false, outer)
	}
	return Question{Path: target, IsFolder: isFolder, ByRule: ruleAsks}
}

// fileAbove is the file that stands where a path has a folder, or "".
func fileAbove(path string) string {
	for folder := native.from(path, ".."); folder != path; path, folder = folder, native.from(folder, "..") {
		if info, err := os.Lstat(folder); err == nil && info.IsDir() {
			break
		} else if err == nil {
			return folder
		}
	}
	return ""
}

func (s *scope) opens(target string) bool {
	return !s.confined || native.anyHolds(s.folders, target) || s.Host.InScratch(s.place, target)
}

// realFolder is a folder of this machine with its links followed, or "".
func realFolder(folder string) string {
	followed, err := localFiles{}.follow(context.Background(), []string{native.from("", folder)})
	if err != nil || folder == "" {
		return ""
	}
	return followed[0]
}

// holdsEverything reports whether a folder is the top of a disk, or is or holds the home folder.
func holdsEverything(folder string) bool {
	home, _ := os.UserHomeDir() // without one, only the top counts
	_, holdsHome := native.below(folder, realFolder(home))
	return holdsHome || native.from(folder, "..") == folder || isMountedDrive(folder)
}

// isMountedDrive knows where macOS and WSL put the tops of other disks.
func isMountedDrive(folder string) bool {
	_, names := native.split(folder)
	return len(names) == 2 && (names[0] == "Volumes" || names[0] == "mnt" && len(names[1]) == 1)
}
