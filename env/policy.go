package env

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// ErrDenied is the one answer for a path that the policy forbids, whether or
// not it exists.
var ErrDenied = errors.New("the read policy does not allow this path")

type policy struct {
	rootSets [][]string // a path must lie in one root of each set
	deny     []denial
	scope    *scope // or nil
}

// authorize checks a path, as it was asked for and as its links lead. If there is a
// policy, it returns the path with its links followed.
func (e *Environment) authorize(ctx context.Context, requested string) (target string, followed bool, err error) {
	j, target, err := e.newJudge(ctx, requested)
	return target, j != nil, err
}

// OpenRoots are the roots that can be read, each by one of its names, if the user has set any.
func (e *Environment) OpenRoots(ctx context.Context) (open []string) {
	if !e.config.HasRoots() {
		return nil
	}
	p, _ := e.policy(ctx) // with an error, none is authorized
	var targets []string
	for _, root := range slices.Concat(p.rootSets...) {
		if target, _, err := e.authorize(ctx, root); err == nil && !slices.Contains(targets, target) {
			open, targets = append(open, root), append(targets, target)
		}
	}
	return open
}

// judge is a policy whose own links have been followed, so that it answers without touching a file.
type judge struct {
	policy
	syntax       syntax
	cwd, realCwd string
}

// newJudge is authorize for a caller with more paths to check. The judge is nil if there is no policy.
func (e *Environment) newJudge(ctx context.Context, requested string) (j *judge, target string, err error) {
	restricts := func(r Rules) bool { return len(r.Roots)+len(r.Deny) > 0 }
	if e.sandbox == nil && e.scope == nil && !slices.ContainsFunc(e.config.Rules, restricts) {
		return nil, requested, nil
	}
	p, err := e.policy(ctx)
	if err != nil || len(p.rootSets)+len(p.deny) == 0 && p.scope == nil {
		return nil, requested, err
	}
	s := e.syntax()
	if requested, err = s.comparable(e.Cwd(), requested); err != nil {
		return nil, "", fmt.Errorf("%w: %w", ErrDenied, err)
	}
	cwd := s.longNames(e.Cwd())
	paths := []string{requested, cwd}
	for _, d := range p.deny {
		if d.base != "" {
			paths = append(paths, d.base)
		}
	}
	if p.denies(s, requested) {
		return nil, "", ErrDenied
	}
	if paths, err = e.files.follow(ctx, paths); errors.Is(err, errUnfollowable) {
		return nil, "", ErrDenied
	} else if err != nil {
		return nil, "", err
	}
	target, realCwd, bases := paths[0], paths[1], paths[2:]
	for _, d := range p.deny {
		if d.base != "" {
			p.deny, bases = append(p.deny, denial{bases[0], d.pattern}), bases[1:]
		}
	}
	j = &judge{p, s, cwd, realCwd}
	if err := j.check(requested, target, p.scope != nil && isFolder(target)); err != nil {
		if question, ok := errors.AsType[Question](err); ok {
			err = question.widened()
		}
		return nil, "", err
	}
	return j, target, nil
}

// check is given a path in its comparable form, and where its links lead. Its error is an [ErrDenied].
func (j *judge) check(requested, target string, isFolder bool) error {
	// A cwd that is reached through a link is as good as the folder itself.
	s, respelled := j.syntax, requested
	if rest, ok := s.below(j.cwd, requested); ok {
		respelled = s.from(j.realCwd, rest)
	}
	inside := j.encloses(s, requested, respelled) && j.encloses(s, target)
	spellings := slices.Compact([]string{requested, respelled, target})
	switch {
	case !inside || j.denies(s, spellings...):
		return ErrDenied
	case j.scope != nil:
		return j.scope.judge(isFolder, spellings...)
	}
	return nil
}

// policy joins the environment's rules and the host's, in slices of its own.
func (e *Environment) policy(ctx context.Context) (policy, error) {
	s, err := e.resolveConfig(ctx)
	if err != nil {
		return policy{}, err
	}
	if s.unclear != nil {
		return policy{}, s.unclear
	}
	var host policy
	if e.sandbox != nil {
		if host, err = e.sandbox.policy(ctx); err != nil {
			return policy{}, err
		}
	}
	if e.scope != nil {
		host.scope, err = e.newScope(s)
	}
	host.rootSets = slices.Concat(s.policy.rootSets, host.rootSets)
	host.deny = slices.Concat(s.policy.deny, host.deny)
	return host, err
}

// encloses reports whether each set of roots holds one of the spellings of a path.
func (p policy) encloses(s syntax, spellings ...string) bool {
	return !slices.ContainsFunc(p.rootSets, func(roots []string) bool {
		return !slices.ContainsFunc(spellings, func(spelling string) bool { return s.anyHolds(roots, spelling) })
	})
}
