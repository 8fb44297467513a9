package css

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Declaration gives a property a value.
type Declaration struct {
	Name      string // in lower case, unless it is a variable's
	Value     string
	Important bool
}

// Rule is a block of declarations with its selectors.
type Rule struct {
	Selectors    []string
	Declarations []Declaration
}

// Sheet holds the rules that apply on a screen in light mode.
type Sheet struct {
	Rules         []Rule
	EmbeddedFonts []string // the families that it holds as data
	Links         bool     // it imports a sheet
	Unread        []string // the kinds of rule that may apply, but were left out
}

// ParseDeclarations reads a style attribute.
func ParseDeclarations(text string) []Declaration {
	r := sheetReader{scanner: newScanner(text)}
	return r.declarations(0)
}

// ParseSheet reads a style sheet. Like a browser, it passes over what is malformed.
func ParseSheet(text string) Sheet {
	r := sheetReader{scanner: newScanner(text)}
	r.rules(0)
	return r.sheet
}

type sheetReader struct {
	scanner
	sheet Sheet
}

// maxNesting is far more blocks than any sheet puts inside each other.
const maxNesting = 16

// rules reads to the end of the open block, or of the sheet if depth is 0.
func (r *sheetReader) rules(depth int) {
	spoilt := false // a stray ";" or "}" becomes a part of the next selector, by CSS Syntax 3, 5.4.3
	for {
		text, end := r.statement()
		name, condition := cutAtKeyword(text)
		switch {
		case end == '{' && spoilt:
			r.skipBlock()
			spoilt = false
		case end == '{' && name == "":
			selectors, declarations := Commas(text), r.declarations(depth+1)
			if len(declarations) > 0 && !strings.HasSuffix(strings.TrimSpace(text), ",") { // which spoils the list
				r.sheet.Rules = append(r.sheet.Rules, Rule{selectors, declarations})
			}
		case end == '{':
			if r.enters(name, condition, depth) {
				r.rules(depth + 1)
			}
		default:
			r.sheet.Links = r.sheet.Links || name == "@import"
			if end == 0 || end == '}' && depth > 0 {
				return
			}
			spoilt = spoilt || name == ""
		}
	}
}

// declarations reads to the end of the open block, or of the attribute if depth is 0.
func (r *sheetReader) declarations(depth int) (list []Declaration) {
	for {
		text, end := r.statement()
		if end == '{' {
			list = append(list, r.nested(text, depth)...)
			continue
		}
		if d, ok := declaration(text); ok {
			list = append(list, d)
		}
		if end == 0 || end == '}' && depth > 0 {
			return list
		}
	}
}

// nested reads a block among declarations, and gives those in it that are for the same elements.
func (r *sheetReader) nested(prelude string, depth int) []Declaration {
	name, condition := cutAtKeyword(prelude)
	if name == "" || depth == 0 {
		r.leaveOut("style")
		r.skipBlock()
	} else if r.enters(name, condition, depth) {
		return r.declarations(depth + 1)
	}
	return nil
}

func declaration(text string) (d Declaration, ok bool) {
	name, value, ok := strings.Cut(text, ":")
	d = Declaration{Name: strings.TrimSpace(name), Value: strings.TrimSpace(value)}
	if !strings.HasPrefix(d.Name, "--") {
		d.Name = strings.ToLower(d.Name)
	}
	mark := strings.LastIndexByte(d.Value, '!')
	if mark >= 0 && strings.EqualFold(skipSpace(d.Value[mark+1:]), "important") {
		d.Value, d.Important = strings.TrimSpace(d.Value[:mark]), true
	}
	return d, ok && d.Name != "" && nameLength(d.Name) == len(d.Name)
}

// nameLength is that of the identifier that text starts with.
func nameLength(text string) int {
	for i := range len(text) {
		if c := text[i]; !isAlphanumeric(c) && c != '-' && c != '_' && c != '\\' && c < utf8.RuneSelf {
			return i
		}
	}
	return len(text)
}

// cutAtKeyword gives the parts of an at-rule's prelude in lower case, or nothing for any other.
func cutAtKeyword(prelude string) (name, condition string) {
	if !strings.HasPrefix(prelude, "@") {
		return "", ""
	}
	prelude = strings.ToLower(prelude)
	end := 1 + nameLength(prelude[1:])
	return prelude[:end], strings.TrimSpace(prelude[end:])
}

// enters reports whether the open block of an at-rule applies. If not, it reads past the block.
func (r *sheetReader) enters(name, condition string, depth int) (applies bool) {
	switch {
	case depth >= maxNesting:
		r.leaveOut("style")
	case strings.HasSuffix(name, "keyframes"), name == "@page":
	case name == "@media":
		var known bool
		if applies, known = MediaMatches(condition); !known {
			r.leaveOut(name)
		}
	case name == "@supports": // a browser of today knows what a file asks about
		applies = !strings.HasPrefix(condition, "not")
	case name == "@font-face":
		r.fontFace(r.declarations(depth + 1))
		return false
	default:
		r.leaveOut("style")
	}
	if !applies {
		r.skipBlock()
	}
	return applies
}

func (r *sheetReader) fontFace(declarations []Declaration) {
	holdsData := func(d Declaration) bool { return d.Name == "src" && strings.Contains(d.Value, "data:") }
	for _, d := range declarations {
		if d.Name == "font-family" && slices.ContainsFunc(declarations, holdsData) {
			r.sheet.EmbeddedFonts = append(r.sheet.EmbeddedFonts, Unquote(d.Value))
		}
	}
}

func (r *sheetReader) leaveOut(kind string) {
	if !slices.Contains(r.sheet.Unread, kind) {
		r.sheet.Unread = append(r.sheet.Unread, kind)
	}
}
