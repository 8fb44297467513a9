package handler

import (
	"context"
	"errors"
	"fmt"
	"image"
	"reflect"
	"slices"
	"time"

	"viewimage/prep"
	"viewimage/schema"
)

// Diff is what changed between two files.
type Diff struct {
	ChangedPixels int      `json:"changed_pixels"`
	Boxes         []Box    `json:"boxes"`
	Verdict       string   `json:"verdict"`
	Changes       []Change `json:"changes"`
	Scale         float64  `json:"scale"`
}

// Change is one thing that a person would point at.
type Change struct {
	Kind   string `json:"kind"`
	Page   int    `json:"page"`
	Label  string `json:"label,omitempty"`
	Before *Box   `json:"before,omitempty"`
	After  *Box   `json:"after,omitempty"`
}

const maxIgnored = 256

func (c *call) compare(ctx context.Context) (Result, error) {
	args, first, err := parse[schema.CompareArguments](c, "before", "after")
	if err != nil {
		return Result{}, err
	}
	rules, err := newRules(args)
	if err != nil {
		return Result{}, badArguments(err)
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
		// The rest of the time is for the picture.
		rules.Deadline = time.Now().Add(c.attempt.clock.remaining() * 4 / 5)
		return c.compareFiles(ctx, before, after, options, rules)
	}, before, after)
}

func newRules(args schema.CompareArguments) (prep.Rules, error) {
	rules := prep.Rules{Threshold: uint8(args.Threshold), Page: args.Page, Exact: args.Exact}
	switch {
	case args.Threshold < 0 || args.Threshold > 255:
		return rules, errors.New("`threshold` must be from 0 to 255")
	case args.Ignore == nil:
		return rules, nil
	case len(*args.Ignore) > maxIgnored:
		return rules, fmt.Errorf("`ignore` may have at most %d entries", maxIgnored)
	}
	for _, region := range *args.Ignore {
		if isFiller(encode(region), reflect.TypeOf(region)) {
			continue
		}
		r, ok := rectangle(region)
		if !ok {
			return rules, errors.New("each of `ignore` needs x, y, and a width and height above 0")
		}
		rules.Ignore = append(rules.Ignore, r)
	}
	return rules, nil
}

func (c *call) compareFiles(
	ctx context.Context, before, after *file, options prep.Options, rules prep.Rules,
) (Result, error) {
	found, err := c.preparer.CompareBlobs(ctx, before.blob, after.blob, options, rules)
	if e, ok := errors.AsType[*prep.Error](err); ok && e.Input > 0 {
		f, side := unprepared(e), []string{"`before`: ", "`after`: "}[e.Input-1]
		if f.advice == "" {
			f.line = side + f.line
		} else {
			f.advice = side + f.advice
		}
		return Result{}, f
	} else if err != nil {
		return Result{}, err
	}
	var beforePages []prep.Page
	for _, d := range found.Differences {
		if page := (prep.Page{Number: d.BeforePage}); d.BeforePage > 0 && !slices.Contains(beforePages, page) {
			beforePages = append(beforePages, page)
		}
	}
	before.noteShown(beforePages)
	result := c.show(after, &found.Image, options, sideEffects(&found.Image, "a page of the two"))
	result.Texts, result.Diff = []string{summarise(found, rules)}, newDiff(found)
	// The list gives way to the picture, since the summary says how many there are.
	for len(result.Diff.Changes) > 1 && len(encode(result.Diff)) > c.profile.replyBytes/4 {
		result.Diff.Changes = result.Diff.Changes[:len(result.Diff.Changes)/2]
	}
	return result, nil
}

func newDiff(found *prep.Comparison) *Diff {
	d := &Diff{
		ChangedPixels: found.Changed, Boxes: []Box{}, Verdict: string(found.Verdict), Changes: []Change{},
		Scale: found.Scale,
	}
	for _, r := range found.Boxes {
		d.Boxes = append(d.Boxes, box(r))
	}
	optional := func(r image.Rectangle) *Box {
		if r.Empty() {
			return nil
		}
		return new(box(r))
	}
	for _, change := range found.Differences {
		label := clip(change.Page.Label, maxLabel)
		d.Changes = append(d.Changes,
			Change{change.Kind, change.Page.Number, label, optional(change.Before), optional(change.After)})
	}
	return d
}
