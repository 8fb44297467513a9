package levels

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// Mode is a way to turn values into colours.
type Mode int

// The modes.
const (
	IfNeeded Mode = iota // stretch only deep data that would look blank or clipped
	Auto                 // stretch between robust limits
	Fixed                // stretch from Min to Max
	Labels               // give each value its own colour
	None
)

// Request is what a caller asks for. The zero value is IfNeeded.
type Request struct {
	Mode     Mode
	Min, Max float64
}

var modes = map[string]Mode{"": IfNeeded, "auto": Auto, "labels": Labels, "none": None}

// Parse reads "", "auto", "labels", "none" or "MIN..MAX".
func Parse(text string) (Request, error) {
	if mode, ok := modes[text]; ok {
		return Request{Mode: mode}, nil
	}
	first, second, _ := strings.Cut(text, "..")
	low, lowErr := strconv.ParseFloat(strings.TrimSpace(first), 64)
	high, highErr := strconv.ParseFloat(strings.TrimSpace(second), 64)
	ambiguous := strings.Contains(text, "...") // 0...5 could end at 5 or at .5
	if lowErr != nil || highErr != nil || ambiguous || !isFinite(low) || !isFinite(high) || low >= high {
		return Request{}, errors.New("`levels` must be `auto`, `labels`, `none`, or a rising range such as `0..4095`")
	}
	return Request{Mode: Fixed, Min: low, Max: high}, nil
}

func isFinite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }
