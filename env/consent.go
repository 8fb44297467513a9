package env

import (
	"os"
	"slices"
	"sync"
)

// Question is a denial that the user's consent would lift. It is an [ErrDenied], and reads as one.
type Question struct {
	Path     string // free of links; it is for the user's eyes, and not the model's
	IsFolder bool
	ByRule   bool // one of the host's rules says to ask
}

func (Question) Error() string { return ErrDenied.Error() }
func (Question) Unwrap() error { return ErrDenied }

// widened asks for a file's folder instead, so that its neighbours need no questions of their own, unless that would
// open much more than was meant.
func (q Question) widened() Question {
	if q.IsFolder || q.ByRule {
		return q
	}
	folder := native.from(q.Path, "..")
	isTemp := func(temp string) bool {
		rest, _ := native.below(realFolder(temp), folder)
		return rest == "."
	}
	if holdsEverything(folder) || slices.ContainsFunc([]string{os.TempDir(), "/tmp", "/var/tmp"}, isTemp) {
		return q
	}
	return Question{Path: folder, IsFolder: true}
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
func (c *Consent) covers(target string, ruleAsks bool) bool {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return slices.ContainsFunc(c.accepted, func(q Question) bool {
		rest, inside := native.below(q.Path, target)
		return inside && (q.IsFolder || rest == ".") && (q.ByRule || !ruleAsks)
	})
}
