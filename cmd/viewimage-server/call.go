package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"viewimage/handler"
	"viewimage/prep"
	"viewimage/schema"
)

// standardStream is stdin as a path, and stdout as the output.
const standardStream = "-"

func resultFlags(flags *pflag.FlagSet, in *invocation) {
	flags.BoolVar(&in.json, "json", false, "print the facts as JSON")
	flags.StringVar(&in.environment, "environment", "", "read from the environment with this `ID`")
	flags.StringVar(&in.password, "password", "", "open a locked PDF or Office file with this `PASSWORD`")
	// The arguments' own names work too.
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.Replace(name, "environment-id", "environment", 1))
	})
}

func pictureFlags(flags *pflag.FlagSet, in *invocation) {
	flags.StringVarP(&in.output, "output", "o", "", "write the picture that the model would get to `FILE`; - is stdout")
	resultFlags(flags, in)
}

// call runs a tool through the same handler as the server, and saves its picture.
func (in *invocation) call(ctx context.Context, tool string, arguments any) (handler.Result, error) {
	c, err := in.load()
	if err != nil {
		return handler.Result{}, err
	}
	if in.output == standardStream && term.IsTerminal(int(os.Stdout.Fd())) {
		return handler.Result{}, usage("-o - would write a picture to the terminal; pipe it, or name a file")
	}
	request := handler.Call{Tool: tool, ID: "cli", WholeText: in.read.all}
	if request.Arguments, err = json.Marshal(arguments); err != nil {
		return handler.Result{}, usage("%w", err)
	}
	if slices.Contains(in.operands, standardStream) {
		// One byte more than the limit is enough for the refusal.
		limit := c.Server.Handler.MaxFileBytes
		if request.Stdin, err = io.ReadAll(io.LimitReader(os.Stdin, max(limit, limit+1))); err != nil {
			return handler.Result{}, err
		}
	}
	h := handler.New(c.Server.Handler)
	defer h.Close()
	offers := func(name string) bool {
		return slices.ContainsFunc(schema.Tools(h.Registration()), func(t schema.Tool) bool { return t.Name == name })
	}
	if tool == schema.InspectImage && !offers(tool) && in.asksOnlyForPageOne() {
		request.Tool = schema.ViewImage
	}
	if !offers(request.Tool) {
		return handler.Result{},
			fmt.Errorf("%s is unavailable in this session; see --tools, --session and --no-local", tool)
	}
	result := h.Call(ctx, request)
	if result.Failed {
		for _, text := range result.Texts {
			fmt.Fprintln(os.Stderr, printable(text))
		}
		return result, errReported
	}
	return result, in.save(result)
}

func (in *invocation) asksOnlyForPageOne() bool {
	isOther := func(flag string) bool { return flag != "page" && in.flags.Changed(flag) }
	return in.view.page == 1 && !slices.ContainsFunc(inspectFlags, isOther)
}

var extensionsOf = map[string][]string{
	"image/png": {".png"}, "image/jpeg": {".jpg", ".jpeg"}, "image/webp": {".webp"},
}

// save writes the very bytes that a model would get.
func (in *invocation) save(result handler.Result) error {
	if in.output == standardStream {
		stdout.file = os.Stderr // the picture has stdout to itself
	}
	switch {
	case in.output == "":
		return nil
	case result.Image == nil:
		fmt.Fprintln(os.Stderr, "There is no picture, so", printable(in.output), "was not written.")
		return nil
	case in.output == standardStream:
		_, err := os.Stdout.Write(result.Image)
		return err
	}
	mime, extension := result.Info.Sent.MIME, strings.ToLower(filepath.Ext(in.output))
	if prep.IsPictureName(in.output) && !slices.Contains(extensionsOf[mime], extension) {
		fmt.Fprintf(os.Stderr, "warning: %s holds %s, whatever its name says\n", printable(in.output), mime)
	}
	return os.WriteFile(in.output, result.Image, 0o666)
}
