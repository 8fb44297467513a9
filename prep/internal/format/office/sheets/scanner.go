package sheets

import (
	"bytes"
	"context"
	"html"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"

	"viewimage/env/fault"
)

// scanner walks through a part that may be too large for a tree. Names come without their prefixes. After an error
// it finds nothing more.
type scanner struct {
	ctx    context.Context
	lexer  *xml.Lexer
	err    error
	tokens int

	depth      int // how many elements are open
	name       []byte
	attributes []attribute
	isEmpty    bool // the element that was just opened has no end tag
}

type attribute struct {
	name, value []byte
}

// scan opens a part's outermost element. It may change the source.
func scan(ctx context.Context, source []byte) *scanner {
	s := &scanner{ctx: ctx, lexer: xml.NewLexer(parse.NewInputBytes(source))}
	s.child(0)
	return s
}

func (s *scanner) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// child moves to the next child of the element that is open at a depth, and reports whether there is one.
func (s *scanner) child(depth int) bool {
	for s.err == nil && s.depth >= depth {
		if s.next() == xml.StartTagToken && s.depth == depth+1 {
			return true
		}
	}
	return false
}

// children yields the name of each child of the element that was just opened.
func (s *scanner) children(yield func([]byte) bool) {
	for depth := s.depth; s.child(depth); {
		if !yield(s.name) {
			return
		}
	}
}

func (s *scanner) token() xml.TokenType {
	if s.tokens++; s.tokens%(1<<14) == 0 {
		s.fail(s.ctx.Err())
	}
	token, _ := s.lexer.Next()
	if token == xml.ErrorToken {
		s.fail(fault.Damaged.Errorf("its XML ends early"))
	}
	return token
}

func (s *scanner) next() xml.TokenType {
	token := xml.EndTagToken
	if !s.isEmpty {
		token = s.token()
	}
	switch token {
	case xml.EndTagToken:
		if s.depth, s.isEmpty = s.depth-1, false; s.depth < 0 {
			s.fail(fault.Damaged.Errorf("its XML starts with an end tag"))
		}
	case xml.StartTagToken:
		s.open()
	}
	return token
}

func (s *scanner) open() {
	s.name, s.attributes = localName(s.lexer.Text()), s.attributes[:0]
	token := s.token()
	for ; token == xml.AttributeToken && len(s.attributes) < maxAttributes; token = s.token() {
		value := s.lexer.AttrVal()
		if len(value) >= 2 {
			value = value[1 : len(value)-1]
		}
		s.attributes = append(s.attributes, attribute{localName(s.lexer.Text()), value})
	}
	s.isEmpty = token == xml.StartTagCloseVoidToken
	if s.depth++; s.depth > maxDepth || token == xml.AttributeToken {
		s.fail(errTangled)
	}
}

func localName(name []byte) []byte {
	for i, letter := range name {
		if letter == ':' {
			return name[i+1:]
		}
	}
	return name
}

// raw is an attribute as it is written, or nil.
func (s *scanner) raw(name string) []byte {
	for _, a := range s.attributes {
		if string(a.name) == name {
			return a.value
		}
	}
	return nil
}

func (s *scanner) attr(name string) string { return unescape(html.UnescapeString(string(s.raw(name)))) }

func (s *scanner) isSet(name string) bool {
	value := s.raw(name)
	return string(value) == "1" || string(value) == "true"
}

func (s *scanner) isAtMost(name string, most float64) bool {
	if len(s.raw(name)) == 0 {
		return false
	}
	number, err := strconv.ParseFloat(string(s.raw(name)), 64)
	return err == nil && number <= most
}

func (s *scanner) integer(name string, otherwise int) int {
	if written := s.raw(name); written != nil {
		if value, err := strconv.ParseInt(string(written), 10, 32); err == nil {
			return int(value)
		}
	}
	return otherwise
}

// text reads the element that was just opened to its end.
func (s *scanner) text() string {
	var text string
	var more []byte
	for depth := s.depth; s.err == nil && s.depth >= depth; {
		token := s.next()
		if token != xml.TextToken && token != xml.CDATAToken {
			continue
		}
		piece := string(s.lexer.Text())
		if len(text)+len(more)+len(piece) > maxCellBytes {
			s.fail(errLongCell)
		} else if token == xml.TextToken {
			piece = html.UnescapeString(piece)
		}
		if text == "" {
			text = piece
		} else {
			more = append(more, piece...)
		}
	}
	return text + string(more)
}

// unescape reads Excel's way to write any letter, such as _x000D_, and makes all line ends alike.
func unescape(text string) string {
	if strings.Contains(text, "_x") {
		var out bytes.Buffer
		var units []uint16
		for text != "" {
			if len(text) >= 7 && text[:2] == "_x" && text[6] == '_' {
				if unit, err := strconv.ParseUint(text[2:6], 16, 16); err == nil {
					units, text = append(units, uint16(unit)), text[7:]
					continue
				}
			}
			out.WriteString(string(utf16.Decode(units)))
			out.WriteByte(text[0])
			units, text = units[:0], text[1:]
		}
		text = out.String() + string(utf16.Decode(units))
	}
	if strings.Contains(text, "\r") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}
