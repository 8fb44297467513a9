package env

import (
	"context"
	"slices"
)

// Tree is a folder of an environment. It gives no right to read what is in it.
type Tree struct {
	Top string // free of links

	environment *Environment
}

// TreeOf is the project of the file at a resolved path: the root that holds it or, with none, its git work tree, or
// else its package's folder or its own. A folder that holds the home folder is too much to be a project.
func (e *Environment) TreeOf(ctx context.Context, path string) (Tree, error) {
	config, err := e.resolveConfig(ctx)
	if err != nil {
		return Tree{}, err
	}
	followed, err := e.files.follow(ctx, []string{path, e.syntax().from(config.start, config.home)})
	if err != nil {
		return Tree{}, err
	}
	s, file, home := e.syntax(), followed[0], followed[1]
	var folders []string // from the nearest up
	for folder := s.from(file, ".."); folder != s.from(folder, ".."); folder = s.from(folder, "..") {
		if _, holdsHome := s.below(folder, home); !holdsHome {
			folders = append(folders, folder)
		}
	}
	roots := slices.Concat(config.policy.rootSets...)
	if e.scope != nil {
		roots = append(roots, e.scope.Roots.real...)
	}
	for _, folder := range slices.Backward(folders) {
		if s.anyHolds(roots, folder) {
			return Tree{folder, e}, nil
		}
	}
	return Tree{e.markedFolder(ctx, folders, s.from(file, "..")), e}, ctx.Err()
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
