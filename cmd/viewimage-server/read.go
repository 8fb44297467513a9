package main

import (
	"context"
	"strings"

	"github.com/spf13/pflag"

	"viewimage/handler"
	"viewimage/schema"
)

// readOptions are the flags of the read command.
type readOptions struct {
	schema.ReadArguments

	page int
	all  bool
}

func readFlags(flags *pflag.FlagSet, in *invocation) {
	resultFlags(flags, in)
	flags.IntVar(&in.read.page, "page", 0, "start at page `N`")
	flags.StringVar(&in.read.Find, "find", "", "list where this `TEXT` stands")
	flags.IntVar(&in.read.ViewportWidth, "viewport-width", 0, viewportUsage)
	flags.BoolVar(&in.read.Hidden, "hidden", false, "include the text that a person cannot see")
	flags.BoolVar(&in.read.all, "all", false, "print the whole document, however long")
	flags.StringVar(&in.read.Cursor, "cursor", "", "go on from the `PLACE` that an earlier run gave")
}

func read(ctx context.Context, in *invocation) error {
	page, err := in.ordinal("page", in.read.page)
	if err != nil {
		return err
	}
	arguments := in.read.ReadArguments
	arguments.Path, arguments.Page = escapeRawBytes(in.operands[0]), page
	arguments.EnvironmentID, arguments.Password = in.environment, in.password
	result, err := in.call(ctx, schema.ReadDocument, arguments)
	if err != nil {
		return err
	}
	if in.json {
		return printJSON(struct {
			*handler.Text
			Content string `json:"text"`
		}{result.Text, strings.Join(result.Texts, "\n")})
	}
	printLines("", result.Texts)
	return nil
}
