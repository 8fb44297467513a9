package compare

import (
	"context"
	"image"
	"math"
	"path"
	"slices"
	"strings"
	"time"

	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/render"
)

// maxMatchedPages bounds the pages of a document that are matched by content. Longer ones are compared in order.
const maxMatchedPages = 1000

// pairs says which page of one document stands for which of the other, in the order of the document after.
func (c *comparison) pairs(ctx context.Context) ([]pair, error) {
	before, after := c.Documents[Before], c.Documents[After]
	switch {
	case c.Page != nil:
		return []pair{c.onePair(*c.Page)}, nil
	case before.Pages == 1 && after.Pages == 1 && !areNamed(before, after), c.areSameFile():
		return []pair{{0, 0}}, nil
	}
	if err := admit.Costly(ctx); err != nil {
		return nil, err
	}
	if areNamed(before, after) {
		return byLabel(before, after, c.Globs), nil
	}
	if c.Rules.Exact || !isMatchable(before) || !isMatchable(after) {
		return inOrder(before.Pages, after.Pages), nil
	}
	thumbnails, err := c.thumbnails(ctx)
	if err != nil {
		return nil, err
	}
	if thumbnails[After] == nil {
		return inOrder(before.Pages, after.Pages), nil
	}
	return byContent(thumbnails[Before], thumbnails[After]), nil
}

// areNamed holds if both documents' labels are names. A notebook's or a JSON file's tell only a position.
func areNamed(documents ...*document.Document) bool {
	return !slices.ContainsFunc(documents, func(d *document.Document) bool {
		return d.Label == nil || d.Format == "ipynb" || d.Format == "json"
	})
}

// isMatchable rules out a video, where fetching each frame twice would take all the time.
func isMatchable(d *document.Document) bool {
	return d.Pages <= maxMatchedPages && (d.Timeline == nil || d.Timeline.Moments == nil)
}

// onePair goes by name where there are names, since a file that was added shifts the numbers.
func (c *comparison) onePair(index int) pair {
	before, after := c.Documents[Before], c.Documents[After]
	if areNamed(before, after) && index < after.Pages {
		return byLabel(before, after, c.Globs)[index]
	}
	p := pair{index, index}
	for side, doc := range []*document.Document{before, after} {
		if index >= doc.Pages {
			p[side] = absent
		}
	}
	return p
}

func labels(d *document.Document) []string {
	all := make([]string, d.Pages)
	for i := range all {
		all[i] = path.Clean(d.Label(i))
	}
	return all
}

// withoutTopFolder drops a folder that holds all the files, as a zip that was made of one has.
func withoutTopFolder(labels []string) []string {
	top, _, _ := strings.Cut(labels[0], "/")
	below := make([]string, len(labels))
	for i, label := range labels {
		var ok bool
		if below[i], ok = strings.CutPrefix(label, top+"/"); !ok {
			return labels
		}
	}
	return below
}

// byLabel gives a pair for each page of after, in order, and then those that were removed.
func byLabel(beforeDocument, afterDocument *document.Document, globs [2]string) []pair {
	before, after := labels(beforeDocument), labels(afterDocument)
	return slices.MinFunc([][]pair{
		withEqualLabels(before, after),
		withEqualLabels(wildcards(globs[Before], before), wildcards(globs[After], after)),
		withEqualLabels(withoutTopFolder(before), withoutTopFolder(after)),
	}, func(a, b []pair) int { return len(a) - len(b) }) // in the shortest, most have found a partner
}

func withEqualLabels(before, after []string) (pairs []pair) {
	unmatched := map[string][]int{} // a zip may have a name twice
	for i, label := range before {
		unmatched[label] = append(unmatched[label], i)
	}
	for j, label := range after {
		p := pair{absent, j}
		if left := unmatched[label]; len(left) > 0 {
			p[Before], unmatched[label] = left[0], left[1:]
		}
		pairs = append(pairs, p)
	}
	for i, label := range before {
		if slices.Contains(unmatched[label], i) {
			pairs = append(pairs, pair{i, absent})
		}
	}
	return pairs
}

// maxInOrder is far more pages than any call has time for. A video may claim any number of frames.
const maxInOrder = 100_000

