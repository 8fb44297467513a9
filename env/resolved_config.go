package env

import (
	"cmp"
	"context"
	"slices"
)

// resolvedConfig is an environment's configuration, with its paths made absolute.
type resolvedConfig struct {
	syntax           syntax
	start, cwd, home string
	policy           policy
	unclear          error // the first rule that cannot be understood

	// These are for a [Scope], and free of links.
	allowed []string
	project string // cwd, or "" if that holds too much to be a project
}

// resolveConfig does its work once. Links in roots are followed here and not at
// each read, so that replacing a root with a link gains nothing.
func (e *Environment) resolveConfig(ctx context.Context) (*resolvedConfig, error) {
	if c := e.resolved.Load(); c != nil {
		return c, nil
	}
	start, home, err := e.files.folders(ctx)
	if err != nil {
		return nil, err
	}
	c := &resolvedConfig{syntax: e.files.syntax(), home: home}
	c.start = c.syntax.from("", start)
	c.cwd = c.syntax.from(c.start, c.syntax.expand(home, e.config.Cwd))
	for _, rules := range e.config.Rules {
		givenBase := cmp.Or(rules.Base, e.config.Cwd)
		base := c.syntax.from(c.start, c.syntax.expand(home, givenBase))
		c.addDenials(rules.Deny, base, c.folderMistake(ctx, e.files, givenBase, base))
		if err := c.addRoots(ctx, e.files, rules.Roots, base); err != nil {
			return nil, err
		}
	}
	if e.config.Scoped {
		c.addScopeFolders(ctx, e.config.Allow)
	}
	e.resolved.CompareAndSwap(nil, c)
	return e.resolved.Load(), nil
}

// addDenials is told what is wrong with base, which matters only to the globs that start from it.
func (c *resolvedConfig) addDenials(globs []string, base string, baseMistake error) {
	for _, glob := range globs {
		denials, err := c.syntax.denials(base, c.home, glob)
		if err = cmp.Or(c.syntax.globMistake(c.home, glob), err); err != nil {
			c.unclear = cmp.Or(c.unclear, unclearRule("deny rule", glob, err))
		}
		anchored := slices.ContainsFunc(denials, func(d denial) bool { return d.base != "" })
		if baseMistake != nil && anchored && !c.syntax.isAbs(c.syntax.expand(c.home, glob)) {
			c.unclear = cmp.Or(c.unclear, unclearRule("cwd of the deny rule", glob, baseMistake))
		}
		c.policy.deny = append(c.policy.deny, denials...)
	}
}

func (c *resolvedConfig) addRoots(ctx context.Context, files files, given []string, base string) error {
	var roots []string
	for _, root := range given {
		folder := c.syntax.from(base, c.syntax.expand(c.home, root))
		if err := c.folderMistake(ctx, files, root, folder); err != nil {
			c.unclear = cmp.Or(c.unclear, unclearRule("root", root, err))
		}
		roots = append(roots, c.syntax.longNames(folder))
	}
	if len(roots) == 0 || c.unclear != nil {
		return nil
	}
	followed, err := files.follow(ctx, roots)
	c.policy.rootSets = append(c.policy.rootSets, slices.Concat(roots, followed))
	return err
}

func (c *resolvedConfig) addScopeFolders(ctx context.Context, allow []string) {
	for _, given := range allow {
		folder := c.syntax.from(c.cwd, c.syntax.expand(c.home, given))
		if err := c.folderMistake(ctx, localFiles{}, given, folder); err != nil {
			c.unclear = cmp.Or(c.unclear, unclearRule("allowed folder", given, err))
		}
		c.allowed = append(c.allowed, realFolder(c.syntax.longNames(folder)))
	}
	if project := realFolder(c.syntax.longNames(c.cwd)); !holdsEverything(project) {
		c.project = project
	}
}

// folderMistake takes a folder that exists to be meant, however odd its name.
func (c *resolvedConfig) folderMistake(ctx context.Context, files files, given, folder string) error {
	mistake := c.syntax.mistake(c.home, given)
	if _, err := c.syntax.comparable("", folder); err != nil {
		return cmp.Or(mistake, err)
	}
	if mistake != nil {
		if _, err := files.list(ctx, folder, false); err == nil {
			return nil
		}
	}
	return mistake
}
