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

func TestAWrappedCellStaysInItsRowHoweverItIsAligned(t *testing.T) {
	for name, drop := range map[string]float32{"top": 0, "middle": 6, "foot": 12} {
		var words []Word
		top := float32(200)
		for _, row := range []string{
			"Item/Qty/Price", "Keyboard/1/40.00", "Cable/5/25.00", "Monitor\nBlack/2/600.00", "Mouse/3/45.00",
		} {
			wraps := float32(strings.Count(row, "\n"))
			for column, cell := range strings.Split(row, "/") {
				for i, text := range strings.Split(cell, "\n") {
					y := top + float32(i*lineHeight) + drop*wraps*float32(min(column, 1))
					words = append(words, wordAt(text, float32(100*column), y, 10))
				}
			}
			top += 16 + wraps*lineHeight
		}
		const want = "| Cable | 5 | 25.00 |\n| Monitor Black | 2 | 600.00 |\n| Mouse | 3 | 45.00 |"
		if got := markdown(words, nil); !strings.HasSuffix(got, want) {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func TestACentredRowGoesByTheOrderOfTheFile(t *testing.T) {
	var words []Word
	for _, w := range []struct {
		text string
		x, y float32
	}{
		{"Date", 0, 200}, {"Item", 50, 200}, {"Sum", 150, 200},
		{"01/02", 0, 214}, {"Salary", 50, 214}, {"900", 150, 214},
		{"01/03", 0, 234}, {"Transfer", 50, 228}, {"Ref", 50, 240}, {"400", 150, 234},
		{"01/04", 0, 254}, {"Rent", 50, 254}, {"100", 150, 254},
	} {
		words = append(words, wordAt(w.text, w.x, w.y, 10))
	}
	if got := markdown(words, nil); !strings.Contains(got, "| Salary | 900 |\n| 01/03 | Transfer Ref | 400 |") {
		t.Errorf("got\n%s", got)
	}
}
