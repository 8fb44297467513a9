package handler

import (
	"encoding/base64"
	"fmt"
	"image"

	"viewimage/handler/internal/open"
	"viewimage/handler/internal/wording"
	"viewimage/prep"
	"viewimage/prep/caveat"
)

// Result is the outcome of a call.
type Result struct {
	Failed bool
	Image  []byte   // nil if there is no picture; Info says what it is
	Texts  []string // always shown, after the picture
	Facts
}

// Facts are what a result has for scripts, under their keys in its _meta.
type Facts struct {
	Info *Info `json:"viewimage/info,omitempty"`
	Diff *Diff `json:"viewimage/diff,omitempty"`
	Text *Text `json:"viewimage/text,omitempty"`
}

// Info is the facts about a picture, for scripts.
type Info struct {
	Path          string   `json:"path"`
	EnvironmentID string   `json:"environment_id"`
	Detail        string   `json:"detail"`
	Tokens        int      `json:"tokens"`
	Source        Source   `json:"source"`
	Sent          Sent     `json:"sent,omitzero"`
	Region        Box      `json:"region"`
	Notes         []string `json:"notes"`
	Missing       []string `json:"missing,omitempty"` // the elements and properties of a drawing that are left out
	Shown         []Shown  `json:"shown,omitempty"`
	Tiles         int      `json:"tiles,omitempty"`
	Levels        *Levels  `json:"levels,omitempty"`
	Points        []Point  `json:"points,omitempty"`
	Kept          string   `json:"kept,omitempty"` // the path of the copy that Settings.Keep asks for
}

// Source describes the file, upright.
type Source struct {
	Format string `json:"format"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Bytes  int    `json:"bytes"`
	Pages  int    `json:"pages"`
}

// Sent describes the picture that the model gets.
type Sent struct {
	MIME   string `json:"mime"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Bytes  int    `json:"bytes"`
}

// Box is a rectangle in upright source pixels.
type Box struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

func box(r image.Rectangle) Box { return Box{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }

// show makes the result for a picture of f.
func (c *call) show(f *open.File, m *prep.Image, options prep.Options, notes []string) Result {
	c.views = views(f, m.Pages)
	size := m.Source.Size
	return Result{Image: m.Data, Facts: Facts{Info: &Info{
		Path:          f.Path,
		EnvironmentID: f.Environment.ID(),
		Detail:        c.detail,
		Tokens:        options.Budget.Count(m.Size),
		Source:        Source{m.Source.Format, size.X, size.Y, int(m.Source.Bytes), m.Source.Pages},
		Sent:          Sent{m.MIME, m.Size.X, m.Size.Y, len(m.Data)},
		Region:        box(m.Region),
		Levels:        stretchedRange(m.Levels),
		Missing:       m.Caveats.Names(caveat.LeftOut),
		Shown:         shownPages(m.Pages),
		Notes:         append(append([]string{}, notes...), c.notes()...),
	}}}
}

// Summary is the one line that stands for a picture where the picture itself
// travels apart from the text.
func (r Result) Summary() string {
	return fmt.Sprintf("image: %s (%dx%d)", wording.Escaped(r.Info.Path), r.Info.Sent.Width, r.Info.Sent.Height)
}

// omittedURL stands for the picture wherever its data must not go.
func (r Result) omittedURL() string {
	length := len(dataURL(r.Info.Sent.MIME, nil)) + base64.StdEncoding.EncodedLen(len(r.Image))
	return fmt.Sprintf("<image data URL omitted: %d bytes>", length)
}

// Shown is one of the pages in a picture.
type Shown struct {
	Page  int      `json:"page"`
	Label string   `json:"label,omitempty"`
	Time  *float64 `json:"time,omitempty"` // seconds
}

func shownPages(pages []prep.Page) []Shown {
	shown := make([]Shown, len(pages))
	for i, p := range pages {
		shown[i] = Shown{Page: p.Number, Label: wording.Clip(p.Label, wording.MaxLabel)}
		if p.Time != nil {
			shown[i].Time = new(wording.Seconds(*p.Time))
		}
	}
	return shown
}

// Levels is the range of values that was stretched from black to white.
type Levels struct {
	Min float64 `json:"min"`
	Max float64 `json:"max"`
}

func stretchedRange(report *prep.Levels) *Levels {
	if report == nil || report.Stretch == nil {
		return nil
	}
	return &Levels{report.Stretch.Min, report.Stretch.Max}
}
