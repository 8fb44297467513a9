// Package fonts turns a line of text into outlines. It chooses fonts as Chromium does on Linux, from the embedded
// Liberation faces and those of the system.
package fonts

import (
	"slices"

	"github.com/go-text/typesetting/harfbuzz"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

// Request is all that the shape of a text depends on. Lengths are in user units.
type Request struct {
	Families                              string // the CSS list, as written
	Size                                  float64
	Weight                                int // 0 is normal
	Italic                                bool
	LetterSpacing, WordSpacing            float64
	NoKerning, RightToLeft                bool
	SmallCaps, TabularDigits, NoLigatures bool
}

// Metrics are the measures of a font, in user units and not rounded.
type Metrics struct {
	Ascent, Descent    float64 // both positive
	LineGap            float64
	XHeight            float64
	UnderlineOffset    float64 // down from the baseline to the top of the line
	UnderlineThickness float64
	StrikeOffset       float64 // up from the baseline to the top of the line
	StrikeThickness    float64
}

// Cluster is the least that can be placed by itself: a letter with its marks, or a ligature.
type Cluster struct {
	Start, End int       // bytes of the text
	Advance    float64   // with the letter and word spacing
	Outline    geom.Path // from the left end of its baseline; it is shared, so it must not be changed
}

// maxCached bounds the clusters, and the outlines, that a Shaper keeps.
const maxCached = 1 << 14

// Shaper shapes the text of one scene, in one goroutine. Several may work at once.
type Shaper struct {
	findings *scene.Findings
	system   func() *catalogue
	buffer   *harfbuzz.Buffer
	stacks   map[stackKey]*stack
	faces    map[faceKey]*face
	outlines map[outlineKey]geom.Path

	fallbacks    map[fallbackKey]*face
	vainSearches int

	lines          map[lineKey][]Cluster
	cachedClusters int
}

type lineKey struct {
	text    string
	request Request
}

// NewShaper returns a Shaper that records in findings the fonts and glyphs that it lacks. It loads nothing yet.
func NewShaper(findings *scene.Findings) *Shaper {
	return &Shaper{
		findings:  findings,
		system:    systemCatalogue,
		buffer:    harfbuzz.NewBuffer(),
		stacks:    map[stackKey]*stack{},
		faces:     map[faceKey]*face{},
		outlines:  map[outlineKey]geom.Path{},
		fallbacks: map[fallbackKey]*face{},
		lines:     map[lineKey][]Cluster{},
	}
}

// Metrics measures the first font of the request that is there.
func (s *Shaper) Metrics(r Request) Metrics {
	m := s.stackFor(r).first().metrics
	return Metrics{
		Ascent: m.Ascent * r.Size, Descent: m.Descent * r.Size,
		LineGap: m.LineGap * r.Size, XHeight: m.XHeight * r.Size,
		UnderlineOffset: m.UnderlineOffset * r.Size, UnderlineThickness: m.UnderlineThickness * r.Size,
		StrikeOffset: m.StrikeOffset * r.Size, StrikeThickness: m.StrikeThickness * r.Size,
	}
}

// Shape sets one line, and returns its clusters from left to right. Each byte of the text is in one of them.
func (s *Shaper) Shape(text string, r Request) []Cluster {
	key := lineKey{text, r}
	clusters, ok := s.lines[key]
	if !ok {
		clusters = s.shapeLine(text, r)
		if s.cachedClusters > maxCached {
			clear(s.lines)
			s.cachedClusters = 0
		}
		s.lines[key] = clusters
		s.cachedClusters += len(clusters) + 1
	}
	return slices.Clone(clusters)
}
