package style

import (
	"slices"
	"strings"

	"viewimage/prep/internal/format/svg/css"
)

func fontSizeNames() []string {
	return []string{"xx-small", "x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"}
}

// fontSize computes a value of font-size. parent holds the units of the parent.
func fontSize(value string, parent css.Units) float64 {
	const step = 1.2
	if i := slices.Index(fontSizeNames(), value); i >= 0 {
		return [...]float64{9, 10, 13, 16, 18, 24, 32, 48}[i]
	}
	switch value {
	case "":
		return css.DefaultFontSize
	case "larger":
		return parent.FontSize * step
	case "smaller":
		return parent.FontSize / step
	}
	if size, ok := parent.Length(value, parent.FontSize); ok && size >= 0 {
		return size
	}
	return parent.FontSize
}

// fontWeight computes a value of font-weight, by the table in CSS Fonts 4, 2.2.1.
func fontWeight(value string, parent int) int {
	switch {
	case value == "bolder" && parent >= 550:
		return max(parent, 900)
	case value == "bold", value == "bolder" && parent >= 350, value == "lighter" && parent >= 750:
		return 700
	case value == "lighter" && parent < 550:
		return min(parent, 100)
	}
	if weight, ok := css.Number(value); ok {
		return int(weight)
	}
	return 400
}

var fontParts = [...]string{
	"font-style", "font-variant", "font-weight", "font-stretch", "font-size", "line-height", "font-family",
}

// expandFont gives the values of fontParts for the shorthand, which is [style variant weight] size[/height] family.
func expandFont(value string) (parts [len(fontParts)]string, ok bool) {
	if wideKeyword(value) != "" {
		return [len(fontParts)]string(slices.Repeat([]string{value}, len(parts))), true
	}
	slant, variant, weight, stretch := "normal", "normal", "normal", "normal"
	for rest := strings.ReplaceAll(strings.ReplaceAll(value, " /", "/"), "/ ", "/"); rest != ""; {
		// A quoted family needs no space before it.
		end := strings.IndexAny(rest+" ", ` "'`)
		word := strings.ToLower(rest[:end])
		rest = strings.TrimSpace(rest[end:])
		size, height, hasHeight := strings.Cut(word, "/")
		_, sized := properties()["font-size"].normalise(size)
		switch {
		case word == "normal":
		case word == "italic" || word == "oblique":
			slant = word
		case word == "small-caps":
			variant = word
		case word == "bold" || word == "bolder" || word == "lighter" || isWeight(word):
			weight = word
		case strings.HasSuffix(word, "condensed") || strings.HasSuffix(word, "expanded"):
			stretch = word
		case sized && rest != "":
			if !hasHeight {
				height = "normal"
			}
			return [...]string{slant, variant, weight, stretch, size, height, rest}, true
		default:
			return parts, false
		}
	}
	return parts, false
}
