package handler

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"viewimage/prep"
	"viewimage/schema"
)

// Diff is what changed between two pictures.
type Diff struct {
	ChangedPixels int   `json:"changed_pixels"`
	Boxes         []Box `json:"boxes"`
}

func (c *call) compare(ctx context.Context) (Result, error) {
	args, first, err := parse[schema.CompareArguments](c, "before", "after")
	if err != nil {
		return Result{}, err
	}
	if args.Threshold < 0 || args.Threshold > 255 {
		return Result{}, badArguments(errors.New("`threshold` must be from 0 to 255"))
	}
	second := first
	if args.AfterEnvironmentID != "" {
		if second, err = c.environment(&args.AfterEnvironmentID); err != nil {
			return Result{}, err
		}
	}
	before := &file{environment: first, argument: "before", given: args.Before, mayBeFolder: true}
	after := &file{environment: second, argument: "after", given: args.After, mayBeFolder: true}
	return c.withFiles(ctx, func(ctx context.Context, options prep.Options) (Result, error) {
		return c.compareFiles(ctx, before, after, options, args.Threshold)
	}, before, after)
}

func (c *call) compareFiles(
	ctx context.Context, before, after *file, options prep.Options, threshold int,
) (Result, error) {
	found, err := c.preparer.CompareBlobs(ctx, before.blob, after.blob, options, uint8(threshold))
	if e, ok := errors.AsType[*prep.Error](err); ok && e.Input > 0 {
		f := unprepared(e)
		f.advice = []string{"`before`: ", "`after`: "}[e.Input-1] + f.advice
		return Result{}, f
	} else if err != nil {
		return Result{}, err
	}
	before.noteShown(nil)
	result := c.show(after, &found.Image, options, sideEffects(&found.Image, "one of the two"))
	result.Texts, result.Diff = []string{summarise(found, threshold)}, &Diff{found.Changed, []Box{}}
	for _, r := range found.Boxes {
		result.Diff.Boxes = append(result.Diff.Boxes, box(r))
	}
	return result, nil
}

func summarise(found *prep.Comparison, threshold int) string {
	var out strings.Builder
	switch {
	case found.Changed > 0:
		var boxes []string
		for _, r := range found.Boxes {
			boxes = append(boxes, fmt.Sprintf("%s at (%d, %d)", dimensions(r.Size()), r.Min.X, r.Min.Y))
		}
		fmt.Fprintf(&out, "Changed pixels: %d. Changed areas, in source pixels: %s.",
			found.Changed, strings.Join(boxes, "; "))
		fmt.Fprintf(&out, " Each panel shows %s from (%d, %d).",
			dimensions(found.Region.Size()), found.Region.Min.X, found.Region.Min.Y)
	case threshold > 0:
		fmt.Fprintf(&out, "The images are identical within the threshold: no pixel differs by more than %d.", threshold)
	default:
		out.WriteString("The images are identical: no pixel differs.")
	}
	if found.Deep {
		out.WriteString(" Only the top 8 bits of each channel were compared, and the data has more.")
	}
	if before, after := found.Before.Size, found.Source.Size; before != after {
		fmt.Fprintf(&out, " The size changed from %s to %s; they are aligned top left, and what only one "+
			"has counts as changed.", dimensions(before), dimensions(after))
	}
	if max(found.Before.Pages, found.Source.Pages) > 1 {
		fmt.Fprintf(&out, " Only the first page or frame was compared, of %d and %d.",
			found.Before.Pages, found.Source.Pages)
	}
	return out.String()
}
