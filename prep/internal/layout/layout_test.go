package layout

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/text"
)

const letterWidth, lineHeight = 3.5, 12

func wordAt(letters string, x, baseline, size float32) Word {
	width := letterWidth * float32(utf8.RuneCountInString(letters))
	return Word{
		Word: block.Word{Text: letters}, Origin: Point{x, baseline}, Size: size,
		Bounds: Rect{x, baseline - size, x + width, baseline},
	}
}

// drawn reads a page from a sketch, in which | and _ are rules, and * starts a bold word. The words are shuffled.
func drawn(sketch string) (words []Word, rules []Rule) {
	for i, line := range strings.Split(sketch, "\n") {
		y := float32(200 + i*lineHeight)
		for _, at := range regexp.MustCompile(`\||_+|[^ |_]+`).FindAllStringIndex(line, -1) {
			x, letters := letterWidth*float32(utf8.RuneCountInString(line[:at[0]])), line[at[0]:at[1]]
			w := wordAt(letters, x, y, 10)
			switch letters[0] {
			case '|':
				rules = append(rules, Rule{x, y - 1.5*lineHeight, x, y + lineHeight/2})
			case '_':
				rules = append(rules, Rule{x, y - 6, w.Bounds.Right, y - 6})
			default:
				w.Text, w.Bold = strings.CutPrefix(letters, "*")
				words = append(words, w)
			}
		}
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	return words, rules
}

func markdown(words []Word, rules []Rule) string {
	printed := text.Markdown(block.Page{Blocks: Blocks(words, rules, Point{800, 800})}, true)
	return regexp.MustCompile(`(?m)^(\| --- )+\|\n`).ReplaceAllString(printed, "")
}

var sketches = map[string]struct{ sketch, want string }{
	"a list to the left of a table": {`
                              Item      2023     2024
                              Sales     1200      300
                              Cost        50       45

1    Check the figures
2    Send the report`, `
| Item | 2023 | 2024 |
| Sales | 1200 | 300 |
| Cost | 50 | 45 |

1 Check the figures
2 Send the report`},
	"a paragraph between a table and a list": {`
      Date      Item                  Debit     Balance
      3 Jan     Card                  45.10      954.90
      9 Jan     Rent                 900.00       54.90


Pay the rest by the tenth
1     now
2     later`, `
| Date | Item | Debit | Balance |
| 3 Jan | Card | 45.10 | 954.90 |
| 9 Jan | Rent | 900.00 | 54.90 |

Pay the rest by the tenth
1	now
2	later`},
	"columns": {`
A title that runs across both of the columns of this page

The first column has lines of      The second column is read
prose that run on from one to      only when the first has come
the next, as the lines of any      to its end, though its lines
paragraph do.                      stand level.`, `
A title that runs across both of the columns of this page

The first column has lines of
prose that run on from one to
the next, as the lines of any
paragraph do.

The second column is read
only when the first has come
to its end, though its lines
stand level.`},
	"heading and lists": {`
*Things *to *do

1.    Wash the car, and then
      dry it
      •    Roof
      •    Doors
2.    Rest`, `
### Things to do

1. Wash the car, and then dry it
  - Roof
  - Doors
2. Rest`},
	"empty and wrapped cells": {`
Date       Item              Debit     Credit
03 Jan     Coffee and         4.50
           a bun
05 Jan     Interest                     12.00
08 Jan     Train             61.30`, `
| Date | Item | Debit | Credit |
| 03 Jan | Coffee and a bun | 4.50 |  |
| 05 Jan | Interest |  | 12.00 |
| 08 Jan | Train | 61.30 |  |`},
	"debits and credits with no heading": {`
03 Jan     Coffee        4.50
05 Jan     Interest                12.00
08 Jan     Train        61.30`, `
| 03 Jan | Coffee | 4.50 |  |
| 05 Jan | Interest |  | 12.00 |
| 08 Jan | Train | 61.30 |  |`},
	"a date that is not repeated": {`
Date       Item          Debit     Credit
03 Jan     Coffee         4.50
           Interest                 12.00
08 Jan     Train         61.30`, `
| Date | Item | Debit | Credit |
| 03 Jan | Coffee | 4.50 |  |
|  | Interest |  | 12.00 |
| 08 Jan | Train | 61.30 |  |`},
	"grid with a merged cell": {`
_________________________
| Name  | Both of them  |
_________________________
| Ann   | Red   | Green |
| Lee   |       |       |
_________________________
| Bob   |       | Blue  |
_________________________`, `
| Name | Both of them |  |
| Ann Lee | Red | Green |
| Bob |  | Blue |`},
	"contents": {`
Preface          3
Methods          9
Results         21`, "\nPreface\t3\nMethods\t9\nResults\t21"},
	"index": {`
Ants ........   9      Moths .......   4
Bees ........   2      Newts .......  17
Cats ........  11      Owls ........   1`, `
Ants ........ 9
Bees ........ 2
Cats ........ 11

Moths ....... 4
Newts ....... 17
Owls ........ 1`},
	"wrapped terms with no rules": {`
Room and        What it costs to sleep
board           and to eat

Fees            Whatever else the school
                may ask for

Books           Paper`, `
| Room and board | What it costs to sleep and to eat |
| Fees | Whatever else the school may ask for |
| Books | Paper |`},
	"chart": {`
30       North        28
20       South        17
10       East          9`, "\n30\tNorth\t28\n20\tSouth\t17\n10\tEast\t9"},
	"names in two columns": {`
Apples       Pears
Plums        Figs
Limes        Dates`, `
| Apples | Pears |
| Plums | Figs |
| Limes | Dates |`},
	"two rows of words": {`
Name       Approved by     Rejected by
Budget                     Smith`, `
| Name | Approved by | Rejected by |
| Budget |  | Smith |`},
	"one figure under the second heading": {`
Debit      Credit

              500`, `
| Debit | Credit |
|  | 500 |`},
	"two columns of words with an empty cell": {`
Approved     Rejected

Jones        Lee

             Smith`, `
| Approved | Rejected |
| Jones | Lee |
|  | Smith |`},
	"a table above what looks like a chart's scale": {`
Item       Debit     Credit
Widget     12.00
Refund                 3.00
           12.00       3.00
3
2
1
Yes        No`, `
| Item | Debit | Credit |
| Widget | 12.00 |  |
| Refund |  | 3.00 |
|  | 12.00 | 3.00 |

3
2
1
Yes` + "\tNo"},
	"right to left": {"\nשלוש New York שתיים אחת", "\nאחת שתיים New York שלוש"},
}

func TestSketchesInEveryDirection(t *testing.T) {
	for name, c := range sketches {
		words, rules := drawn(c.sketch)
		turn := func(r Rect) Rect { return Rect{800 - r.Bottom, r.Left, 800 - r.Top, r.Right} }
		for turns := range 4 {
			if got := markdown(words, rules); got != c.want[1:] {
				t.Errorf("%s, turned %d times: got\n%s\nwant%s", name, turns, got, c.want)
				break
			}
			for i := range words {
				w := &words[i]
				w.Bounds, w.Origin, w.Turns = turn(w.Bounds), Point{800 - w.Origin.Y, w.Origin.X}, w.Turns+1
			}
			for i, r := range rules {
				rules[i] = Rule(turn(Rect(r)))
			}
		}
	}
}

func TestAsidesStandInPlaceAndShapeNothing(t *testing.T) {
	words, rules := drawn(sketches["empty and wrapped cells"].sketch)
	aside := func(role block.Role, letters string, at Rect) {
		words = append(words, Word{Word: block.Word{Text: letters, Mark: &block.Mark{Role: role}}, Bounds: at})
	}
	aside(block.Comment, "Why?", Rect{100, 240, 110, 250})
	aside(block.Picture, "", Rect{0, 300, 200, 400})
	aside(block.Hidden, "Above", Rect{0, -50, 50, -40})
	want := `[hidden: Above]

| Date | Item | Debit | Credit |
| 03 Jan | Coffee and a bun | 4.50 |  |
| 05 Jan | Interest | [comment: Why?] | 12.00 |
| 08 Jan | Train | 61.30 |  |

[picture]`
	if got := markdown(words, rules); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestHeaderAndPageNumberAreNotes(t *testing.T) {
	words, _ := drawn("The text of the page\nruns on")
	blocks := Blocks(append(words, wordAt("Report", 0, 40, 10), wordAt("7", 300, 770, 10)), nil, Point{600, 800})
	if len(blocks) != 3 || blocks[0].Kind != block.Note || blocks[1].Kind != block.Paragraph ||
		blocks[2].Kind != block.Note {
		t.Errorf("got %+v, want a paragraph between two notes", blocks)
	}
}

func TestTwoAddressesAreReadInTurn(t *testing.T) {
	var words []Word
	for i, line := range []string{"Ann Lee", "Mill Lane", "Leeds", "Acme Ltd", "High Street", "York"} {
		words = append(words, wordAt(line, float32(i/3*200), float32(200+i%3*lineHeight), 10))
	}
	if got, want := markdown(words, nil), "Ann Lee\nMill Lane\nLeeds\n\nAcme Ltd\nHigh Street\nYork"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHiddenWordsLeaveNoGapBetweenCells(t *testing.T) {
	words := []Word{wordAt("Pay", 0, 188, 10), wordAt("nine hundred", 14, 188, 10), wordAt("ten", 59.5, 188, 10)}
	words[1].Mark = &block.Mark{Role: block.Hidden}
	table, _ := drawn(sketches["empty and wrapped cells"].sketch)
	got := markdown(append(words, table...), nil)
	if !strings.HasPrefix(got, "Pay [hidden: nine hundred] ten\n\n| Date |") {
		t.Errorf("got\n%s", got)
	}
}
