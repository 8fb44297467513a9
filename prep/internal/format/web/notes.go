package web

import (
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"viewimage/prep/caveat"
)

//go:embed layout.js
var layoutScript string

// layout is what layout.js finds.
type layout struct {
	SuitsPhones bool
	ScrolledOut int // pixels

	HasOtherNumbers bool // a list has a style that generated.js gives in digits
}

const (
	mostNamed    = 3
	widestPhone  = 600
	leastScrolls = 16 // pixels
)

// caveats tell what a developer would see in the console, and what the picture leaves out.
func (v *view) caveats(ctx context.Context) (all caveat.Set, _ error) {
	found, err := remembered(&v.load.Load().layout, func(l *layout) error { return v.evaluate(ctx, layoutScript, l) })
	if err != nil {
		return nil, err
	}
	loaded := v.load.Load()
	console, size, width := loaded.tab.Console, loaded.tab.Size, v.viewport.Size.X
	add := func(applies bool, format string, args ...any) {
		all.AddIf(applies, caveat.Caveat{Note: fmt.Sprintf(format, args...)})
	}
	// Scripts and files that failed might have given the page more words.
	list := func(lead string, items []string) {
		note := lead + ": " + caveat.FirstOf(items, mostNamed, "; ")
		all.AddIf(len(items) > 0, caveat.Caveat{Note: note, Unread: true})
	}
	var missing []string
	lacksMermaid := false
	for _, address := range loaded.missing() {
		if address == mermaidAddress {
			lacksMermaid = true
		} else {
			missing = append(missing, fmt.Sprintf("%.200s", v.site.asWritten(address)))
		}
	}
	isOurPolicy := func(text string) bool {
		return v.site.format != html && strings.Contains(text, "Content Security Policy")
	}
	list("script errors", slices.DeleteFunc(slices.Clone(console.Errors), isOurPolicy))
	list("files missing or refused", missing)
	add(len(missing) > 0 && v.site.project.Alone, "a page directly in the home folder, the temp folder or a disk's "+
		"top gets no files; move it and them into a folder")
	list("not fetched, as the page has no network", console.Unfetched)
	add(len(console.Dialogs) > 0, "dialogs dismissed: %s", caveat.FirstOf(console.Dialogs, mostNamed, "; "))
	add(console.WentTo != "", "the page went on to %.200s", v.site.asWritten(console.WentTo))
	add(size.X > width, "the content is %d px wide, and the viewport %d", size.X, width)
	all.AddIf(found.ScrolledOut >= leastScrolls, caveat.Caveat{
		Note: fmt.Sprintf("a part that scrolls by itself hides %d px more", found.ScrolledOut), Undrawn: true,
	})
	all.AddIf(size != v.size(), caveat.Caveat{
		Note: fmt.Sprintf("the page is %dx%d, of which the rest is not shown", size.X, size.Y), Undrawn: true,
	})
	all.AddIf(width < widestPhone && !found.SuitsPhones, caveat.NoViewportTag)
	all.AddIf(lacksMermaid, caveat.MermaidMissing)
	all.AddIf(console.Restless, caveat.PageRestless)
	all.AddIf(console.Waiting, caveat.PageWaiting)
	all.AddIf(console.Stopped, caveat.PageStopped)
	all.AddIf(loaded.overfull, caveat.PageOverfull)
	return all, nil
}
