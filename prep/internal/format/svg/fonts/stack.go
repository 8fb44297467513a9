package fonts

import (
	"cmp"
	"strings"

	"github.com/go-text/typesetting/font"
)

// maxFamilies bounds how much of a list is read.
const maxFamilies = 64

type stackKey struct {
	families string
	aspect
}

// stack is the fonts of a request, in the order in which they are asked for a character. It looks for a family only
// once those before it have failed, so most text never needs the system's fonts.
type stack struct {
	shaper  *Shaper
	want    aspect
	faces   []*face
	pending []string // the families that have not been looked for
	absent  string   // the family to report once text is set, if only a generic one stands in for it
}

func (s *Shaper) stackFor(r Request) *stack {
	key := stackKey{r.Families, aspect{cmp.Or(r.Weight, normalWeight), r.Italic}}
	if known, ok := s.stacks[key]; ok {
		return known
	}
	k := &stack{shaper: s, want: key.aspect, pending: append(splitFamilies(r.Families), "serif")}
	for len(k.faces) == 0 {
		name := k.pending[0]
		found := k.loadNext()
		switch {
		case isGeneric(font.NormalizeFamily(name)):
		case found:
			k.absent = ""
		default:
			k.absent = cmp.Or(k.absent, name)
		}
	}
	if len(s.stacks) >= maxCached {
		clear(s.stacks)
	}
	s.stacks[key] = k
	return k
}

// splitFamilies reads a value of font-family.
func splitFamilies(list string) []string {
	var names []string
	var name strings.Builder
	var quote rune
	for _, r := range list + "," {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case quote == 0 && r == ',':
			if words := strings.Fields(name.String()); len(words) > 0 && len(names) < maxFamilies {
				names = append(names, strings.Join(words, " "))
			}
			name.Reset()
		default:
			name.WriteRune(r)
		}
	}
	return names
}

// isGeneric reports whether a family leaves the choice of a font to the viewer.
func isGeneric(family string) bool {
	switch family {
	case "serif", "sans-serif", "sans", "monospace", "cursive", "fantasy", "math", "emoji", "fangsong", "system-ui",
		"ui-serif", "ui-sans-serif", "ui-monospace", "ui-rounded", "-apple-system", "blinkmacsystemfont":
		return true
	}
	return false
}

func (k *stack) first() *face { return k.faces[0] }

// loadNext looks for the next family of the list, and reports whether it is there.
func (k *stack) loadNext() bool {
	family := k.shaper.family(font.NormalizeFamily(k.pending[0]))
	k.pending = k.pending[1:]
	if len(family) == 0 {
		return false
	}
	f := k.shaper.faceOf(closest(family, k.want), k.want)
	if f != nil {
		k.faces = append(k.faces, f)
	}
	return f != nil
}

func (s *Shaper) family(name string) []*source {
	if same := embeddedFor(name); same != "" {
		return embeddedFamily(same)
	}
	families := s.system().families
	standIn := ""
	switch name {
	case "system-ui", "sans":
		if standIn = "dejavusans"; families[standIn] == nil {
			return embeddedFamily(sans)
		}
	case "calibri":
		standIn = "carlito"
	case "cambria":
		standIn = "caladea"
	}
	if family := families[name]; family != nil {
		return family
	}
	if part := s.system().parts[name]; part != nil {
		return part
	}
	return families[standIn]
}

// faceFor returns the first face that has a character. If none has, the first font is left to draw its box.
func (k *stack) faceFor(r rune) *face {
	for i := 0; i < len(k.faces) || len(k.pending) > 0; {
		switch {
		case i == len(k.faces):
			k.loadNext()
		case k.faces[i].has(r):
			return k.faces[i]
		default:
			i++
		}
	}
	return cmp.Or(k.shaper.fallback(r, k.want), k.first())
}
