package open

import (
	"context"
	"strings"

	"viewimage/env"
	"viewimage/env/fault"
	"viewimage/prep"
)

// Name is that of the file, by which prep knows a web page.
func (b *blob) Name() string { return b.path[strings.LastIndexAny(b.path, `/\`)+1:] }

// Project gives prep the files around a web page.
func (b *blob) Project(ctx context.Context) (*prep.Project, error) {
	tree, err := b.of.Environment.TreeOf(ctx, b.path)
	if err != nil {
		return nil, fault.Unreadable.Wrap(err)
	}
	file, err := tree.Within(ctx, b.path)
	files := projectFiles{b.opener, b.of, tree}
	name := b.of.Environment.ID() + ":" + tree.Top
	return &prep.Project{Name: name, File: file, Alone: tree.Crowded, Read: files.read}, err
}

// projectFiles are those that a web page is made of. Their errors go no further than the page's notes, so none raises a
// question to the user.
type projectFiles struct {
	opener *Opener
	page   *File
	tree   env.Tree
}

// read shows each file to the hooks, which may put another in its place.
func (p projectFiles) read(ctx context.Context, name string, limit int64, allows func(string) bool) ([]byte, error) {
	if p.tree.Crowded {
		return nil, env.ErrDenied
	}
	environment := p.page.Environment
	path, err := environment.Resolve(ctx, p.tree.Top+"/"+name)
	if err == nil {
		path, err = p.opener.review(ctx, p.page, path, false)
	}
	if err == nil {
		path, err = environment.Resolve(ctx, path)
	}
	if err != nil {
		return nil, err
	}
	opened, err := environment.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	if target, err := p.tree.Within(ctx, path); err != nil || !allows(target) {
		return nil, env.ErrDenied
	}
	return opened.ReadAll(min(limit, p.opener.MaxFileBytes))
}
