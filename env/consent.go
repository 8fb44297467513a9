package env

import (
	"os"
	"slices"
	"strings"
	"sync"
)

// Question is a denial that the user's consent would lift. It is an [ErrDenied], and reads as one.
type Question struct {
	Path     string // free of links; it is for the user's eyes, and not the model's
	IsFolder bool
	Shallow  bool // only the files directly in the folder
	ByRule   bool // one of the host's rules says to ask
}

func (Question) Error() string { return ErrDenied.Error() }
func (Question) Unwrap() error { return ErrDenied }

// widened asks for a file's folder instead, so that its neighbours need no questions of their own. Where that would
// open much more than was meant, it asks for as little as the read needs.
func (q Question) widened() Question {
	folder := native.from(q.Path, "..")
	switch {
	case q.IsFolder:
		q.Shallow = isCrowded(q.Path)
	case !q.ByRule && !isCrowded(folder):
		return Question{Path: folder, IsFolder: true}
	}
	return q
}

// isCrowded holds for the home folder, the temp folder and the top of a disk.
func isCrowded(folder string) bool {
	return holdsEverything(folder) || slices.ContainsFunc([]string{os.TempDir(), "/tmp", "/var/tmp"},
		func(temp string) bool {
			rest, _ := native.below(realFolder(temp), folder)
			return rest == "."
		})
}

func (q Question) covers(target string, isFolder bool) bool {
	rest, inside := native.below(q.Path, target)
	switch {
	case !q.IsFolder: // a name with another kind of space is taken for the one that was typed
		return !isFolder && (rest == "." || asTyped(q.Path) == asTyped(target))
	case q.Shallow:
		return rest == "." || inside && !isFolder && !strings.Contains(rest, "/")
	}
	return inside
}

// Consent is the questions that the user has accepted. Its zero value has none. It is safe for concurrent use.
type Consent struct {
	mu       sync.RWMutex
	accepted []Question
}

// Accept opens what the question names.
func (c *Consent) Accept(q Question) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.accepted = append(c.accepted, q)
}

// covers does not take the consent to a folder for the answer to a rule that the user was not told of.
func (c *Consent) covers(target string, isFolder, ruleAsks bool) bool {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return slices.ContainsFunc(c.accepted, func(q Question) bool {
		return q.covers(target, isFolder) && (q.ByRule || !ruleAsks)
	})
}
