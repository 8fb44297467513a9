package env

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"viewimage/env/fault"
)

// Check reaches the environment, and looks for its roots and then its working
// directory. The error is ErrDenied if all that is amiss is that the policy
// does not allow that directory.
func (e *Environment) Check(ctx context.Context) error {
	s, err := e.resolveConfig(ctx)
	if err != nil {
		return err
	}
	if s.unclear != nil {
		return s.unclear
	}
	for _, roots := range s.policy.rootSets {
		for _, root := range roots {
			if _, err := e.files.list(ctx, root, false); isMissing(err) {
				return fmt.Errorf("the root %s: %w", root, errMissing)
			}
		}
	}
	for _, folder := range s.allowed {
		if !isFolder(folder) {
			return fmt.Errorf("the allowed folder %s: %w", folder, errMissing)
		}
	}
	readable := func(root string) bool { return s.policy.encloses(s.syntax, root) }
	if roots := slices.Concat(s.policy.rootSets...); len(roots) > 0 && !slices.ContainsFunc(roots, readable) {
		return errors.New("it lies outside the top-level roots, so nothing in it can be read")
	}
	if _, err := e.files.list(ctx, s.cwd, false); err != nil {
		return fmt.Errorf("%s: %w", s.cwd, failure(fault.NotFound, err))
	}
	_, _, err = e.authorize(ctx, s.cwd)
	return err
}

// Project is the folder that stands in for a host's roots where it gives none, or "" if there is none.
func (e *Environment) Project() string {
	if s := e.resolved.Load(); s != nil {
		return s.project
	}
	return ""
}

// Unclear reports the first rule that cannot be understood, and so refuses every read.
func (e *Environment) Unclear(ctx context.Context) error {
	s, err := e.resolveConfig(ctx)
	if err != nil {
		return err
	}
	return s.unclear
}
