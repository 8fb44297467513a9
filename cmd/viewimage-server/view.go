package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"viewimage/schema"
)

// viewOptions are the flags of the view command. Any but detail makes it inspect_image.
type viewOptions struct {
	schema.InspectArguments
	Detail string `json:"detail,omitempty"`

	region, points []float64
	page, tile     int
	time           float64
}

func viewFlags(flags *pflag.FlagSet, in *invocation) {
	v := &in.view
	pictureFlags(flags, in)
	flags.StringVar(&v.Detail, "detail", "", "`high` or original")
	flags.Float64SliceVar(&v.region, "region", nil, "show only `X,Y,W,H`")
	flags.StringVar(&v.Units, "units", "", "`PIXELS` that --region and --points are in: source or view")
	flags.IntVar(&v.tile, "tile", 0, "show tile `N` at full size")
	flags.IntVar(&v.page, "page", 0, "show page, frame or file `N`")
	flags.BoolVar(&v.Sheet, "sheet", false, "show a sheet of the pages, frames or files")
	flags.BoolVar(&v.Grid, "grid", false, "add rulers in source pixels")
	flags.Float64SliceVar(&v.points, "points", nil, "report the colour and values at `X,Y`; may be repeated")
	flags.StringVar(&v.Order, "order", "", "`ORDER` of a folder's files: name or newest")
	flags.Float64Var(&v.time, "time", 0, "show the frame at `SECONDS`")
	flags.Float64Var(&v.Until, "until", 0, "show a sheet of the span from --time to `SECONDS`")
	flags.IntVar(&v.MaxSide, "max-side", 0, "make the picture at most `N` pixels on a side")
	flags.IntVar(&v.Rotate, "rotate", 0, "rotate clockwise by `DEGREES`: 90, 180 or 270")
	flags.IntVar(&v.ViewportWidth, "viewport-width", 0, viewportUsage)
	flags.StringVar(&v.Levels, "levels", "", "`HOW` to show data: auto, labels, none or MIN..MAX")
}

var inspectFlags = []string{
	"password",
	"region",
	"units",
	"tile",
	"page",
	"sheet",
	"grid",
	"points",
	"order",
	"time",
	"until",
	"max-side",
	"rotate",
	"levels",
	"viewport-width",
}

func view(ctx context.Context, in *invocation) error {
	arguments, err := in.viewArguments()
	if err != nil {
		return err
	}
	tool := schema.InspectImage
	if !slices.ContainsFunc(inspectFlags, in.flags.Changed) {
		tool = schema.ViewImage
	}
	result, err := in.call(ctx, tool, arguments)
	if err != nil {
		return err
	}
	info := result.Info
	if in.json {
		return printJSON(info)
	}
	source, sent := info.Source, info.Sent
	fmt.Fprintln(stdout, "image:", printable(info.Path))
	fmt.Fprintf(stdout, "source: %s, %dx%d, %d bytes\n", source.Format, source.Width, source.Height, source.Bytes)
	fmt.Fprintf(stdout, "sent: %s, %dx%d, %d bytes, about %d tokens\n",
		sent.MIME, sent.Width, sent.Height, sent.Bytes, info.Tokens)
	if info.Kept != "" {
		printEach("kept: ", []string{info.Kept})
	}
	printEach("note: ", info.Notes)
	printLines("note: ", result.Texts)
	return nil
}

func (in *invocation) viewArguments() (v viewOptions, err error) {
	v = in.view
	v.Path, v.EnvironmentID, v.Password = escapeRawBytes(in.operands[0]), in.environment, in.password
	if !slices.Contains([]string{"", "high", "original"}, v.Detail) {
		return v, usage("--detail must be high or original, not %q", v.Detail)
	}
	if v.region != nil {
		if v.Region, err = newRegion("region", v.region); err != nil {
			return v, err
		}
	}
	if len(v.points)%2 != 0 {
		return v, usage("--points must be pairs of X,Y")
	}
	for pair := range slices.Chunk(v.points, 2) {
		v.Points = append(v.Points, schema.Point{X: &pair[0], Y: &pair[1]})
	}
	if in.flags.Changed("time") {
		v.Time = &v.time
	}
	if v.Page, err = in.ordinal("page", v.page); err != nil {
		return v, err
	}
	v.Tile, err = in.ordinal("tile", v.tile)
	return v, err
}

func newRegion(flag string, numbers []float64) (*schema.Region, error) {
	if len(numbers) != 4 || min(numbers[2], numbers[3]) <= 0 {
		return nil, usage("--%s must be X,Y,W,H, with W and H above 0", flag)
	}
	corner := schema.Point{X: &numbers[0], Y: &numbers[1]}
	return &schema.Region{Point: corner, Width: &numbers[2], Height: &numbers[3]}, nil
}

// ordinal is the value of a flag that counts from 1, or nil if it was not given. A tool would take 0 for none.
func (in *invocation) ordinal(flag string, value int) (*int, error) {
	switch {
	case !in.flags.Changed(flag):
		return nil, nil
	case value < 1:
		return nil, fmt.Errorf("%s %d does not exist: %[1]ss are counted from 1", flag, value)
	}
	return &value, nil
}

const viewportUsage = "lay a web page out `N` pixels wide (default 1280)"
