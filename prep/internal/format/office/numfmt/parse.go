package numfmt

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/xuri/nfp"
)

// maxCode is Excel's limit on the letters of a format.
const maxCode = 255

type kind uint8

const (
	literal  kind = iota
	digit         // 0, # or ?
	point         // the decimal one
	comma         // it groups digits, or divides by a thousand
	exponent      // E+
	slash         // of a fraction
	whole         // General or @
	datePart      // such as yyyy, in lower case
	elapsed       // such as [h], without the brackets
)

type item struct {
	kind kind
	text string
}

// section is the part of a format between semicolons.
type section struct {
	code    string // as it is written
	items   []item
	when    condition
	color   string
	locale  string // of its dates and separators
	isDate  bool
	grouped bool // thousands are set apart
	scale   int  // the power of ten that the value is multiplied by
}

func (s *section) index(k kind) int {
	return slices.IndexFunc(s.items, func(it item) bool { return it.kind == k })
}

func (s *section) has(k kind) bool { return s.index(k) >= 0 }

// condition is such as [>100]. With no operator it always holds.
type condition struct {
	operator string
	operand  float64
}

func (c condition) holds(value float64) bool {
	switch {
	case c.operator == "":
		return true
	case value < c.operand:
		return strings.Contains(c.operator, "<")
	case value > c.operand:
		return strings.Contains(c.operator, ">")
	}
	return strings.Contains(c.operator, "=")
}

func (c condition) isNegative() bool {
	return c.operator == "<" && c.operand <= 0 || (c.operator == "<=" || c.operator == "=") && c.operand < 0
}

// Parse reads a format. One that makes no sense shows values as if they had none.
func Parse(code string) *Format {
	f := &Format{}
	if code == "" || utf8.RuneCountInString(code) > maxCode || strings.EqualFold(code, "General") {
		return f
	}
	parser := nfp.NumberFormatParser()
	for i, parsed := range parser.Parse(escapeLiterals(code)) {
		s := newSection(parsed.Items)
		s.code = codeOfSection(code, i)
		if f.size = max(f.size, len(s.items)); i == 3 || parsed.Type == nfp.TokenSectionText {
			f.text = &s
		} else {
			f.numbers = append(f.numbers, s)
		}
	}
	usual := [][]string{nil, {""}, {">=", "<"}, {">", "<", ""}}[len(f.numbers)]
	if len(usual) == 2 && f.numbers[0].when.operator != "" {
		usual[1] = ""
	}
	for i, operator := range usual {
		if f.numbers[i].when.operator == "" {
			f.numbers[i].when.operator = operator
		}
	}
	return f
}

// Lazily parses a format when it is first used, since a workbook may have thousands.
func Lazily(code string) func() *Format {
	return sync.OnceValue(func() *Format { return Parse(code) })
}

// typed has stand-ins for signs that mean only themselves, such as the commas of 12,34,567. A bare comma sets
// thousands apart, and a bare slash is a fraction's, or whatever a country puts between day and month.
var (
	typed       = map[rune]rune{',': '\ue000', '/': '\ue001'}
	asTheyStood = strings.NewReplacer("\ue000", ",", "\ue001", "/")
)

// bareComma stands in for those, since nfp drops some, such as the third of 0.0,,,"B".
const bareComma = "\ue002"

