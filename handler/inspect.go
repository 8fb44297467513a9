package handler

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"strings"
	"time"

	"viewimage/prep"
	"viewimage/schema"
)

// Point is the colour of one upright source pixel, in sRGB.
type Point struct {
	X     int    `json:"x"`
	Y     int    `json:"y"`
	Color string `json:"color"`
	Alpha uint8  `json:"alpha"`

	Value *[]Value `json:"value,omitempty"` // its raw samples; the pointer keeps Point comparable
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
	if err := checkOrder(args.Order); err != nil {
		return Result{}, err
	}
	if args.Units == "view" {
		inspection.InViewOf = new(c.options(c.settings.detail(high), c.firstReserve()))
	}
	f := &file{environment: environment, argument: "path", given: args.Path, mayBeFolder: true, order: args.Order}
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
		colour := fmt.Sprintf("#%02x%02x%02x", s.Colour.R, s.Colour.G, s.Colour.B)
		p := Point{s.At.X, s.At.Y, colour, s.Colour.A, new(asValues(*s.Values))}
		points = append(points, p)
		lines = append(lines,
			fmt.Sprintf("(%d, %d): %s, alpha %d, value %s", p.X, p.Y, p.Color, p.Alpha, spellValues(*s.Values)))
	}
	if lines != nil {
		texts = []string{strings.Join(lines, "\n")}
	}
	return points, texts
}

func newInspection(args schema.InspectArguments) (prep.Inspection, error) {
	in := prep.Inspection{
		Page: args.Page, Tile: args.Tile, Sheet: args.Sheet, Grid: args.Grid,

		MaxSide: args.MaxSide, Rotate: args.Rotate, Levels: args.Levels,
	}
	picksPart := args.Region != nil || args.Tile != nil || args.Grid || len(args.Points) > 0
	switch {
	case args.Units != "" && args.Units != "source" && args.Units != "view":
		return in, errors.New("`units` must be `source` or `view`")
	case len(args.Points) > schema.MaxPoints:
		return in, fmt.Errorf("`points` may have at most %d entries", schema.MaxPoints)
	case args.Sheet && picksPart:
		return in, errors.New("`sheet` cannot go with `region`, `tile`, `grid` or `points`")
	case args.Until != 0 && picksPart:
		return in, errors.New("`until` gives a sheet, so it cannot go with `region`, `tile`, `grid` or `points`")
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
