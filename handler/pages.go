package handler

import (
	"fmt"
	"strings"
	"time"

	"viewimage/prep"
)

// Shown is one of the pages in a picture.
type Shown struct {
	Page  int      `json:"page"`
	Label string   `json:"label,omitempty"`
	Time  *float64 `json:"time,omitempty"` // seconds
}

// maxLabel bounds a label, which is whatever an archive calls its member.
const maxLabel = 512

func shownPages(pages []prep.Page) []Shown {
	shown := make([]Shown, len(pages))
	for i, p := range pages {
		shown[i] = Shown{Page: p.Number, Label: clip(p.Label, maxLabel)}
		if p.Time != nil {
			shown[i].Time = new(seconds(*p.Time))
		}
	}
	return shown
}

// noteShown records which files a picture of these pages is to be notified for.
func (f *file) noteShown(pages []prep.Page) {
	if !f.isFolder() {
		f.shown = []string{f.path}
		return
	}
	f.shown = nil
	for _, p := range pages {
		f.shown = append(f.shown, f.memberPath(p.Number-1))
	}
}

// seconds is to the millisecond, and prints without a tail of nines.
func seconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }

func pageWord(s prep.Source) string {
	if s.Animated {
		return "frame"
	}
	return "page"
}

// describePage says which page a picture shows, unless that goes without saying.
func describePage(m *prep.Image) (n notes) {
	page, source := m.Pages[0], m.Source
	which := fmt.Sprintf("showing %s %d of %d", pageWord(source), page.Number, source.Pages)
	switch {
	case page.Label != "":
		n.add(true, "%s: %s", which, escaped(clip(page.Label, maxLabel)))
	case page.Time != nil && source.Pages > 1:
		n.add(true, "%s, at %g s of %g", which, seconds(*page.Time), seconds(source.Duration))
	default:
		n.add(source.Pages > 1, "%s", which)
	}
	return n
}

func describeSheet(m *prep.Image) (n notes) {
	source := m.Source
	if m.Span != nil {
		n.add(true, "contact sheet of %d moments from %g to %g s of %g, chosen where the picture changes",
			len(m.Pages), seconds(m.Span.From), seconds(m.Span.Until), seconds(source.Duration))
	} else {
		n.add(true, "contact sheet of %ss %d to %d of %d",
			pageWord(source), source.Page, source.Page+m.SheetPages-1, source.Pages)
	}
	var failed []string
	for _, p := range m.Pages {
		if p.Failure != nil {
			failed = append(failed, fmt.Sprint(p.Number))
		}
	}
	n.add(failed != nil, "not shown: page %s; ask for such a page to learn why", strings.Join(failed, ", "))
	return n
}
