package handler

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"viewimage/prep"
	"viewimage/schema"
)

// spellCall writes a call as a model would make it.
func spellCall(tool string, arguments any) string {
	return tool + " " + escaped(string(encode(arguments)))
}

// environmentID is what a suggested call needs to reach a file.
func (c *call) environmentID(f *file) string {
	if len(c.environments) > 1 {
		return f.environment.ID()
	}
	return ""
}

// inspectCall spells a call on f.
func (c *call) inspectCall(f *file, arguments schema.InspectArguments) string {
	arguments.Path, arguments.EnvironmentID = f.path, c.environmentID(f)
	return spellCall(schema.InspectImage, arguments)
}

// nextCalls gives the exact calls that would show more, of the tools that are on.
func (c *call) nextCalls(f *file, m *prep.Image, did schema.InspectArguments) (n notes) {
	isOpening := did.Page == nil && did.Region == nil && did.Tile == nil
	n.add(isOpening && m.Source.Text && m.Source.Pages > 1 && c.offers(schema.ReadDocument),
		"%s reads and searches its text", schema.ReadDocument)
	if !c.offers(schema.InspectImage) {
		return n
	}
	n = append(n, c.levelsCall(f, m, did)...)
	// What holds for the whole file goes on to the next call.
	same := schema.InspectArguments{Order: did.Order, MaxSide: did.MaxSide, Rotate: did.Rotate, Levels: did.Levels}
	nextTile := same
	nextTile.Page, nextTile.Time, nextTile.Region, nextTile.Units = did.Page, did.Time, did.Region, did.Units
	nextTile.Tile = new(1)
	if did.Tile != nil && *did.Tile < m.Tiles {
		nextTile.Tile = new(*did.Tile + 1)
		n.add(true, "tile %d of %d; next: %s", *did.Tile, m.Tiles, c.inspectCall(f, nextTile))
		return n
	}
	n.add(did.Tile != nil, "tile %d of %[1]d", m.Tiles)
	if did.Region == nil || did.Tile != nil {
		n = append(n, c.nextPages(f, m, same)...)
	}
	if did.Tile == nil && did.MaxSide == 0 && m.Tiles > 1 && losesDetail(m) {
		tiles := fmt.Sprint(m.Tiles, " tiles")
		if c.detail != c.settings.detail(high) {
			tiles = "tiles" // the next call has a smaller budget, and so more of them
		}
		n.add(true, "for full detail, read its %s, or give a region: %s", tiles, c.inspectCall(f, nextTile))
	}
	return n
}

func (c *call) nextPages(f *file, m *prep.Image, next schema.InspectArguments) (n notes) {
	last := m.Source.Page + max(m.SheetPages-1, 0)
	switch {
	case m.Span != nil:
		next.Time = new(seconds(*m.Pages[len(m.Pages)/2].Time))
		n.add(true, "for one frame, give its time, and for a shorter span add until: %s", c.inspectCall(f, next))
	case last < m.Source.Pages:
		next.Page, next.Sheet = new(last+1), m.SheetPages > 0
		n.add(true, "next %s: %s", pageWord(m.Source), c.inspectCall(f, next))
	case m.SheetPages > 1:
		next.Page = &m.Pages[0].Number
		n.add(true, "for one %s, give its number: %s", pageWord(m.Source), c.inspectCall(f, next))
	}
	return n
}

// losesDetail reports whether tiles would show more. A drawing has no pixels to lose, and its print stays legible a
// little below its own size.
func losesDetail(m *prep.Image) bool {
	shown, source := max(m.Shown.X, m.Shown.Y), max(m.Region.Dx(), m.Region.Dy())
	if m.Source.Vector {
		return 3*shown < 2*source
	}
	return shown < source
}

// meantInspection names the call for a model that gave view_image an argument of inspect_image.
func (c *call) meantInspection(f *file) (n notes) {
	meant := asMeant(c.Arguments, reflect.TypeFor[schema.InspectArguments]())
	known := jsonFields(reflect.TypeFor[schema.InspectArguments]())
	given := parseFields(meant)
	maps.DeleteFunc(given, func(name string, value json.RawMessage) bool {
		_, isKnown := known[name]
		return !isKnown || !slices.Contains(c.unknown, name) || string(value) == "false"
	})
	if len(given) == 0 || !c.offers(schema.InspectImage) {
		return nil
	}
	var arguments schema.InspectArguments
	_ = json.Unmarshal(encode(given), &arguments) // what is mistyped is left out
	n.add(true, "for what you asked, call %s", c.inspectCall(f, arguments))
	return n
}
