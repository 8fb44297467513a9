package web

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"viewimage/env/lazy"
)

// Mathematics between dollar signs becomes code, so that Markdown takes none of its stars and backslashes.
func mathsAsCode() []parser.Option {
	const priority = 150
	return []parser.Option{
		parser.WithInlineParsers(util.Prioritized[parser.InlineParser](inlineMaths{}, priority)),
		parser.WithBlockParsers(util.Prioritized[parser.BlockParser](displayMaths{}, priority)),
	}
}

// formula is not made of two prices or variables, whose second sign has a space before it or a word after it.
var formula = lazy.Regexp("^(\\$\\$[^$]+\\$\\$|\\$`[^\\s`][^`]*`\\$|\\$[^\\s$`](?:[^$`]*[^\\s$`])?\\$)(?:\\W|$)")

// prose lies between two signs that stand for money: it starts as no formula does, or has strong words or a link.
var prose = lazy.Regexp(`^\$+[)/,.;:*]|\*\*|\]\(\S*[./#]`)

type inlineMaths struct{}

func (inlineMaths) Trigger() []byte { return []byte("$") }

func (inlineMaths) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, _ := reader.PeekLine()
	found := formula().FindSubmatch(line)
	if found == nil || prose().Match(found[1]) {
		return nil
	}
	reader.Advance(len(found[1]))
	return ast.NewCodeSpan(text.NewSingleLineValueFromString(string(found[1]), nil))
}

// displayMaths runs from a line that opens with two signs to the next that has two, or to a blank one.
type displayMaths struct{}

var twoSigns = []byte("$$")

func (displayMaths) Trigger() []byte { return []byte("$") }

func (displayMaths) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	if !bytes.HasPrefix(bytes.TrimSpace(line), twoSigns) || bytes.Count(line, []byte("$")) != len(twoSigns) {
		return nil, parser.NoChildren
	}
	code := ast.NewCodeBlock(ast.CodeBlockKindFenced, text.Lines{})
	takeLine(code, reader)
	return code, parser.NoChildren
}

func (displayMaths) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, _ := reader.PeekLine()
	code, isCode := node.(*ast.CodeBlock)
	if !isCode || util.IsBlank(line) {
		return parser.Close
	}
	if takeLine(code, reader); bytes.Contains(line, twoSigns) {
		return parser.Close
	}
	return parser.Continue | parser.NoChildren
}

func takeLine(code *ast.CodeBlock, reader text.Reader) {
	_, segment := reader.PeekLine()
	segment.ForceNewline = true
	code.Value.AppendSegment(segment)
	reader.AdvanceToEOL()
}

func (displayMaths) Close(ast.Node, text.Reader, parser.Context) {}
func (displayMaths) CanInterruptParagraph() bool                 { return true }
func (displayMaths) CanAcceptIndentedLine() bool                 { return false }
