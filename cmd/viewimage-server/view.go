package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"viewimage/handler"
	"viewimage/schema"
)

func resultFlags(flags *pflag.FlagSet, in *invocation) {
	flags.StringVarP(&in.output, "output", "o", "", "write the picture that the model would get to `FILE`")
	flags.BoolVar(&in.json, "json", false, "print the facts as JSON")
	flags.StringVar(&in.environment, "environment", "", "read from the environment with this `ID`")
}

func viewFlags(flags *pflag.FlagSet, in *invocation) {
	resultFlags(flags, in)
	flags.StringVar(&in.detail, "detail", "", "`high` or original")
	flags.IntSliceVar(&in.region, "region", nil, "show only `X,Y,W,H`, in source pixels")
	flags.IntVar(&in.page, "page", 1, "show page or frame `N`")
}

func compareFlags(flags *pflag.FlagSet, in *invocation) {
	resultFlags(flags, in)
	flags.Uint8Var(&in.threshold, "threshold", 0, "ignore differences of up to `N` in a channel")
}

func view(ctx context.Context, in *invocation) error {
	if !slices.Contains([]string{"", "high", "original"}, in.detail) {
		return usage("--detail must be high or original, not %q", in.detail)
	}
	if in.region != nil && (len(in.region) != 4 || min(in.region[2], in.region[3]) < 1) {
		return usage("--region must be X,Y,W,H, with W and H above 0")
	}
	tool, arguments := schema.ViewImage, struct {
		schema.InspectArguments
		Detail string `json:"detail,omitempty"`
	}{schema.InspectArguments{Path: escapeRawBytes(in.operands[0]), EnvironmentID: in.environment}, in.detail}
	if in.region != nil {
		at := func(i int) *float64 { return new(float64(in.region[i])) }
		tool = schema.InspectImage
		arguments.Region = &schema.Region{Point: schema.Point{X: at(0), Y: at(1)}, Width: at(2), Height: at(3)}
	}
	if in.page < 1 {
		return fmt.Errorf("page %d does not exist: pages are counted from 1", in.page)
	}
	if in.page != 1 {
		tool, arguments.Page = schema.InspectImage, &in.page
	}
	result, err := in.call(ctx, tool, arguments)
	if err != nil {
		return err
	}
	if in.json {
		return printJSON(result.Info)
	}
	info := result.Info
	fmt.Fprintln(stdout, "image:", printable(info.Path))
	source, sent := info.Source, info.Sent
	fmt.Fprintf(stdout, "source: %s, %dx%d, %d bytes\n", source.Format, source.Width, source.Height, source.Bytes)
	fmt.Fprintf(stdout, "sent: %s, %dx%d, %d bytes, about %d tokens\n",
		sent.MIME, sent.Width, sent.Height, sent.Bytes, info.Tokens)
	if info.Kept != "" {
		printEach("kept: ", []string{info.Kept})
	}
	printEach("note: ", slices.Concat(info.Notes, result.Texts))
	return nil
}

func compare(ctx context.Context, in *invocation) error {
	arguments := schema.CompareArguments{
		Before:        escapeRawBytes(in.operands[0]),
		After:         escapeRawBytes(in.operands[1]),
		Threshold:     int(in.threshold),
		EnvironmentID: in.environment,
	}
	result, err := in.call(ctx, schema.CompareImages, arguments)
	if err != nil {
		return err
	}
	if in.json {
		return printJSON(result.Diff)
	}
	printEach("", result.Texts)
	printEach("note: ", result.Info.Notes)
	return nil
}

// call runs a tool through the same handler as the server, and saves its picture.
func (in *invocation) call(ctx context.Context, tool string, arguments any) (handler.Result, error) {
	c, err := in.load()
	if err != nil {
		return handler.Result{}, err
	}
	encoded, err := json.Marshal(arguments)
	if err != nil {
		return handler.Result{}, err
	}
	h := handler.New(c.Server.Handler)
	defer h.Close()
	if !slices.ContainsFunc(schema.Tools(h.Registration()), func(t schema.Tool) bool { return t.Name == tool }) {
		return handler.Result{},
			fmt.Errorf("%s is unavailable in this session; see --tools, --session and --no-local", tool)
	}
	result := h.Call(ctx, handler.Call{Tool: tool, Arguments: encoded, ID: "cli"})
	switch {
	case result.Failed:
		for _, text := range result.Texts {
			fmt.Fprintln(os.Stderr, printable(text))
		}
		return result, errReported
	case in.output == "":
		return result, nil
	case result.Image == nil:
		fmt.Fprintln(os.Stderr, "There is no picture, so", printable(in.output), "was not written.")
		return result, nil
	}
	return result, os.WriteFile(in.output, result.Image, 0o666)
}
