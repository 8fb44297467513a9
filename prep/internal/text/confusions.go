package text

// confusable maps the letters that OCR takes for each other to one of them.
var confusable = map[rune]rune{
	'0': 'o', '1': 'l', 'i': 'l', '|': 'l', '!': 'l', '5': 's', ',': '.', '—': '-', '_': '-',
}

// unconfused removes the differences that OCR often gets wrong. Without spaces, a short query would match by chance
// across words.
func unconfused(letters []letter, keepSpaces bool) []letter {
	plain := make([]letter, 0, len(letters))
	for _, l := range letters {
		if other, ok := confusable[l.code]; ok {
			l.code = other
		}
		switch {
		case l.code == ' ' && !keepSpaces:
		case l.code == 'm':
			plain = append(plain, letter{code: 'r', Range: l.Range}, letter{code: 'n', Range: l.Range})
		default:
			plain = append(plain, l)
		}
	}
	return plain
}

// forgiving is the query for text that was recognised.
func (q Query) forgiving() Query {
	const leastWithoutSpaces = 6
	keepSpaces := len(q.letters) < leastWithoutSpaces
	loosen := func(letters []letter) []letter { return unconfused(letters, keepSpaces) }
	return Query{letters: loosen(q.letters), loosen: loosen}
}
