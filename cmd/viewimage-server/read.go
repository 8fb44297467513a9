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
	find string
	page int
}

func readFlags(flags *pflag.FlagSet, in *invocation) {
	resultFlags(flags, in)
	flags.IntVar(&in.read.page, "page", 0, "start at page `N`")
	flags.StringVar(&in.read.find, "find", "", "list where this `TEXT` stands")
}

func read(ctx context.Context, in *invocation) error {
	page, err := in.ordinal("page", in.read.page)
	if err != nil {
		return err
	}
	result, err := in.call(ctx, schema.ReadDocument, schema.ReadArguments{
		Path: escapeRawBytes(in.operands[0]), Page: page, Find: in.read.find, EnvironmentID: in.environment,
	})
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
