package env

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Sandbox is the working directory and read rules that Codex sends with a call.
type Sandbox struct {
	cwd             string
	isSilent        bool // it names no profile, and so says nothing of what may be read
	onlyRoots       bool // only roots may be read
	rootDenied      bool
	roots, writable []string
	deny            []denial
	unclear         error // a rule that may restrict, and that we cannot apply
}

type sandboxState struct {
	Cwd     string `json:"sandboxCwd"`
	Profile *struct {
		Type       string `json:"type"`
		FileSystem struct {
			Type    string         `json:"type"`
			Entries []sandboxEntry `json:"entries"`
		} `json:"file_system"`
	} `json:"permissionProfile"`
}

type sandboxEntry struct {
	Access string `json:"access"`
	Path   struct {
		Type    string `json:"type"`
		Path    string `json:"path"`
		Pattern string `json:"pattern"`
		Special struct {
			Kind    string `json:"kind"`
			Subpath string `json:"subpath"`
		} `json:"value"`
	} `json:"path"`
}

// ParseSandbox reads the value of _meta["codex/sandbox-state-meta"]. What it
// does not understand makes each local read fail, with the reason.
func ParseSandbox(meta []byte) *Sandbox {
	s := &Sandbox{}
	if err := s.parse(meta); err != nil {
		s.unclear = fmt.Errorf("the host sent a sandbox rule that this server does not understand (%w), "+
			"so the read is refused", err)
	}
	return s
}

func (s *Sandbox) parse(meta []byte) error {
	var state sandboxState
	if json.Unmarshal(meta, &state) != nil {
		return errors.New("it has an unknown shape")
	}
	if s.cwd = hostPath(state.Cwd); s.cwd == "" && state.Cwd != "" {
		return fmt.Errorf("sandboxCwd %.200q", state.Cwd)
	}
	switch profile := state.Profile; {
	case profile == nil, profile.Type == "disabled", profile.Type == "external":
		s.isSilent = profile == nil
		return nil
	case profile.Type != "managed":
		return fmt.Errorf("profile type %.200q", profile.Type)
	case profile.FileSystem.Type == "unrestricted":
		return nil
	case profile.FileSystem.Type != "restricted":
		return fmt.Errorf("file system type %.200q", profile.FileSystem.Type)
	}
	s.onlyRoots = true
	for _, entry := range state.Profile.FileSystem.Entries {
		if err := s.add(entry); err != nil {
			return err
		}
	}
	s.onlyRoots = s.onlyRoots || s.rootDenied
	return nil
}

func (s *Sandbox) add(entry sandboxEntry) error {
	where := entry.Path
	everything := where.Type == "special" && where.Special.Kind == "root"
	grants := entry.Access == "read" || entry.Access == "write"
	switch folder := s.folder(entry); {
	case !grants && entry.Access != "deny" && entry.Access != "none":
		return fmt.Errorf("access %.200q", entry.Access)
	case grants && everything:
		s.onlyRoots = false
	case grants && folder != "":
		s.roots = append(s.roots, folder)
		if entry.Access == "write" {
			s.writable = append(s.writable, folder)
		}
	case grants: // skipping a grant only narrows
	case everything: // this is how Codex says "only what is granted"
		s.rootDenied = true
	case folder != "":
		s.deny = append(s.deny, denial{base: folder})
	case where.Type == "glob_pattern" && s.canApply(filepath.ToSlash(where.Pattern)):
		if err := s.denyGlob(where.Pattern); err != nil {
			return fmt.Errorf("a denial of %.200q: %w", where.Pattern, err)
		}
	default:
		return fmt.Errorf("a denial of %.200q",
			strings.TrimSpace(where.Type+" "+where.Special.Kind+where.Path+where.Pattern))
	}
	return nil
}

func (s *Sandbox) denyGlob(glob string) error {
	home, _ := os.UserHomeDir() // without one, a ~ is a mistake
	// The host has expanded an absolute glob, so an odd name in it is a real one.
	if err := native.globMistake(home, glob); err != nil && !native.isAbs(glob) {
		return err
	}
	denials, err := native.denials(s.cwd, home, glob)
	s.deny = append(s.deny, denials...)
	return err
}

func (s *Sandbox) canApply(glob string) bool {
	const maxGlob = 1024 // its readings multiply
	return glob != "" && len(glob) <= maxGlob && doublestar.ValidatePattern(glob) &&
		(s.cwd != "" || native.isAbs(glob))
}

// folder is the one that an entry names, or "".
func (s *Sandbox) folder(entry sandboxEntry) string {
	switch where := entry.Path; {
	case where.Type == "path":
		return hostPath(where.Path)
	case where.Type != "special":
		return ""
	case where.Special.Kind == "slash_tmp":
		return native.from(s.cwd, "/tmp")
	case where.Special.Kind == "tmpdir":
		return hostPath(os.TempDir())
	case where.Special.Kind == "project_roots" && s.cwd != "":
		return hostPath(filepath.Join(s.cwd, where.Special.Subpath))
	}
	return ""
}

func (s *Sandbox) policy(ctx context.Context) (policy, error) {
	if s.unclear != nil || !s.onlyRoots {
		return policy{deny: s.deny}, s.unclear
	}
	// Where the agent can write, it can put a link in a root's place.
	fixed := slices.DeleteFunc(slices.Clone(s.roots), func(root string) bool {
		return slices.ContainsFunc(s.writable, func(folder string) bool {
			rest, ok := native.below(folder, root)
			return ok && rest != "."
		})
	})
	followed, err := localFiles{}.follow(ctx, fixed)
	return policy{rootSets: [][]string{slices.Concat(s.roots, followed)}, deny: s.deny}, err
}

// hostPath takes an absolute path or a file URL, and returns "" for all else.
func hostPath(text string) string {
	text = native.expand("", text)
	formed, err := native.comparable("", text)
	if err != nil || !native.isAbs(text) {
		return ""
	}
	return formed
}
