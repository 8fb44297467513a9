package handler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"reflect"
	"slices"

	"viewimage/handler/internal/open"
	"viewimage/handler/internal/wording"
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

	Cell       string `json:"cell,omitempty"`
	BeforeText string `json:"before_text,omitempty"`
	AfterText  string `json:"after_text,omitempty"`
}

var errCursor = errors.New("`cursor` must be one that a reply gave")

const (
	maxIgnored = 256
	maxQuoted  = 2000 // bytes
)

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
	before, after := folderOrFile(first, "before", args.Before), folderOrFile(second, "after", args.After)
	before.Members, after.Members = prep.IsComparableName, prep.IsComparableName
	before.Deep, after.Deep = true, true
	return c.withFiles(ctx, func(ctx context.Context, options prep.Options) (Result, error) {
		rules.Deadline = c.deadline()
		return c.compareFiles(ctx, before, after, options, rules, args)
	}, before, after)
}

func newRules(args schema.CompareArguments) (prep.Rules, error) {
	rules := prep.Rules{
		PixelRules: prep.PixelRules{Threshold: uint8(args.Threshold), Exact: args.Exact},
		Page:       args.Page,
	}
	from := &rules.From
	_, err := fmt.Sscanf(cmp.Or(args.Cursor, "0.0.0"), wording.PlaceFormat, &from.Pair, &from.Inner, &from.Skip)
	switch {
	case err != nil || min(from.Pair, from.Inner, from.Skip) < 0:
		return rules, errCursor
	case args.Threshold < 0 || args.Threshold > 255:
		return rules, errors.New("`threshold` must be from 0 to 255")
	case len(args.Ignore) > maxIgnored:
		return rules, fmt.Errorf("`ignore` may have at most %d entries", maxIgnored)
	}
	for _, region := range args.Ignore {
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
	ctx context.Context, before, after *open.File, options prep.Options, rules prep.Rules,
	args schema.CompareArguments,
) (Result, error) {
	found, err := c.preparer.Compare(ctx, before.Content, after.Content, options, rules)
	if err != nil {
		return Result{}, err
	}
	var beforePages []prep.Page
	for _, d := range found.Differences {
		if page := (prep.Page{Number: d.BeforePage}); d.BeforePage > 0 && !slices.Contains(beforePages, page) {
			beforePages = append(beforePages, page)
		}
	}
	result := c.show(after, &found.Image, options, wording.SideEffects(&found.Image, "a page of the two"))
	c.views = append(views(before, beforePages), c.views...)
	result.Texts, result.Diff = []string{c.voice.Summary(found, rules, args)}, newDiff(found)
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
		label := wording.Clip(change.Page.Label, wording.MaxLabel)
		d.Changes = append(d.Changes,
			Change{
				change.Kind, change.Page.Number, label, optional(change.Before), optional(change.After),
				change.Cell, wording.Clip(change.BeforeText, maxQuoted), wording.Clip(change.AfterText, maxQuoted),
			})
	}
	return d
}
