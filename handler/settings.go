package handler

import (
	"log/slog"
	"slices"
	"time"

	"viewimage/env"
	"viewimage/prep"
	"viewimage/schema"
)

// Settings are a Handler's configuration. The manual describes each under the
// flag of the same name.
type Settings struct {
	Environments []env.Config // the primary one first
	Tools        []string
	Clipboard    bool
	Reviewer     bool
	Hooks        []Hook

	OriginalDetail bool
	UnifiedBudget  bool
	ResponsesLite  bool
	TextOnly       bool

	Profile       string // one of Profiles; "" means "auto"
	MaxReplyBytes int    // 0 means the profile's
	Background    prep.Background
	MaxFileBytes  int64
	MaxPixels     int64
	Timeout       time.Duration
	CacheBytes    int64
	OCRLanguages  []string
	Keep          string // a folder to save each picture in, if any

	// LargeLocalFiles lets a local file pass MaxFileBytes if its format is read in parts, and so never held in memory.
	LargeLocalFiles bool

	Logger *slog.Logger // nil means no log
}

const (
	high     = "high"
	original = "original"
)

// tools gives a reviewer view_image alone, and only where all reads are confined.
func (s Settings) tools() []string {
	unconfined := func(c env.Config) bool { return !c.HasRoots() }
	switch {
	case !s.Reviewer:
		return s.Tools
	case slices.Contains(s.Tools, schema.ViewImage) && !slices.ContainsFunc(s.Environments, unconfined):
		return []string{schema.ViewImage}
	}
	return nil
}

func (s Settings) unified() bool { return s.UnifiedBudget && (s.OriginalDetail || s.ResponsesLite) }

// detail is the one that holds when a caller asks for requested.
func (s Settings) detail(requested string) string {
	if s.unified() || s.OriginalDetail && requested == original {
		return original
	}
	return high
}
