package handler

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"strings"

	"viewimage/prep"
	"viewimage/schema"
)

// Point is the colour of one upright source pixel, in sRGB.
type Point struct {
	X     int    `json:"x"`
	Y     int    `json:"y"`
	Color string `json:"color"`
	Alpha uint8  `json:"alpha"`
}

func (c *call) inspect(ctx context.Context) (Result, error) {
	args, environment, err := parse[schema.InspectArguments](c, "path")
	if err != nil {
		return Result{}, err
	}
	inspection, err := newInspection(args)
	if err != nil {
		return Result{}, badArguments(err)
	}
	if args.Units == "view" {
		inspection.InViewOf = new(c.options(c.settings.detail(high), c.firstReserve()))
	}
	f := &file{environment: environment, argument: "path", given: args.Path}
	return c.withFiles(ctx, func(ctx context.Context, options prep.Options) (Result, error) {
		m, err := c.preparer.InspectBlob(ctx, f.blob, options, inspection)
		if err != nil {
			return Result{}, err
		}
		result := c.show(f, m, options, append(describe(m), c.nextCalls(f, m, args)...))
		result.Info.Tiles = m.Tiles
		result.Info.Points, result.Texts = reportPoints(m.Samples)
		return result, nil
	}, f)
}

func reportPoints(samples []prep.Sample) (points []Point, texts []string) {
	var lines []string
	for _, s := range samples {
		p := Point{s.At.X, s.At.Y, fmt.Sprintf("#%02x%02x%02x", s.Colour.R, s.Colour.G, s.Colour.B), s.Colour.A}
		points = append(points, p)
		lines = append(lines, fmt.Sprintf("(%d, %d): %s, alpha %d", p.X, p.Y, p.Color, p.Alpha))
	}
	if lines != nil {
		texts = []string{strings.Join(lines, "\n")}
	}
	return points, texts
}

func newInspection(args schema.InspectArguments) (prep.Inspection, error) {
	in := prep.Inspection{Page: args.Page, Tile: args.Tile, Sheet: args.Sheet, Grid: args.Grid}
	switch {
	case args.Units != "" && args.Units != "source" && args.Units != "view":
		return in, errors.New("`units` must be `source` or `view`")
	case len(args.Points) > schema.MaxPoints:
		return in, fmt.Errorf("`points` may have at most %d entries", schema.MaxPoints)
	case args.Sheet && (args.Region != nil || args.Tile != nil || args.Grid || len(args.Points) > 0):
		return in, errors.New("`sheet` cannot go with `region`, `tile`, `grid` or `points`")
	}
	if r := args.Region; r != nil {
		if r.X == nil || r.Y == nil || r.Width == nil || r.Height == nil || *r.Width <= 0 || *r.Height <= 0 {
			return in, errors.New("`region` needs x, y, and a width and height above 0")
		}
		corner := pixel(*r.X, *r.Y)
		in.Region = &image.Rectangle{Min: corner, Max: pixel(math.Ceil(*r.X+*r.Width), math.Ceil(*r.Y+*r.Height))}
	}
	for _, p := range args.Points {
		if p.X == nil || p.Y == nil {
			return in, errors.New("each of `points` needs x and y")
		}
		in.Points = append(in.Points, pixel(*p.X, *p.Y))
	}
	return in, nil
}

// pixel keeps far coordinates from overflowing.
func pixel(x, y float64) image.Point {
	whole := func(v float64) int { return int(math.Floor(min(max(v, -1e9), 1e9))) }
	return image.Pt(whole(x), whole(y))
}

// nextCalls gives the exact calls that would show more, if that tool is on.
func (c *call) nextCalls(f *file, m *prep.Image, did schema.InspectArguments) (notes notes) {
	if !c.offers(schema.InspectImage) {
		return nil
	}
	spell := func(next schema.InspectArguments) string {
		next.Path = f.path
		if len(c.environments) > 1 {
			next.EnvironmentID = f.environment.ID()
		}
		return schema.InspectImage + " " + escaped(string(encode(next)))
	}
	nextTile := schema.InspectArguments{Page: did.Page, Region: did.Region, Units: did.Units, Tile: new(1)}
	switch last := m.Source.Page + max(m.SheetPages-1, 0); {
	case did.Tile != nil && *did.Tile < m.Tiles:
		nextTile.Tile = new(*did.Tile + 1)
		return []string{fmt.Sprintf("tile %d of %d; next: %s", *did.Tile, m.Tiles, spell(nextTile))}
	case did.Tile != nil:
		notes = append(notes, fmt.Sprintf("tile %d of %d", m.Tiles, m.Tiles))
		fallthrough
	case did.Region == nil:
		if last < m.Source.Pages {
			nextPage := schema.InspectArguments{Page: new(last + 1), Sheet: did.Sheet}
			notes.add(true, "next %s: %s", pageWord(m.Source), spell(nextPage))
		}
	}
	if did.Tile == nil && m.Tiles > 1 && m.Shown.X < m.Region.Dx() {
		tiles := fmt.Sprint(m.Tiles, " tiles")
		if c.detail != c.settings.detail(high) {
			tiles = "tiles" // the next call has a smaller budget, and so more of them
		}
		notes.add(true, "for full detail, read its %s, or give a region: %s", tiles, spell(nextTile))
	}
	return notes
}
