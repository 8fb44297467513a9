package diff

import (
	"fmt"
	"image"
	"os"
	"strconv"
)

func envf(n string, d float32) float32 {
	if v, err := strconv.ParseFloat(os.Getenv(n), 32); err == nil {
		return float32(v)
	}
	return d
}

var tuneK, tuneF = envf("K", 3), envf("F", 1.5)
var dbg = os.Getenv("DBG") != ""
var hx, hy [13]int
var shown int

func debugNoise(n *noise, k int) {
	if dbg {
		fmt.Printf("noise n=%d floor %.1f reach %d %.3f x%v y%v\n", k, n.floor, n.reach, n.rates[:3], n.low, n.high)
		hx, hy, shown = [13]int{}, [13]int{}, 0
	}
}
func debugCell(n *noise, p *patches, w int, at image.Point) {
	if !dbg || shown > 2 {
		return
	}
	shown++
	cs := p.contrasts(w)
	best := float32(1e9)
	t := ""
	for _, by := range n.shifts {
		var m float32
		u := ""
		for ch := range 3 {
			l, r := p.residue(ch, w, by), n.rates[ch]
			if v := l.shape / (tuneF*n.floor + r.shape*cs[ch]); v > m {
				m = v
				u = fmt.Sprintf("ch%d shape %.1f of %.0f", ch, l.shape, cs[ch])
			}
			if v := l.shade / (n.floor + r.shade*cs[ch]); v > m {
				m = v
				u = fmt.Sprintf("ch%d shade %.1f of %.0f", ch, l.shade, cs[ch])
			}
		}
		if m < best {
			best = m
			t = u
		}
	}
	fmt.Printf("  %v x%.2f %s lum %.0f\n", at, best, t, cs[0])
}
func debugLayout(c *comparison){ if dbg {fmt.Println("layout",c.layout)} }
