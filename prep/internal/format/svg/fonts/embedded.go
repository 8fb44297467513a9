package fonts

import (
	"bytes"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationmonobold"
	"codeberg.org/go-fonts/liberation/liberationmonobolditalic"
	"codeberg.org/go-fonts/liberation/liberationmonoitalic"
	"codeberg.org/go-fonts/liberation/liberationmonoregular"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansbolditalic"
	"codeberg.org/go-fonts/liberation/liberationsansitalic"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-fonts/liberation/liberationserifbold"
	"codeberg.org/go-fonts/liberation/liberationserifbolditalic"
	"codeberg.org/go-fonts/liberation/liberationserifitalic"
	"codeberg.org/go-fonts/liberation/liberationserifregular"
	"github.com/go-text/typesetting/font"
)

// The embedded families, named as font.NormalizeFamily names them.
const (
	sans  = "liberationsans"
	serif = "liberationserif"
	mono  = "liberationmono"
)

// embeddedFor names the embedded family that is the given one, or has the same widths, or "" if there is none.
func embeddedFor(family string) string {
	switch family {
	case sans, "sans-serif", "arial", "helvetica", "arimo":
		return sans
	case serif, "serif", "times", "timesnewroman", "tinos":
		return serif
	case mono, "monospace", "courier", "couriernew", "cousine":
		return mono
	}
	return ""
}

var embedded struct {
	once     sync.Once
	families map[string][]*source
}

// embeddedFamily returns the four faces of sans, serif or mono.
func embeddedFamily(name string) []*source {
	embedded.once.Do(func() {
		embedded.families = map[string][]*source{
			sans: fourFaces(liberationsansregular.TTF, liberationsansbold.TTF,
				liberationsansitalic.TTF, liberationsansbolditalic.TTF),
			serif: fourFaces(liberationserifregular.TTF, liberationserifbold.TTF,
				liberationserifitalic.TTF, liberationserifbolditalic.TTF),
			mono: fourFaces(liberationmonoregular.TTF, liberationmonobold.TTF,
				liberationmonoitalic.TTF, liberationmonobolditalic.TTF),
		}
	})
	return embedded.families[name]
}

func fourFaces(regular, bold, italic, boldItalic []byte) []*source {
	return []*source{
		embeddedSource(regular, aspect{normalWeight, false}), embeddedSource(bold, aspect{boldWeight, false}),
		embeddedSource(italic, aspect{normalWeight, true}), embeddedSource(boldItalic, aspect{boldWeight, true}),
	}
}

func embeddedSource(file []byte, a aspect) *source {
	return &source{aspect: a, load: sync.OnceValues(func() (*font.Font, error) {
		parsed, err := font.ParseTTF(bytes.NewReader(file))
		if err != nil {
			return nil, err
		}
		return parsed.Font, nil
	})}
}
