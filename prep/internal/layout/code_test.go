package layout

import (
	"strings"
	"testing"
)

func typed(code string) (words []Word) {
	for i, line := range strings.Split(code, "\n") {
		column := 0
		for text := range strings.SplitSeq(line, " ") {
			if text != "" {
				words = append(words, wordAt(text, letterWidth*float32(column), float32(200+7*i), 6))
			}
			column += len(text) + 1
		}
	}
	return words
}

func TestCodeKeepsItsIndents(t *testing.T) {
	const code = "steps:\n  - name: build\n    run: make\n\n  - name: test\nif x:\n    Stop()"
	if got := markdown(typed(code), nil); got != code {
		t.Errorf("got\n%s\nwant\n%s", got, code)
	}
}

func TestColouredCodeIsNoTable(t *testing.T) {
	const code = "inc('1.2.3', 'next', 'beta', 1)\ninc('1.2.4', 'next', 'beta', 2)\ninc('1.2.5', 'next', 'beta', 3)"
	words := typed(code)
	for i := range words {
		words[i].Detached = true
	}
	if got := markdown(words, nil); got != code {
		t.Errorf("got\n%s", got)
	}
}
