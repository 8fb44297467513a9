package wording

import (
	"fmt"
	"strings"
	"time"

	"viewimage/prep"
)

// MaxLabel bounds a label, which is whatever an archive calls its member.
const MaxLabel = 512

// Seconds is to the millisecond, and prints without a tail of nines.
func Seconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }

func pageWord(s prep.Source) string {
	if s.Animated {
		return "frame"
	}
	return "page"
}

// describePage says which page a picture shows, unless that goes without saying.
func describePage(m *prep.Image) (n Notes) {
	page, source := m.Pages[0], m.Source
	which := fmt.Sprintf("showing %s %d of %d", pageWord(source), page.Number, source.Pages)
	switch {
	case page.Label != "":
		n.add(true, "%s: %s", which, Escaped(Clip(page.Label, MaxLabel)))
	case page.Time != nil && source.Pages > 1:
		n.add(true, "%s, at %g s of %g", which, Seconds(*page.Time), Seconds(source.Duration))
	default:
		n.add(source.Pages > 1, "%s", which)
	}
	return n
}

func describeSheet(m *prep.Image) (n Notes) {
	source := m.Source
	if m.Span != nil {
		n.add(true, "contact sheet of %s from %g to %g s of %g, chosen where the picture clearly changes",
			counted(len(m.Pages), "moment", "moments"),
			Seconds(m.Span.From), Seconds(m.Span.Until), Seconds(source.Duration))
	} else {
		n.add(true, "contact sheet of %ss %d to %d of %d",
			pageWord(source), source.Page, source.Page+m.SheetPages-1, source.Pages)
	}
	n.add(source.Format == "folder" && source.Page == 1, "any Office files are left out; read_document lists them")
	n.add(m.Region.Size() != source.Size, "each shows the region %s", place(m.Region))
	withheld := m.SheetPages - len(m.Pages)
	n.add(withheld > 0, "left out %s that a hook or a rule withheld", counted(withheld, "file", "files"))
	var failed []string
	for _, p := range m.Pages {
		if p.Failure != nil {
			failed = append(failed, fmt.Sprint(p.Number))
		}
	}
	n.add(failed != nil, "not shown: page %s; ask for such a page to learn why", strings.Join(failed, ", "))
	return n
}