// escapeLiterals puts a backslash before each letter that stands for itself, the one way of writing them that nfp
// always reads right: it takes the 0 of "10 kg" for a digit's place.
func escapeLiterals(code string) string {
	var out strings.Builder
	var quoted, bracketed, taken bool
	for _, letter := range code {
		switch {
		case taken:
			taken = false
		case bracketed && letter == ' ' && strings.HasSuffix(strings.ToLower(out.String()), "[color"):
			continue
		case bracketed:
			bracketed = letter != ']'
		case letter == '"':
			quoted = !quoted
			continue
		case !quoted && letter == '-' && endsInExponent(out.String()): // nfp knows only E+
			letter = '+'
		case !quoted && letter == ',':
			out.WriteString(`\` + bareComma)
			continue
		case quoted, letter > unicode.MaxASCII, strings.ContainsRune(" $-():'", letter):
			out.WriteByte('\\')
		default:
			bracketed, taken = letter == '[', strings.ContainsRune(`\_*`, letter)
		}
		if standIn := typed[letter]; standIn != 0 && strings.HasSuffix(out.String(), `\`) {
			letter = standIn
		}
		out.WriteRune(letter)
	}
	return out.String()
}

func endsInExponent(code string) bool {
	code = strings.ToUpper(code)
	return strings.HasSuffix(code, "0E") || strings.HasSuffix(code, "#E")
}

func newSection(tokens []nfp.Token) (s section) {
	for _, token := range tokens {
		s.take(token)
	}
	if s.isDate = s.has(datePart) || s.has(elapsed); s.isDate {
		s.findMinutes()
	} else {
		s.findCommasAndSlash()
	}
	for i, it := range s.items {
		if s.isDate && it.kind == literal {
			it.text = strings.ReplaceAll(it.text, "/", dateSeparator(s.locale))
		}
		s.items[i].text = asTheyStood.Replace(it.text)
	}
	return s
}

func (s *section) add(k kind, text string) { s.items = append(s.items, item{k, text}) }

func (s *section) take(token nfp.Token) {
	switch text := token.TValue; token.TType {
	case nfp.TokenTypeColor:
		s.color = strings.ToLower(text)
	case nfp.TokenTypeUnknown:
		if strings.HasPrefix(strings.ToLower(text), "color") {
			s.color = strings.ToLower(text)
		}
	case nfp.TokenTypeCondition:
		if len(token.Parts) == 2 {
			s.when.operator = token.Parts[0].Token.TValue
			s.when.operand, _ = strconv.ParseFloat(token.Parts[1].Token.TValue, 64)
		}
	case nfp.TokenTypeCurrencyLanguage:
		if sign, ok := strings.CutPrefix(strings.TrimSuffix(text, "]"), "[$"); ok {
			sign, locale, _ := strings.Cut(sign, "-")
			if s.add(literal, sign); sign == "" { // a currency's own says nothing of the digits
				s.locale = locale
			}
		}
	case nfp.TokenTypeZeroPlaceHolder, nfp.TokenTypeHashPlaceHolder, nfp.TokenTypeDigitalPlaceHolder,
		nfp.TokenTypeDecimalPoint, nfp.TokenTypeDenominator:
		for _, letter := range text {
			s.add(placeKinds[letter], string(letter))
		}
	case nfp.TokenTypePercent:
		s.scale += 2
		s.add(literal, text)
	case nfp.TokenTypeExponential:
		s.add(exponent, text)
	case nfp.TokenTypeGeneral, nfp.TokenTypeTextPlaceHolder:
		s.add(whole, "")
	case nfp.TokenTypeDateTimes:
		if s.has(digit) && !s.has(datePart) && !s.has(elapsed) { // a unit, as in 0.0 kg
			s.add(literal, text)
		} else if text != "" {
			s.add(datePart, strings.ToLower(text))
		}
	case nfp.TokenTypeElapsedDateTimes:
		s.add(elapsed, strings.ToLower(text))
	case nfp.TokenTypeLiteral, nfp.TokenTypeFraction:
		s.add(literal, strings.ReplaceAll(text, bareComma, ","))
	}
}

var placeKinds = map[rune]kind{'0': digit, '#': digit, '?': digit, '.': point}

// findCommasAndSlash tells by its neighbours what each of these means.
func (s *section) findCommasAndSlash() {
	for i := 1; i < len(s.items); i++ {
		it, before, after := &s.items[i], s.items[i-1].kind, item{}
		if i+1 < len(s.items) {
			after = s.items[i+1]
		}
		switch {
		case it.text == "," && (before == digit || before == comma):
			if *it = (item{kind: comma}); after.kind == digit {
				s.grouped = true
			} else {
				s.scale -= 3
			}
		case it.text == "/" && before == digit && (after.text == "?" || after.text == "#" || isNumeral(after.text)):
			it.kind = slash
		}
	}
}

func isNumeral(text string) bool { return len(text) == 1 && text >= "1" && text <= "9" }

// findMinutes renames to n each m that follows hours or comes before seconds.
func (s *section) findMinutes() {
	var parts []*item
	for i, it := range s.items {
		if it.kind == datePart || it.kind == elapsed {
			parts = append(parts, &s.items[i])
		}
	}
	for i, part := range parts {
		timely := i > 0 && parts[i-1].text[0] == 'h' || i+1 < len(parts) && parts[i+1].text[0] == 's'
		if (timely || part.kind == elapsed) && (part.text == "m" || part.text == "mm") {
			part.text = strings.Repeat("n", len(part.text))
		}
	}
}
