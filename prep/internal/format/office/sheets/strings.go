package sheets

// richText is a cell's text. Most have no runs, and take the colour of their cell.
type richText struct {
	text string
	runs []run
}

// run is a piece of a text in one colour.
type run struct {
	end int32
	ink color
}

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
		text, ink := "", inherited
		switch string(name) {
		case "t":
			text = unescape(in.text())
		case "r":
			text, ink = s.run(in)
		}
		switch {
		case text == "":
			continue
		case len(rich.text)+len(joined)+len(text) > maxCellBytes:
			in.fail(errLongCell)
		case rich.text == "" && joined == nil && ink == inherited:
			rich.text = text
			continue
		case rich.text != "":
			joined, rich = []byte(rich.text), richText{runs: []run{{int32(len(rich.text)), inherited}}}
		}
		if last := len(rich.runs) - 1; last >= 0 && rich.runs[last].ink == ink {
			rich.runs = rich.runs[:last]
		}
		joined = append(joined, text...)
		rich.runs = append(rich.runs, run{int32(len(joined)), ink})
	}
	if joined != nil {
		rich.text = string(joined)
	}
	return rich
}

func (s *styles) run(in *scanner) (text string, ink color) {
	ink = inherited
	for name := range in.children {
		switch string(name) {
		case "t":
			text = unescape(in.text())
		case "rPr":
			ink = unknown
			for property := range in.children {
				if string(property) == "color" {
					ink = s.color(in.attr)
				}
			}
		}
	}
	return text, ink
}
