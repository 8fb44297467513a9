package compare

import (
	"context"
	"errors"
	"slices"

	"viewimage/env/fault"
	"viewimage/prep/internal/diff"
	"viewimage/prep/internal/document"
)

// compareMembers compares all the pages of two files in containers. Their changes count as those of one page.
func (c *comparison) compareMembers(ctx context.Context, p pair, files [2]*document.Document) error {
	inner := &comparison{Request: c.Request}
	inner.Documents, inner.Page, inner.From = files, nil, Place{Pair: c.From.Inner, Skip: c.From.Skip}
	inner.Globs = [2]string{}
	if err := inner.compareAll(ctx); err != nil {
		return err
	}
	for _, change := range inner.Changes {
		change.InnerPage = change.Pages[After] + 1
		if change.Pages[After] == absent {
			change.InnerPage = change.Pages[Before] + 1
		}
		if files[Before].Pages == 1 && files[After].Pages == 1 {
			change.InnerPage = 0
		}
		pages := change.Pages
		change.Pages, change.InMember = p, true
		change.reopen = func(ctx context.Context, side int) (*document.Page, error) {
			members := c.Documents[side].Members
			if members == nil {
				return c.Documents[side].Page(ctx, p[side])
			}
			file, err := members[p[side]].Open(ctx)
			if err != nil {
				return nil, err
			}
			return file.Page(ctx, pages[side])
		}
		c.add(change)
	}
	if inner.Next != nil {
		c.Next = &Place{Inner: inner.Next.Pair}
	}
	c.MoreChanges += inner.MoreChanges
	c.Differs, c.Limits = c.Differs || inner.Differs, c.with(inner.Limits)
	if c.overview == nil && inner.overview != nil && files[After].Pages == 1 {
		c.overview, inner.overview.pages = inner.overview, p
	}
	c.scales = append(c.scales, inner.scales...)
	c.Caveats.Add(inner.Caveats...)
	return nil
}

// spoilsOnlyItsPage holds for the fault of one member of a container.
func (c *comparison) spoilsOnlyItsPage(ctx context.Context, err error) bool {
	if err == nil {
		return false
	}
	side := slices.Index(sideNames, fault.Of(err).Side)
	if side < 0 && errors.Is(err, fault.Crashed) { // on the two together
		side = After
	}
	return side >= 0 && c.Documents[side].SpoilsOnlyItsPage(ctx, err)
}

// addSpoiled lists a member that cannot be opened as a change. One that is withheld must not be named.
func (c *comparison) addSpoiled(p pair, err error) {
	if errors.Is(err, fault.Withheld) {
		c.Withheld++
		return
	}
	change := Change{Change: diff.Change{Kind: diff.Changed}, Pages: p, WholePage: true}
	change.Failure = fault.Of(err)
	if p[Before] == absent {
		change.Kind = diff.Added
	} else if p[After] == absent {
		change.Kind = diff.Removed
	}
	c.add(change)
}
