package css

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	grammar "github.com/tdewolff/parse/v2/css"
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
	r := sheetReader{parser: grammar.NewParser(parse.NewInputString(text), true)}
	return r.block(false)
}

// ParseSheet reads a style sheet. Like a browser, it passes over what is malformed.
func ParseSheet(text string) Sheet {
	r := sheetReader{parser: grammar.NewParser(parse.NewInputString(text), false)}
	r.block(true)
	return r.sheet
}

type sheetReader struct {
	parser *grammar.Parser
	sheet  Sheet
	depth  int
}

// maxNesting is far more blocks than any sheet puts inside each other.
const maxNesting = 16

// block reads to the end of the open block. The rules in it count only if it applies.
func (r *sheetReader) block(applies bool) (declarations []Declaration) {
	r.depth++
	defer func() { r.depth-- }()
	for r.depth <= maxNesting {
		switch kind, _, name := r.parser.Next(); kind {
		case grammar.DeclarationGrammar, grammar.CustomPropertyGrammar:
			declarations = append(declarations, declaration(string(name), r.values()))
		case grammar.BeginRulesetGrammar:
			r.ruleset(applies)
		case grammar.BeginAtRuleGrammar:
			r.atRule(string(name), applies)
		case grammar.AtRuleGrammar:
			r.sheet.Links = r.sheet.Links || string(name) == "@import"
		case grammar.EndRulesetGrammar, grammar.EndAtRuleGrammar:
			if r.depth > 1 {
				return declarations
			}
		case grammar.ErrorGrammar:
			if !r.parser.HasParseError() {
				return declarations
			}
		default:
		}
	}
	r.leaveOut("style")
	return nil
}

func (r *sheetReader) values() string {
	var text strings.Builder
	for _, token := range r.parser.Values() {
		text.Write(token.Data)
	}
	return strings.TrimSpace(text.String())
}

func declaration(name, value string) Declaration {
	if mark := strings.LastIndexByte(value, '!'); mark >= 0 && strings.EqualFold(skipSpace(value[mark+1:]), "important") {
		return Declaration{name, strings.TrimSpace(value[:mark]), true}
	}
	return Declaration{name, value, false}
}

func (r *sheetReader) ruleset(applies bool) {
	selectors, before := Commas(r.values()), len(r.sheet.Rules)
	declarations := r.block(applies)
	if len(r.sheet.Rules) > before { // nested rules
		r.sheet.Rules = r.sheet.Rules[:before]
		r.leaveOut("style")
	}
	if applies {
		r.sheet.Rules = append(r.sheet.Rules, Rule{selectors, declarations})
	}
}

func (r *sheetReader) atRule(name string, applies bool) {
	condition := strings.ToLower(r.values())
	switch {
	case !applies, strings.HasSuffix(name, "keyframes"), name == "@page":
		r.block(false)
	case name == "@media":
		matches, known := MediaMatches(condition)
		if !known {
			r.leaveOut(name)
		}
		r.block(matches)
	case name == "@supports": // a browser of today knows what a file asks about
		r.block(!strings.HasPrefix(condition, "not"))
	case name == "@font-face":
		r.fontFace(r.block(false))
	default:
		r.leaveOut("style")
		r.block(false)
	}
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

// MediaMatches answers a list of media queries for a screen in light mode. It cannot answer those about sizes.
func MediaMatches(queries string) (matches, known bool) {
	known = true
	for _, query := range Commas(strings.ToLower(queries)) {
		holds, understood := true, true
		for _, term := range Fields(query) {
			switch strings.ReplaceAll(term, " ", "") {
			case "only", "and", "all", "screen", "(prefers-color-scheme:light)", "(prefers-reduced-motion:no-preference)":
			case "print", "(prefers-color-scheme:dark)", "(prefers-reduced-motion)", "(prefers-reduced-motion:reduce)",
				"(forced-colors:active)":
				holds = false
			default:
				understood = false
			}
		}
		if holds && understood {
			return true, true
		}
		known = known && understood
	}
	return queries == "", known
}
