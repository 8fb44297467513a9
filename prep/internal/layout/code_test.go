package layout

import (
	"strings"
	"testing"
)

func TestCodeKeepsItsIndents(t *testing.T) {
	const code = "steps:\n  - name: build\n    run: make\n\n  - name: test\nif x:\n    Stop()"
	var words []Word
	for i, line := range strings.Split(code, "\n") {
		column := 0
		for text := range strings.SplitSeq(line, " ") {
			if text != "" {
				words = append(words, wordAt(text, letterWidth*float32(column), float32(200+7*i), 6))
			}
			column += len(text) + 1
		}
	}
	if got := markdown(words, nil); got != code {
		t.Errorf("got\n%s\nwant\n%s", got, code)
	}
}
