package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"viewimage/handler"
	"viewimage/prep"
	"viewimage/schema"
)

// compareOptions are the flags of the compare command.
type compareOptions struct {
	schema.CompareArguments

	threshold uint8
	ignore    []float64
	page      int
	exitCode  bool
}

func compareFlags(flags *pflag.FlagSet, in *invocation) {
	c := &in.compare
	pictureFlags(flags, in)
	flags.Uint8Var(&c.threshold, "threshold", 0, "ignore differences of up to `N` in a channel")
	flags.Float64SliceVar(&c.ignore, "ignore", nil, "leave out `X,Y,W,H` of AFTER; may be repeated")
	flags.IntVar(&c.page, "page", 0, "compare page `N` alone")
	flags.BoolVar(&c.Exact, "exact", false, "align, scale and forgive nothing")
	flags.StringVar(&c.Cursor, "cursor", "", "go on from the `PLACE` that an earlier run gave")
	flags.BoolVar(&c.exitCode, "exit-code", false, "exit with 3 if the verdict is different")
	flags.StringVar(&c.AfterEnvironmentID, "after-environment", "", "read AFTER from the environment with this `ID`")
}

func compare(ctx context.Context, in *invocation) error {
	arguments, err := in.compareArguments()
	if err != nil {
		return err
	}
	result, err := in.call(ctx, schema.CompareImages, arguments)
	if err != nil {
		return err
	}
	if in.json {
		err = printJSON(struct {
			*handler.Diff
			Summary string   `json:"summary"`
			Notes   []string `json:"notes"`
		}{result.Diff, strings.Join(result.Texts, "\n"), result.Info.Notes})
	} else {
		printLines("", result.Texts)
		printEach("note: ", result.Info.Notes)
	}
	if err == nil && in.compare.exitCode && result.Diff.Verdict == string(prep.Different) {
		return errDifferent
	}
	return err
}

func (in *invocation) compareArguments() (arguments schema.CompareArguments, err error) {
	c := in.compare
	c.Before, c.After = escapeRawBytes(in.operands[0]), escapeRawBytes(in.operands[1])
	c.Threshold, c.EnvironmentID, c.Password = int(c.threshold), in.environment, in.password
	for numbers := range slices.Chunk(c.ignore, 4) {
		region, err := newRegion("ignore", numbers)
		if err != nil {
			return arguments, err
		}
		c.Ignore = append(c.Ignore, *region)
	}
	c.Page, err = in.ordinal("page", c.page)
	return c.CompareArguments, err
}
