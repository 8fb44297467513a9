package handler

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"viewimage/handler/internal/wording"
	"viewimage/prep"
	"viewimage/schema"
)

// Point is the colour of one upright source pixel, in sRGB.
type Point struct {
	X     int    `json:"x"`
	Y     int    `json:"y"`
	Color string `json:"color"`
	Alpha uint8  `json:"alpha"`

	Value []Value `json:"value,omitempty"` // its raw samples
}

// Value is a raw sample.
type Value = wording.Value

func (c *call) inspect(ctx context.Context) (Result, error) {
	args, environment, err := parse[schema.InspectArguments](c, "path")
	if err != nil {
		return Result{}, err
	}
	inspection, err := newInspection(args)
	if err != nil {
		return Result{}, badArguments(err)
	}
	f := folderOrFile(environment, "path", args.Path)
	f.NewestFirst = args.Order == "newest"
	if err := c.takeViewport(f, args.ViewportWidth); err != nil {
		return Result{}, err
	}
	if args.Units == "view" {
		inspection.InViewOf = new(c.options(c.settings.detail(high), c.firstReserve()))
	}
	return c.withFiles(ctx, func(ctx context.Context, options prep.Options) (Result, error) {
		m, err := c.preparer.Inspect(ctx, f.Content, options, inspection)
		if err != nil {
			return Result{}, err
		}
		result := c.show(f, m, options, append(wording.Describe(m), c.voice.NextCalls(f, m, args, c.atOriginal())...))
		result.Info.Tiles = m.Tiles
		for _, s := range m.Samples {
			point := Point{s.At.X, s.At.Y, wording.Colour(s.Colour), s.Colour.A, wording.Values(s.Values)}
			result.Info.Points = append(result.Info.Points, point)
		}
		if m.Samples != nil {
			result.Texts = []string{wording.Points(m.Samples)}
		}
		return result, nil
	}, f)
}

func newInspection(args schema.InspectArguments) (prep.Inspection, error) {
	in := prep.Inspection{
		Page: args.Page, Tile: args.Tile, Sheet: args.Sheet, Grid: args.Grid,

		MaxSide: args.MaxSide, Rotate: args.Rotate, Levels: args.Levels,
	}
	picksPart := args.Region != nil && args.Units == "view" || args.Tile != nil || args.Grid || len(args.Points) > 0
	switch {
	case args.Units != "" && args.Units != "source" && args.Units != "view":
		return in, errors.New("`units` must be `source` or `view`")
	case args.Order != "" && args.Order != "name" && args.Order != "newest":
		return in, errors.New("`order` must be `name` or `newest`")
	case len(args.Points) > schema.MaxPoints:
		return in, fmt.Errorf("`points` may have at most %d entries", schema.MaxPoints)
	case args.Sheet && picksPart:
		return in, errors.New("`sheet` cannot go with `tile`, `grid`, `points` or `units`")
	case args.Until != 0 && picksPart:
		return in, errors.New("`until` gives a sheet, so it cannot go with `tile`, `grid`, `points` or `units`")
	case args.MaxSide < 0:
		return in, errors.New("`max_side` must be above 0")
	case args.Rotate < 0 || args.Rotate > 270 || args.Rotate%90 != 0:
		return in, errors.New("`rotate` must be 90, 180 or 270")
	}
	if args.Time != nil {
		in.Time = duration(*args.Time)
	}
	if args.Until != 0 {
		in.Until = duration(args.Until)
	}
	if args.Region != nil {
		region, ok := rectangle(*args.Region)
		if !ok {
			return in, errors.New("`region` needs x, y, and a width and height above 0")
		}
		in.Region = &region
	}
	for _, p := range args.Points {
		if p.X == nil || p.Y == nil {
			return in, errors.New("each of `points` needs x and y")
		}
		in.Points = append(in.Points, pixel(*p.X, *p.Y))
	}
	return in, nil
}

// rectangle rounds outward. It fails for a region that is incomplete or empty.
func rectangle(r schema.Region) (_ image.Rectangle, ok bool) {
	if r.X == nil || r.Y == nil || r.Width == nil || r.Height == nil || *r.Width <= 0 || *r.Height <= 0 {
		return image.Rectangle{}, false
	}
	end := pixel(math.Ceil(*r.X+*r.Width), math.Ceil(*r.Y+*r.Height))
	return image.Rectangle{Min: pixel(*r.X, *r.Y), Max: end}, true
}

// pixel keeps far coordinates from overflowing.
func pixel(x, y float64) image.Point {
	whole := func(v float64) int { return int(math.Floor(min(max(v, -1e9), 1e9))) }
	return image.Pt(whole(x), whole(y))
}

// duration keeps a far time from overflowing.
func duration(seconds float64) *time.Duration {
	return new(time.Duration(math.Round(min(max(seconds, -1e9), 1e9) * float64(time.Second))))
}
