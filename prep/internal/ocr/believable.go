package ocr

import (
	"image"
	"unicode"
)

// believable leaves out what Tesseract makes of icons and of the texture of photos. A doubtful word stays if it
// stands beside a sure one, since a phrase would not be found without it.
func (s shot) believable(words []word) (kept []word) {
	isSure := make([]bool, len(words))
	isMostlyPhoto := s.isPhoto(image.Rect(0, 0, s.width, s.height))
	for i, w := range words {
		letters := letterCount(w.text)
		if s.isPhoto(w.box.Inset(-24)) || isMostlyPhoto && letters < 3 {
			isSure[i] = letters >= 3 && w.confidence >= 90 || letters >= 5 && w.confidence >= 75
		} else {
			isSure[i] = letters >= 1 && w.confidence >= 60 || letters >= 4
		}
	}
	spread := func(from, to int) {
		a, b := words[from].box, words[to].box
		reach := image.Pt(2*a.Dy(), 0)
		isSure[to] = isSure[to] || isSure[from] && b.Overlaps(image.Rectangle{a.Min.Sub(reach), a.Max.Add(reach)})
	}
	for i := 1; i < len(words); i++ {
		spread(i-1, i)
	}
	for i := len(words) - 1; i > 0; i-- {
		spread(i, i-1)
	}
	for i, w := range words {
		if isSure[i] {
			kept = append(kept, w)
		}
	}
	return kept
}

func letterCount(text string) (count int) {
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			count++
		}
	}
	return count
}

// isPhoto reports whether few pixels of an area are the same as those near them, as most are on a screen.
func (s shot) isPhoto(area image.Rectangle) bool {
	const step = 2
	area = area.Intersect(image.Rect(0, 0, s.width-step, s.height-step))
	same, all := 0, 0
	for y := area.Min.Y; y < area.Max.Y; y += step {
		for x := area.Min.X; x < area.Max.X; x += step {
			i := y*s.width + x
			if right, below := s.pixels[i+step], s.pixels[i+step*s.width]; s.pixels[i] == right && right == below {
				same++
			}
			all++
		}
	}
	return 4*same < all
}
