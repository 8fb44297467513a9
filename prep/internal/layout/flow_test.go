package layout

import (
	"strings"
	"testing"
)

// storedByColumns gives the words of each column in turn. The gutters are hardly wider than a space.
func storedByColumns(top float32, columns ...string) (words []Word) {
	for i, column := range columns {
		for j, line := range strings.Split(column, "\n") {
			x := float32(i) * 37 * letterWidth
			for _, text := range strings.Fields(line) {
				words = append(words, wordAt(text, x, top+float32(j*lineHeight), 10))
				x = words[len(words)-1].Bounds.Right + letterWidth
			}
		}
	}
	return words
}

const (
	firstColumn  = "The supplier shall deliver the goods\nwithin thirty days of the order."
	secondColumn = "Payment falls due on the first day\nof the month that follows delivery,"
)

func TestShortColumnsAreReadInTurn(t *testing.T) {
	for _, columns := range [][]string{{firstColumn, secondColumn}, {firstColumn, secondColumn, "or later."}} {
		if got, want := markdown(storedByColumns(200, columns...), nil), strings.Join(columns, "\n\n"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWrappedCellsUnderHeadingsStayARow(t *testing.T) {
	words := storedByColumns(200, "Delivery", "", "Payment")
	words = append(words, storedByColumns(216, firstColumn, "", secondColumn)...)
	for top := float32(244); top < 290; top += 16 {
		words = append(words, storedByColumns(top, "None", "", "12.50")...)
	}
	if got := markdown(words, nil); !strings.Contains(got, "of the order. | Payment falls due") {
		t.Errorf("got %q, want a table", got)
	}
}
