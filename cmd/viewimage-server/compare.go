package main

import (
	"context"

	"github.com/spf13/pflag"

	"viewimage/schema"
)

// compareOptions are the flags of the compare command.
type compareOptions struct {
	schema.CompareArguments

	threshold uint8
}

func compareFlags(flags *pflag.FlagSet, in *invocation) {
	c := &in.compare
	pictureFlags(flags, in)
	flags.Uint8Var(&c.threshold, "threshold", 0, "ignore differences of up to `N` in a channel")
	flags.StringVar(&c.AfterEnvironmentID, "after-environment", "", "read AFTER from the environment with this `ID`")
}

func compare(ctx context.Context, in *invocation) error {
	c := in.compare
	c.Before, c.After = escapeRawBytes(in.operands[0]), escapeRawBytes(in.operands[1])
	c.Threshold, c.EnvironmentID = int(c.threshold), in.environment
	result, err := in.call(ctx, schema.CompareImages, c.CompareArguments)
	if err != nil {
		return err
	}
	if in.json {
		return printJSON(result.Diff)
	}
	printLines("", result.Texts)
	printEach("note: ", result.Info.Notes)
	return nil
}
