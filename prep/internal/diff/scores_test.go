package diff

import (
	"cmp"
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
	"weight": {Changed}, "icon": {Changed}, "divider": {Moved}, "rule": {Removed}, "badge": {Removed},
	// A line that gains a colour may have been too faint to count as there before.
	"hairline": {Changed, Added}, "border": {Changed, Added, Removed},
}

var wholeElementEdits = []string{"shade", "nudge", "move", "banner", "added", "removed"}

const scripts = "../../../scripts"

// pairTruth is a truth.json, which render.js and render-templates.js in scripts/peers/pairs write.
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
	file := testkit.Must(os.ReadFile(filepath.Join(folder, s.File)))
	if filepath.Ext(s.File) == ".jpg" {
		return ofJPEG(file)
	}
	return lossless(testkit.Decoded(file))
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

// renderedPairs runs a script of scripts/peers/pairs, and returns the folder of pairs that it made.
func renderedPairs(t *testing.T, script, half string, args ...string) string {
	testkit.Heavy(t)
	testkit.NeedPrograms(t, "node", "chromium")
	if _, err := os.Stat(scripts + "/peers/node_modules/playwright-core"); err != nil {
		t.Skip("needs npm install in scripts/peers")
	}
	folder := t.TempDir()
	args = append([]string{scripts + "/peers/pairs/" + script, testkit.Must(exec.LookPath("chromium")), folder, half},
		args...)
	if out, err := exec.CommandContext(t.Context(), "node", args...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return filepath.Join(folder, half)
}

// share counts the pairs that something holds for.
type share struct{ count, of int }

func (s share) with(holds bool) share {
	if holds {
		s.count++
	}
	s.of++
	return s
}

func (s share) percent() float64 { return 100 * float64(s.count) / float64(max(1, s.of)) }
func (s share) String() string   { return fmt.Sprintf("%3d of %3d (%.1f%%)", s.count, s.of, s.percent()) }

type score struct {
	right       share // of all pairs
	missed      share // true changes that are called equivalent, bar those that are forgivable
	falseAlarms share // pairs that differ by noise alone, and are called different
}

// isForgivable reports whether the edit is a move of 1 px across scales, which a browser makes by itself.
// To miss it is not right, but it is no false claim.
func (p pairTruth) isForgivable() bool { return p.Edit == "nudge" && p.Before.Scale != p.After.Scale }

// scorePairs scores Explain on a folder of pairs, and prints the wrong ones and the figures.
func scorePairs(t *testing.T, folder string) score {
	var all score
	groups := map[string]share{}
	for _, entry := range testkit.Must(os.ReadDir(folder)) {
		t.Run(entry.Name(), func(t *testing.T) {
			pair := filepath.Join(folder, entry.Name())
			var truth pairTruth
			if err := json.Unmarshal(testkit.Must(os.ReadFile(filepath.Join(pair, "truth.json"))), &truth); err != nil {
				t.Fatal(err)
			}
			got := testkit.Must(Explain(t.Context(), truth.Before.load(pair), truth.After.load(pair), Rules{}))
			fault := truth.fault(got.Changes)
			if fault != "" {
				wanted := make([]Change, len(truth.Changes))
				for i, c := range truth.Changes {
					wanted[i] = Change{Kind: Kind(c.Edit), Before: c.Before.rect(), After: c.After.rect()}
				}
				fmt.Printf("WRONG %s: %s; truth %s; got at scale %g %s\n",
					entry.Name(), fault, reportsText(wanted), got.Scale, cmp.Or(reportsText(got.Changes), "nothing"))
			}
			all.right = all.right.with(fault == "")
			if len(truth.Changes) == 0 {
				all.falseAlarms = all.falseAlarms.with(len(got.Changes) > 0)
			} else if !truth.isForgivable() {
				all.missed = all.missed.with(len(got.Changes) == 0)
			}
			for _, group := range []string{"edit " + truth.Edit, "noise " + truth.Noise} {
				groups[group] = groups[group].with(fault == "")
			}
		})
	}
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		fmt.Printf("%-16s %v\n", group, groups[group])
	}
	fmt.Printf("total right                     %v\n", all.right)
	fmt.Printf("total changes called equivalent %v\n", all.missed)
	fmt.Printf("total noise called different    %v\n", all.falseAlarms)
	return all
}

// TestScores scores Explain on pages of our own drawing. If VIEWIMAGE_PAIRS names a folder of pairs, it scores
// those, and asks for no share to be right.
func TestScores(t *testing.T) {
	const seed = "3003" // that nothing was tuned on; whoever tunes on it must pick another
	folder, leastRight := os.Getenv("VIEWIMAGE_PAIRS"), 0.0
	if folder == "" {
		folder, leastRight = renderedPairs(t, "render.js", "test", seed), 97
	}
	if got := scorePairs(t, folder); got.missed.count > 0 || got.right.percent() < leastRight {
		t.Errorf("%v are right and %v are missed, want %g%% and none", got.right, got.missed, leastRight)
	}
}

// TestTemplates scores Explain on a slice of other people's pages, from the half that is for tuning.
func TestTemplates(t *testing.T) {
	if _, err := os.Stat(scripts + "/templates/node_modules"); err != nil {
		t.Skip("needs scripts/templates/install.sh")
	}
	const (
		seed, views                 = "1", "5"
		leastPairs                  = 36
		leastRight                  = 85 // percent
		mostMissed, mostFalseAlarms = 1, 0
	)
	got := scorePairs(t, renderedPairs(t, "render-templates.js", "tune", seed, views))
	if got.right.of < leastPairs || got.right.percent() < leastRight {
		t.Errorf("%v are right, want %d%% of at least %d", got.right, leastRight, leastPairs)
	}
	if got.missed.count > mostMissed {
		t.Errorf("%v true changes are called equivalent, want at most %d", got.missed, mostMissed)
	}
	if got.falseAlarms.count > mostFalseAlarms {
		t.Errorf("%v pairs of mere noise are called different, want at most %d", got.falseAlarms, mostFalseAlarms)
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
