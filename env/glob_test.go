package env

import (
	"strings"
	"testing"
	"time"

	"github.com/bmatcuk/doublestar/v4"
)

// sequences returns each list of up to this many words.
func sequences(longest int, words ...string) (all [][]string) {
	for _, word := range words {
		all = append(all, []string{word})
		if longest > 1 {
			for _, rest := range sequences(longest-1, words...) {
				all = append(all, append([]string{word}, rest...))
			}
		}
	}
	return all
}

func TestWalkingMatchesAsAWholePathDoes(t *testing.T) {
	for _, folders := range sequences(3, "a", "*", "**", "{a,b}") {
		g := append(glob(folders), "a*")
		for _, names := range sequences(4, "a", "b", "c") {
			positions, last := g.from(0), len(names)-1
			for _, folder := range names[:last] {
				positions = g.enter(positions, folder)
			}
			want := doublestar.MatchUnvalidated(strings.Join(g, "/"), strings.Join(names, "/"))
			if g.matchesFile(positions, names[last]) != want {
				t.Errorf("%q on %q: want %v", g, names, want)
			}
		}
	}
}

func TestTimesOfEachStatProgram(t *testing.T) {
	for line, fraction := range map[string]time.Duration{
		"7 1970-01-01 00:00:07.250000000 +0000 ./a 1.png/\n": time.Second / 4,
		"7 1970-01-01 00:00:07 ./a 1.png/\n":                 0,
		"7 7.500000000 ./a 1.png/\n":                         time.Second / 2,
	} {
		if got := parseTimes(line)["a 1.png"]; !got.Equal(time.Unix(7, 0).Add(fraction)) {
			t.Errorf("%q gives %v", line, got)
		}
	}
}

func FuzzScanAnswer(f *testing.F) {
	f.Add("fa.png\x00dsub\x00=7 7.5 ./a.png/\n\x00!closed\x00=\x00")
	f.Fuzz(func(t *testing.T, answer string) {
		if all, _ := parseScan(answer); len(all) > strings.Count(answer, "=") {
			t.Errorf("%d folders", len(all))
		}
	})
}
