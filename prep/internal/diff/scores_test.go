package diff

import (
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/testkit"
)

// A pair of screenshots is explained rightly when all of this holds. Lengths are in CSS pixels.
//
//  1. Each true change is answered by one to mostAnswers reports. A report answers it when it is of a kind that fits
//     the edit, and overlaps the element without being much larger: it has at most twice the area of the element
//     with a margin round it. A move must also have the true distance.
//  2. Where the edit is to a whole element (a block, a shade or a move), its answers span a quarter of its area.
//  3. Every other report is a move that overlaps something which the page displaced by that distance, and is not
//     much larger than all that was displaced.
//
// scripts/peers/pairs/score-peers.js holds other programs to the same rule.
const (
	mostAnswers   = 3
	boxMargin     = 12
	distanceSlack = 1.5 // boxes are rounded to whole pixels, on both sides
)

var fittingKinds = map[string][]Kind{
	"digit": {Changed}, "word": {Changed}, "shade": {Changed}, "ink": {Changed},
	"size":  {Changed, Added, Removed},
	"nudge": {Moved}, "move": {Moved},
	"banner": {Added}, "added": {Added}, "removed": {Removed},
}

var wholeElementEdits = []string{"shade", "nudge", "move", "banner", "added", "removed"}

// pairTruth is a truth.json, which scripts/peers/pairs/render.js writes.
type pairTruth struct {
	Layout, Edit, Noise string
	Before, After       screenshot
	Changes, Displaced  []pageElement
}

type screenshot struct {
	File  string
	Scale float64
}

type pageElement struct {
	Edit          string
	Before, After elementBox
}

type elementBox struct{ X, Y, Width, Height int }

func (b elementBox) rect() image.Rectangle { return image.Rect(b.X, b.Y, b.X+b.Width, b.Y+b.Height) }

// atLeast is b, grown to the size of a box in the other picture, which ratio brings to this one's scale.
func (b elementBox) atLeast(other elementBox, ratio float64) image.Rectangle {
	b.Width = max(b.Width, int(float64(other.Width)*ratio))
	b.Height = max(b.Height, int(float64(other.Height)*ratio))
	return b.rect()
}

func (s screenshot) load(folder string) Picture {
	pixels := testkit.Decoded(testkit.Must(os.ReadFile(filepath.Join(folder, s.File))))
	return Picture{Pixels: raster.FromNRGBA(pixels), Lossy: filepath.Ext(s.File) == ".jpg"}
}

func boxArea(r image.Rectangle) int { return r.Dx() * r.Dy() }

// fits reports whether got overlaps want and is not much larger.
func (s screenshot) fits(got, want image.Rectangle) bool {
	return got.Overlaps(want) && boxArea(got) <= 2*boxArea(want.Inset(-int(boxMargin*s.Scale)))
}

// sameDistance reports whether a move goes as far as the element did.
func (p pairTruth) sameDistance(got Change, want pageElement) bool {
	near := func(gotBefore, gotAfter, wantBefore, wantAfter int) bool {
		gap := float64(gotAfter-wantAfter)/p.After.Scale - float64(gotBefore-wantBefore)/p.Before.Scale
		return math.Abs(gap) <= distanceSlack
	}
	return near(got.Before.Min.X, got.After.Min.X, want.Before.X, want.After.X) &&
		near(got.Before.Min.Y, got.After.Min.Y, want.Before.Y, want.After.Y)
}

func (p pairTruth) answers(got Change, want pageElement) bool {
	if !slices.Contains(fittingKinds[want.Edit], got.Kind) {
		return false
	}
	// If the element's size changed, the difference reaches as far as the larger of the two.
	ratio := p.After.Scale / p.Before.Scale
	before, after := want.Before.atLeast(want.After, 1/ratio), want.After.atLeast(want.Before, ratio)
	fitsBefore, fitsAfter := p.Before.fits(got.Before, before), p.After.fits(got.After, after)
	switch got.Kind {
	case Added:
		return fitsAfter
	case Removed:
		return fitsBefore
	case Moved:
		return fitsBefore && fitsAfter && p.sameDistance(got, want)
	default:
		return fitsBefore && fitsAfter
	}
}

func (p pairTruth) isDisplacement(got Change) bool {
	var all image.Rectangle
	found := false
	for _, element := range p.Displaced {
		all = all.Union(element.After.rect())
		found = found || got.After.Overlaps(element.After.rect()) && p.sameDistance(got, element)
	}
	return got.Kind == Moved && found && p.After.fits(got.After, all)
}

// fault says how the reports break the rule. It is empty if they are right.
func (p pairTruth) fault(reports []Change) string {
	answered := make([]bool, len(reports))
	for _, want := range p.Changes {
		var span Change
		count := 0
		for i, got := range reports {
			if p.answers(got, want) {
				answered[i] = true
				span.Before, span.After = span.Before.Union(got.Before), span.After.Union(got.After)
				count++
			}
		}
		spanned, element := span.After, want.After.rect()
		if element.Empty() {
			spanned, element = span.Before, want.Before.rect()
		}
		switch {
		case count == 0:
			return "nothing answers the " + want.Edit
		case count > mostAnswers:
			return "too many reports answer the " + want.Edit
		case slices.Contains(wholeElementEdits, want.Edit) && 4*boxArea(spanned.Intersect(element)) < boxArea(element):
			return "too little is reported of the " + want.Edit
		}
	}
	for i, got := range reports {
		if !answered[i] && !p.isDisplacement(got) {
			return "false report " + reportsText([]Change{got})
		}
	}
	return ""
}

