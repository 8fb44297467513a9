package sheets

import (
	"unicode/utf8"

	"viewimage/prep/internal/block"
)

// richText is a cell's text. Most have no runs, and take the colour of their cell.
type richText struct {
	text string
	runs []run
}

// run is a piece of a text in one font.
type run struct {
	end int32
	runFont
}

type runFont struct {
	pen
	shift block.Shift
}

// cellsFont is that of a run with no font of its own.
var cellsFont = runFont{pen: pen{ink: inherited}}

func (s *styles) sharedStrings(in *scanner) (all []richText, _ error) {
	pieces := 0
	for name := range in.children {
		if string(name) != "si" {
			continue
		}
		text := s.richText(in)
		if pieces += max(len(text.runs), 1); pieces > maxCells {
			return nil, errManyCells
		}
		all = append(all, text)
	}
	return all, in.err
}

// richText reads the element that was just opened. It leaves out phonetic runs, which repeat the text.
func (s *styles) richText(in *scanner) (rich richText) {
	var joined []byte
	for name := range in.children {
		text, font := "", cellsFont
		switch string(name) {
		case "t":
			text = unescape(in.text())
		case "r":
			text, font = s.run(in)
		}
		switch {
		case text == "":
			continue
		case len(rich.text)+len(joined)+len(text) > maxCellBytes:
			in.fail(errLongCell)
		case rich.text == "" && joined == nil && font == cellsFont:
			rich.text = text
			continue
		case rich.text != "":
			joined, rich = []byte(rich.text), richText{runs: []run{{int32(len(rich.text)), cellsFont}}}
		}
		if last := len(rich.runs) - 1; last >= 0 && rich.runs[last].runFont == font {
			rich.runs = rich.runs[:last]
		}
		joined = append(joined, text...)
		rich.runs = append(rich.runs, run{int32(len(joined)), font})
	}
	if joined != nil {
		rich.text = spellRuns(string(joined), rich.runs)
	}
	return rich
}

// spellRuns writes what is raised or lowered as such, and moves the runs' ends to suit.
func spellRuns(text string, runs []run) string {
	spelled, start := make([]byte, 0, len(text)), int32(0)
	for i, r := range runs {
		before := string(spelled[max(len(spelled)-utf8.UTFMax, 0):])
		spelled = append(spelled, r.shift.Spell(before, text[start:r.end], text[r.end:])...)
		start, runs[i].end = r.end, int32(len(spelled))
	}
	return string(spelled)
}

func (s *styles) run(in *scanner) (text string, font runFont) {
	font = cellsFont
	for name := range in.children {
		switch string(name) {
		case "t":
			text = unescape(in.text())
		case "rPr":
			font = runFont{pen: pen{ink: unknown}}
			for property := range in.children {
				switch string(property) {
				case "color":
					font.ink = s.color(in.attr)
				case "rFont":
					font.symbols = symbolFont(in.attr("val"))
				case "vertAlign":
					font.shift = block.Shifts[in.attr("val")]
				case "strike":
					font.isStruck = in.raw("val") == nil || in.isSet("val")
				}
			}
		}
	}
	return text, font
}
