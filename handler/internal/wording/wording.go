// Package wording puts facts and errors into the words that a model reads. It opens nothing and decides nothing. The
// notes that warn are worded where they are defined, in package caveat.
package wording

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"viewimage/handler/internal/open"
	"viewimage/schema"
)

// Voice is what the words depend on besides the facts.
type Voice struct {
	Tools            []string // those that are on, and so may be suggested
	ManyEnvironments bool
	Timeout          time.Duration
	HostAdvice       string // for a path that is denied
}

func (v Voice) offers(tool string) bool { return slices.Contains(v.Tools, tool) }

// spellCall writes a call as a model would make it.
func spellCall(tool string, arguments any) string {
	encoded, _ := json.Marshal(arguments) // our own types
	return tool + " " + Escaped(string(encoded))
}

// environmentID is what a suggested call needs to reach a file.
func (v Voice) environmentID(f *open.File) string {
	if v.ManyEnvironments {
		return f.Environment.ID()
	}
	return ""
}

// inspectCall spells a call on f, or on another path in its environment.
func (v Voice) inspectCall(f *open.File, arguments schema.InspectArguments) string {
	if arguments.Path == "" {
		arguments.Path = f.Path
	}
	arguments.ViewportWidth = cmp.Or(arguments.ViewportWidth, f.ViewportWidth)
	arguments.EnvironmentID = v.environmentID(f)
	return spellCall(schema.InspectImage, arguments)
}
