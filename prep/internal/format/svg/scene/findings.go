package scene

import "slices"

// Findings are the ways in which a scene departs from its file.
type Findings struct {
	Missing     []string // the elements and properties that are not drawn
	Lost        []string // the elements whose content is damaged or in another file, so that nothing can draw them
	Substituted []string // the font families that another stands in for
	NoGlyph     bool     // no font has one of the characters
	Links       bool     // it refers to other files
	Undisplayed []string // the texts that the file switches off
	Addresses   []string // of its links
	Animated    bool
	FlowedText  bool // it has words in Inkscape's flowRoot
	Overflows   bool // a label is drawn past the box that would cut it off
	Drawn       bool // it has lines, paths or pictures, which may show words that no [Words] spell
}

// maxNames keeps a note short, whatever the file holds.
const maxNames = 12

// Miss records the name of an element or a property that is left out.
func (f *Findings) Miss(name string) { f.Missing = withName(f.Missing, name) }

// Lose records the name of an element whose content cannot be had.
func (f *Findings) Lose(name string) { f.Lost = withName(f.Lost, name) }

// Substitute records a font family that is not installed.
func (f *Findings) Substitute(family string) { f.Substituted = withName(f.Substituted, family) }

func withName(names []string, name string) []string {
	if len(names) == maxNames || slices.Contains(names, name) {
		return names
	}
	return append(slices.Clip(names), name) // a copy of the findings keeps its own list
}
