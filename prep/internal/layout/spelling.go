package layout

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func startsWithLetter(text string) bool { return unicode.IsLetter(firstRune(text)) }
func startsSmall(text string) bool      { return unicode.IsLower(firstRune(text)) }
func hasLetter(text string) bool        { return strings.ContainsFunc(text, unicode.IsLetter) }
func isDigits(text string) bool         { return text != "" && strings.Trim(text, "0123456789") == "" }

func startsWithNoteMark(text string) bool {
	r := firstRune(text)
	return unicode.IsNumber(r) || strings.ContainsRune("*∗⋆†‡§¶‖^([", r)
}

func endsWithAny(text, signs string) bool {
	r, _ := utf8.DecodeLastRuneInString(text)
	return strings.ContainsRune(signs, r)
}

// isFigure reports whether tokens are a number, a date or the like: they have more digits than letters.
func isFigure(tokens ...*token) bool {
	balance := 0
	for _, t := range tokens {
		for _, r := range t.word.Text {
			if unicode.IsDigit(r) {
				balance++
			} else if unicode.IsLetter(r) {
				balance--
			}
		}
	}
	return balance > 0
}

// isBullet counts the private use area, where symbol fonts have their bullets.
func isBullet(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return size == len(text) && size > 1 && (strings.ContainsRune("•◦▪▫■●○‣⁃·∙◆♦►▶➢➤", r) || unicode.Is(unicode.Co, r))
}

func isDash(text string) bool { return text == "-" || text == "–" }

var itemNumber = regexp.MustCompile(`^(\(?(\d{1,3}|[a-zA-Z]|[ivx]{2,4})\)|(\d{1,3}|[a-z]|[ivx]{2,4})\.|\[\d{1,3}\])$`)

func isMarker(text string) bool {
	return isBullet(text) || isDash(text) || isTick(text) ||
		len(text) <= 6 && endsWithAny(text, ".)]") && itemNumber.MatchString(text)
}

// isTick holds for a marker that says something of its item, or may do so.
func isTick(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return size == len(text) && size > 1 && strings.ContainsRune("✓✗☐☑☒◉★⇨\ufffd", r)
}

func isCurrency(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return size == len(text) && unicode.Is(unicode.Sc, r)
}

// isLeader reports whether a word is dots that lead the eye to the next column.
func isLeader(text string) bool {
	return text == "." || strings.HasSuffix(text, "....") || strings.HasSuffix(text, "……")
}

var captionWords = regexp.MustCompile(`^(?i:table|tableau|tabelle|tabla|figure|fig\.|exhibit|chart|sources?:|notes?:)$`)

// direction is 1 for a word that is read from left to right, -1 for the reverse, and 0 if it has no letters.
func direction(text string) int {
	for _, r := range text {
		switch {
		case !unicode.IsLetter(r):
		case r >= firstCaseless && unicode.In(r, unicode.Hebrew, unicode.Arabic, unicode.Syriac, unicode.Thaana):
			return -1
		default:
			return 1
		}
	}
	return 0
}

func isRightToLeft(tokens []*token) bool {
	sum := 0
	for _, t := range tokens {
		sum += direction(t.word.Text)
	}
	return sum < 0
}

var signsOnTheLeft = regexp.MustCompile(`^([.,:;!?،؛؟]?)([()]?)([%٪]?)([\pL\p{Nd}].*)$`)

// signsAsTyped takes a number or some left-to-right words in a right-to-left line, and puts after them the signs that
// the line shows on their left. Files name a mirrored bracket by its look or its meaning, so it goes by its side.
func signsAsTyped(run []*token) {
	first, last, brackets := run[0].word, run[len(run)-1].word, 0
	parts := signsOnTheLeft.FindStringSubmatch(first.Text)
	if parts == nil {
		return
	}
	for _, t := range run {
		brackets += strings.Count(t.word.Text, "(") + strings.Count(t.word.Text, ")")
	}
	stop, percent, opening, closing := parts[1], parts[3], len(parts[2]), 0
	if first.Text = parts[4]; endsWithAny(last.Text, "()") {
		last.Text, closing = last.Text[:len(last.Text)-1], 1
	}
	if brackets == 1 { // it pairs with one among the right-to-left words
		opening, closing = closing, opening
	}
	first.Text = strings.Repeat("(", opening) + first.Text + percent
	last.Text += strings.Repeat(")", closing) + stop
}