func reportsText(reports []Change) string {
	const most = 6
	text := ""
	for _, c := range reports[:min(most, len(reports))] {
		text += fmt.Sprintf("[%s %v %v]", c.Kind, c.Before, c.After)
	}
	if len(reports) > most {
		text += fmt.Sprintf(" and %d more", len(reports)-most)
	}
	return text
}

func renderedPairs(t *testing.T) string {
	const peers = "../../../scripts/peers"
	testkit.Heavy(t)
	testkit.NeedPrograms(t, "node", "chromium")
	if _, err := os.Stat(peers + "/node_modules/playwright-core"); err != nil {
		t.Skip("needs npm install in scripts/peers")
	}
	folder := t.TempDir()
	browser := testkit.Must(exec.LookPath("chromium"))
	const seed = "1001" // that nothing was tuned on; whoever tunes on it must pick another
	render := exec.CommandContext(t.Context(), "node", peers+"/pairs/render.js", browser, folder, "test", seed)
	if out, err := render.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return filepath.Join(folder, "test")
}

// TestScores scores Explain on screenshots from Chromium. If VIEWIMAGE_PAIRS names a folder of pairs, it scores
// those, and asks for no share to be right.
func TestScores(t *testing.T) {
	given := os.Getenv("VIEWIMAGE_PAIRS")
	folder := given
	if given == "" {
		folder = renderedPairs(t)
	}
	right, total := map[string]int{}, map[string]int{}
	for _, entry := range testkit.Must(os.ReadDir(folder)) {
		t.Run(entry.Name(), func(t *testing.T) {
			pair := filepath.Join(folder, entry.Name())
			var truth pairTruth
			if err := json.Unmarshal(testkit.Must(os.ReadFile(filepath.Join(pair, "truth.json"))), &truth); err != nil {
				t.Fatal(err)
			}
			got := testkit.Must(Explain(t.Context(), truth.Before.load(pair), truth.After.load(pair), Rules{}))
			if len(truth.Changes) > 0 && len(got.Changes) == 0 {
				t.Error("a real change is called equivalent")
			}
			fault := truth.fault(got.Changes)
			if fault != "" {
				wanted := make([]Change, len(truth.Changes))
				for i, c := range truth.Changes {
					wanted[i] = Change{Kind: Kind(c.Edit), Before: c.Before.rect(), After: c.After.rect()}
				}
				fmt.Printf("WRONG %s: %s; truth %s; got at scale %g %s\n",
					entry.Name(), fault, reportsText(wanted), got.Scale, reportsText(got.Changes))
			}
			for _, group := range []string{"edit " + truth.Edit, "noise " + truth.Noise, "total"} {
				total[group]++
				if fault == "" {
					right[group]++
				}
			}
		})
	}
	for _, group := range slices.Sorted(maps.Keys(total)) {
		fmt.Printf("%-14s %3d of %3d\n", group, right[group], total[group])
	}
	if given == "" && 100*right["total"] < 92*total["total"] {
		t.Errorf("%d of %d pairs are right, which is under 92%%", right["total"], total["total"])
	}
}

func TestScoringRule(t *testing.T) {
	banner, below, pushed := elementBox{0, 100, 800, 40}, elementBox{0, 100, 800, 300}, elementBox{0, 140, 800, 300}
	truth := pairTruth{
		Before: screenshot{Scale: 1}, After: screenshot{Scale: 1},
		Changes:   []pageElement{{Edit: "banner", After: banner}},
		Displaced: []pageElement{{Before: below, After: pushed}},
	}
	added := Change{Kind: Added, After: banner.rect()}
	moved := Change{Kind: Moved, Before: below.rect(), After: pushed.rect()}
	if fault := truth.fault([]Change{added, moved}); fault != "" {
		t.Errorf("the truth is wrong: %s", fault)
	}
	for name, reports := range map[string][]Change{
		"missed":         {moved},
		"wrong kind":     {{Kind: Changed, Before: banner.rect(), After: banner.rect()}},
		"too large":      {{Kind: Added, After: below.rect()}},
		"too small":      {{Kind: Added, After: image.Rect(0, 100, 100, 140)}},
		"too many":       {added, added, added, added},
		"false change":   {added, {Kind: Changed, Before: below.rect(), After: pushed.rect()}},
		"wrong distance": {added, {Kind: Moved, Before: below.rect(), After: pushed.rect().Add(image.Pt(0, 2))}},
	} {
		if truth.fault(reports) == "" {
			t.Errorf("%s: the reports count as right", name)
		}
	}
}
