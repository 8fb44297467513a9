package handler

import (
	"slices"

	"viewimage/env/host"
	"viewimage/prep"
)

// profile is what one kind of host and provider takes without shrinking or
// refusing it. docs/install.md gives the reasons.
type profile struct {
	name           string
	high, original prep.Budget
	replyBytes     int
	shortSide      int // the most that the shorter side may have, if that is limited
	noWebP         bool
	takesTiny      bool // others get no side under tinySide
}

const tinySide = 32

var (
	openAIHigh     = prep.Budget{Side: 2048, Patches: 2500, PatchSide: 32}
	openAIOriginal = prep.Budget{Side: 6000, Patches: 10000, PatchSide: 32}
	anthropic      = prep.Budget{Side: 2000, Patches: 4784, PatchSide: 28}
	anthropicOlder = prep.Budget{Side: 1568, Patches: 1568, PatchSide: 28}
	anyProvider    = prep.Budget{Side: 2000, Patches: 2500, PatchSide: 32}
)

// The first is for all other clients.
var profiles = []profile{
	{name: "openai", high: openAIHigh, original: openAIOriginal, replyBytes: 5_000_000, takesTiny: true},
	{name: "anthropic", high: anthropic, original: anthropic, replyBytes: 1_000_000},
	{name: "anthropic-standard", high: anthropicOlder, original: anthropicOlder, replyBytes: 1_000_000},
	{name: "claude-code", high: anthropic, original: anthropic, replyBytes: 680_000},
	{name: "portable", high: anyProvider, original: anyProvider, replyBytes: 4_500_000, noWebP: true},
	{name: "vscode", high: anyProvider, original: anyProvider, replyBytes: 4_500_000, noWebP: true, shortSide: 768},
}

// Profiles lists the names that Settings.Profile can have.
func Profiles() []string {
	names := []string{"auto"}
	for _, p := range profiles {
		names = append(names, p.name)
	}
	return names
}

func (s Settings) profile(client string) profile {
	i := slices.IndexFunc(profiles, func(p profile) bool { return p.name == s.Profile })
	if i < 0 {
		name := host.ByClient(client).Profile
		i = slices.IndexFunc(profiles, func(p profile) bool { return p.name == name })
	}
	p := profiles[max(i, 0)]
	if s.MaxReplyBytes > 0 {
		p.replyBytes = s.MaxReplyBytes
	}
	return p
}

// options says how to prepare a picture for a reply in which reserved bytes
// are taken by all that is not the picture.
func (s Settings) options(p profile, detail string, reserved int) prep.Options {
	inBase64 := (p.replyBytes - reserved) / 4 * 3
	o := prep.Options{
		Limits:    prep.Limits{Budget: p.high, MaxBytes: inBase64, NoWebP: p.noWebP},
		MaxPixels: s.MaxPixels, Background: s.Background,
	}
	if detail == original {
		o.Budget = p.original
	}
	o.Budget.ShortSide = p.shortSide
	if !p.takesTiny {
		o.MinSide = tinySide
	}
	return o
}
