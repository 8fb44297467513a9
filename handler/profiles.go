package handler

import (
	"path"
	"slices"

	"viewimage/prep"
)

// profile is what one kind of host and provider takes without shrinking or
// refusing it. docs/profiles.md gives the reasons.
type profile struct {
	name           string
	high, original prep.Budget
	replyBytes     int
	cautious       bool     // no side under 32 px, and only PNG and JPEG
	clients        []string // patterns of the names that "auto" picks it for
}

func budget(side, patches, patchSide int) prep.Budget {
	return prep.Budget{Side: side, Patches: patches, PatchSide: patchSide}
}

// The first is for all other clients.
var profiles = []profile{
	{"openai", budget(2048, 2500, 32), budget(6000, 10000, 32), 5_000_000, false, nil},
	{"anthropic", budget(2000, 4784, 28), budget(2000, 4784, 28), 1_000_000, false,
		[]string{"claude-code", "claude-ai"}},
	{"anthropic-standard", budget(1568, 1568, 28), budget(1568, 1568, 28), 1_000_000, false, nil},
	{"portable", budget(2000, 2500, 32), budget(2000, 2500, 32), 4_500_000, true,
		[]string{"cursor-vscode", "Visual Studio Code*", "opencode", "gemini-cli-mcp-client", "goose*"}},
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
		i = slices.IndexFunc(profiles, func(p profile) bool { return p.serves(client) })
	}
	p := profiles[max(i, 0)]
	if s.MaxReplyBytes > 0 {
		p.replyBytes = s.MaxReplyBytes
	}
	return p
}

func (p profile) serves(client string) bool {
	return slices.ContainsFunc(p.clients, func(pattern string) bool {
		matches, _ := path.Match(pattern, client) // the patterns are valid
		return matches
	})
}

// options says how to prepare a picture for a reply in which reserved bytes
// are taken by all that is not the picture.
func (s Settings) options(p profile, detail string, reserved int) prep.Options {
	inBase64 := (p.replyBytes - reserved) / 4 * 3
	o := prep.Options{Budget: p.high, MaxBytes: inBase64, MaxPixels: s.MaxPixels, Background: s.Background}
	if detail == original {
		o.Budget = p.original
	}
	if p.cautious {
		o.MinSide, o.NoWebP = 32, true
	}
	return o
}
