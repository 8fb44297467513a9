package compare

import (
	"context"
	"errors"

	"viewimage/prep/internal/diff"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// hasMorePages holds for a container's page that is only the first of its file.
func hasMorePages(page *document.Page) bool { return page.Member != nil && page.Member.Pages > 1 }

// compareMembers compares all the pages of two files in containers. Their changes count as those of one page.
func (c *comparison) compareMembers(ctx context.Context, p pair, pages [2]*document.Page) error {
	inner := &comparison{Request: c.Request}
	inner.Page = nil
	for side, page := range pages {
		if inner.Documents[side] = page.Member; page.Member == nil {
			inner.Documents[side] = document.Single(page)
		}
	}
	if err := inner.compareAll(ctx); err != nil {
		return err
	}
	for _, change := range inner.Changes {
		change.InnerPage = change.Pages[After] + 1
		if change.Pages[After] == absent {
			change.InnerPage = change.Pages[Before] + 1
		}
		change.Pages = p
		c.add(change)
	}
	if inner.NextPage > 0 {
		c.NextPage = p[After] + 1
	}
	c.MoreChanges += inner.MoreChanges
	c.Differs, c.DeepUnknown = c.Differs || inner.Differs, c.DeepUnknown || inner.DeepUnknown
	c.Clipped = c.Clipped || inner.Clipped
	c.Caveats = raster.JoinCaveats(c.Caveats, inner.Caveats)
	return nil
}

// spoilsOnlyItsPage holds for the fault of one member of a container.
func (c *comparison) spoilsOnlyItsPage(ctx context.Context, err error) bool {
	side, ok := errors.AsType[*SideError](err)
	return ok && c.Documents[side.Side].SpoilsOnlyItsPage(ctx, err)
}

// addSpoiled lists a member that cannot be opened as a change. One that is withheld must not be named.
func (c *comparison) addSpoiled(p pair, err error) {
	if errors.Is(err, document.ErrWithheld) {
		c.Withheld++
		return
	}
	change := Change{Change: diff.Change{Kind: diff.Changed}, Pages: p, WholePage: true}
	change.Failure, _ = errors.AsType[*SideError](err)
	if p[Before] == absent {
		change.Kind = diff.Added
	} else if p[After] == absent {
		change.Kind = diff.Removed
	}
	c.add(change)
}
