package env

import (
	"cmp"
	"context"
	"slices"
)

// Tree is a folder of an environment. It gives no right to read what is in it.
type Tree struct {
	Top     string // free of links
	Crowded bool   // it is the home folder or above it, the temp folder or the top of a disk

	environment *Environment
}

// TreeOf is the project of the file at a resolved path: the root that holds it or, with none, its git work tree, or
// else its package's folder or its own. A crowded folder is too much to be a project, even as a root.
func (e *Environment) TreeOf(ctx context.Context, path string) (Tree, error) {
	config, err := e.resolveConfig(ctx)
	if err != nil {
		return Tree{}, err
	}
	s := e.syntax()
	paths := []string{path, s.from(config.start, cmp.Or(config.home, "/"))}
	if !s.windows {
		paths = append(paths, "/tmp", "/var/tmp")
	}
	followed, err := e.files.follow(ctx, paths)
	if err != nil {
		return Tree{}, err
	}
	own, home, temps := s.from(followed[0], ".."), followed[1], followed[2:]
	crowded := func(folder string) bool {
		_, holdsHome := s.below(folder, home)
		return holdsHome || folder == s.from(folder, "..") || slices.Contains(temps, folder) ||
			e.config.Local() && isCrowded(folder)
	}
	if crowded(own) {
		return Tree{Top: own, Crowded: true, environment: e}, nil
	}
	var folders []string // from the nearest up
	for folder := own; !crowded(folder); folder = s.from(folder, "..") {
		folders = append(folders, folder)
	}
	roots := slices.Concat(config.policy.rootSets...)
	if e.scope != nil {
		roots = append(roots, e.scope.Roots.real...)
	}
	for _, folder := range slices.Backward(folders) {
		if s.anyHolds(roots, folder) {
			return Tree{Top: folder, environment: e}, nil
		}
	}
	return Tree{Top: e.markedFolder(ctx, folders, own), environment: e}, ctx.Err()
}

// markedFolder is the nearest of some folders that is a git work tree, or else the nearest that is a package's.
func (e *Environment) markedFolder(ctx context.Context, folders []string, otherwise string) string {
	var packages []string
	for _, folder := range folders {
		names, _ := e.files.list(ctx, folder, true) // one that cannot be listed is neither
		if slices.Contains(names, ".git") {
			return folder
		}
		if slices.Contains(names, "package.json") {
			packages = append(packages, folder)
		}
	}
	return append(packages, otherwise)[0]
}

// Within gives the path below the top, with slashes, that a resolved path's links lead to. It fails if they lead out.
func (t Tree) Within(ctx context.Context, path string) (string, error) {
	followed, err := t.environment.files.follow(ctx, []string{path})
	if err != nil {
		return "", err
	}
	s := t.environment.syntax()
	rest, ok := s.below(t.Top, s.longNames(followed[0]))
	if !ok {
		return "", ErrDenied
	}
	return s.toSlash(rest), nil
}
