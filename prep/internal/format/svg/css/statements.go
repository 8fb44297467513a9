package css

import (
	"bytes"

	"github.com/tdewolff/parse/v2"
	token "github.com/tdewolff/parse/v2/css"
)

// scanner cuts CSS into statements. The library's parser loses its place after a mistake, so only its lexer is used.
type scanner struct {
	lexer *token.Lexer
	text  []byte // scratch
}

func newScanner(text string) scanner {
	return scanner{lexer: token.NewLexer(parse.NewInputString(text))}
}

// statement reads up to a "{", ";" or "}" that is in no brackets, and returns that too, or 0 at the end of the text.
// It drops comments, and the white space that means nothing. A variable's value may hold braces.
func (s *scanner) statement() (text string, end byte) {
	s.text = s.text[:0]
	depth, spaced, commented := 0, false, false
	for {
		kind, data := s.lexer.Next()
		switch kind {
		case token.ErrorToken:
			return string(s.text), 0
		case token.WhitespaceToken, token.CDOToken, token.CDCToken:
			spaced = true
			continue
		case token.CommentToken:
			commented = true
			continue
		case token.LeftParenthesisToken, token.LeftBracketToken, token.FunctionToken:
			depth++
		case token.RightParenthesisToken, token.RightBracketToken:
			depth = max(depth-1, 0)
		case token.LeftBraceToken:
			if depth == 0 && !bytes.HasPrefix(s.text, []byte("--")) {
				return string(s.text), '{'
			}
			depth++
		case token.RightBraceToken:
			if depth == 0 {
				return string(s.text), '}'
			}
			depth--
		case token.SemicolonToken:
			if depth == 0 {
				return string(s.text), ';'
			}
		default:
		}
		s.write(data, spaced, commented)
		spaced, commented = false, false
	}
}

func (s *scanner) write(data []byte, spaced, commented bool) {
	if len(s.text) > 0 && len(data) > 0 {
		last, next := s.text[len(s.text)-1], data[0]
		separated := last == ',' || last == '/' && next != '*' || next == ',' || next == '/'
		if spaced && !separated || commented && isAlphanumeric(last) && isAlphanumeric(next) {
			s.text = append(s.text, ' ')
		}
	}
	s.text = append(s.text, data...)
}

func isAlphanumeric(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }

// skipBlock passes the rest of the open block.
func (s *scanner) skipBlock() {
	for depth := 1; depth > 0; {
		switch _, end := s.statement(); end {
		case 0:
			return
		case '{':
			depth++
		case '}':
			depth--
		}
	}
}
