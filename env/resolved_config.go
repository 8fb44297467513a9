package env

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// resolvedConfig is an environment's configuration, with its paths made absolute.
type resolvedConfig struct {
	cwd, home string
	policy    policy
}

// resolveConfig does its work once. Links in roots are followed here and not at
// each read, so that replacing a root with a link gains nothing.
func (e *Environment) resolveConfig(ctx context.Context) (*resolvedConfig, error) {
	if s := e.resolved.Load(); s != nil {
		return s, nil
	}
	start, home, err := e.files.folders(ctx)
	if err != nil {
		return nil, err
	}
	s := &resolvedConfig{home: home}
	s.cwd = e.syntax.from(start, e.syntax.expandHome(home, e.config.Cwd))
	for _, rules := range e.config.Rules {
		base := cmp.Or(rules.Base, s.cwd)
		for _, glob := range rules.Deny {
			s.policy.deny = append(s.policy.deny, e.syntax.denials(base, home, glob)...)
		}
		if len(rules.Roots) == 0 {
			continue
		}
		var roots []string
		for _, root := range rules.Roots {
			roots = append(roots, e.syntax.from(base, e.syntax.expandHome(home, root)))
		}
		followed, err := e.files.follow(ctx, roots)
		if err != nil {
			return nil, err
		}
		s.policy.rootSets = append(s.policy.rootSets, slices.Concat(roots, followed))
	}
	e.resolved.CompareAndSwap(nil, s)
	return e.resolved.Load(), nil
}

func (s syntax) expandHome(home, p string) string {
	if home != "" && (p == "~" || strings.HasPrefix(s.toSlash(p), "~/")) {
		return home + p[1:]
	}
	return p
}