func inOrder(before, after int) []pair {
	pairs := make([]pair, min(max(before, after), maxInOrder))
	for i := range pairs {
		pairs[i] = pair{i, i}
		if i >= before {
			pairs[i][Before] = absent
		} else if i >= after {
			pairs[i][After] = absent
		}
	}
	return pairs
}

// thumbnailSize is fine enough to tell two pages of print apart.
var thumbnailSize = image.Pt(128, 128)

// thumbnail is a page in grey, stretched to thumbnailSize.
type thumbnail struct {
	grey []byte
	ink  int // how far its pixels lie from their mean, in all
}

// thumbnails gives up, with none, if they would take over half of the time that is left.
func (c *comparison) thumbnails(ctx context.Context) (all [2][]thumbnail, _ error) {
	half := time.Until(c.Deadline) / 2
	for side, doc := range c.Documents {
		for index := range doc.Pages {
			if !c.hasTimeFor(half) {
				return [2][]thumbnail{}, nil
			}
			t, err := newThumbnail(ctx, doc, index)
			if err != nil && !doc.SpoilsOnlyItsPage(ctx, err) {
				return all, OnSide(side, err)
			}
			all[side] = append(all[side], t)
		}
	}
	return all, nil
}

func newThumbnail(ctx context.Context, doc *document.Document, index int) (thumbnail, error) {
	t := thumbnail{grey: make([]byte, thumbnailSize.X*thumbnailSize.Y)}
	page, err := doc.Page(ctx, index)
	if err != nil {
		return t, err
	}
	view := render.View{Region: page.Bounds(), Size: thumbnailSize, Background: "#808080", Glance: true}
	picture, err := render.Render(ctx, page, view)
	if err != nil {
		return t, err
	}
	rgba, sum := picture.Pixels.NRGBA().Pix, 0
	for i := range t.grey {
		t.grey[i] = byte((int(rgba[4*i]) + 2*int(rgba[4*i+1]) + int(rgba[4*i+2])) / 4)
		sum += int(t.grey[i])
	}
	mean := sum / len(t.grey)
	for _, v := range t.grey {
		t.ink += max(int(v)-mean, mean-int(v))
	}
	return t, nil
}

// distance runs from 0 for equal pages to 1 for unrelated ones. The root makes pages that are nearly equal count for
// much more than pages that merely share a layout.
func distance(a, b thumbnail) float64 {
	sum := 0
	for i, v := range a.grey {
		sum += int(max(v, b.grey[i]) - min(v, b.grey[i]))
	}
	return math.Sqrt(min(float64(sum)/float64(a.ink+b.ink+1), 1))
}

const (
	// lonePageCost is just over half of the greatest distance, so that a rewritten page is changed, and not removed and
	// added.
	lonePageCost = 0.51

	// maxDrift is how far pages may shift, beyond what the difference in their number explains.
	maxDrift = 16
)

// byContent finds the cheapest way to edit one list of pages into the other, as diff does for lines.
func byContent(before, after []thumbnail) (pairs []pair) {
	// cost[i][j] is that of matching before[i:] with after[j:], and first[i][j] the pair which that starts with.
	cost, first := make([][]float64, len(before)+1), make([][]pair, len(before)+1)
	surplus := len(after) - len(before)
	for i := len(before); i >= 0; i-- {
		cost[i], first[i] = slices.Repeat([]float64{math.Inf(1)}, len(after)+1), make([]pair, len(after)+1)
		for j := min(i+max(surplus, 0)+maxDrift, len(after)); j >= max(i+min(surplus, 0)-maxDrift, 0); j-- {
			consider := func(p pair, total float64) {
				if total < cost[i][j] {
					cost[i][j], first[i][j] = total, p
				}
			}
			if i == len(before) && j == len(after) {
				cost[i][j] = 0
			}
			if i < len(before) && j < len(after) {
				consider(pair{i, j}, distance(before[i], after[j])+cost[i+1][j+1])
			}
			if i < len(before) {
				consider(pair{i, absent}, lonePageCost+cost[i+1][j])
			}
			if j < len(after) {
				consider(pair{absent, j}, lonePageCost+cost[i][j+1])
			}
		}
	}
	for i, j := 0, 0; i < len(before) || j < len(after); {
		p := first[i][j]
		pairs = append(pairs, p)
		if p[Before] != absent {
			i++
		}
		if p[After] != absent {
			j++
		}
	}
	return pairs
}
