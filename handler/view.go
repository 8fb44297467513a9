package handler

import (
	"context"
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"viewimage/handler/internal/open"
	"viewimage/handler/internal/wording"
	"viewimage/prep"
	"viewimage/schema"
)

func (c *call) view(ctx context.Context) (Result, error) {
	args, environment, err := parse[schema.ViewArguments](c, "path")
	if err != nil {
		return Result{}, err
	}
	f := &open.File{Environment: environment, Argument: "path", Given: args.Path}
	if c.offers(schema.InspectImage) { // which a refusal can then point to
		f.Members = prep.IsPictureName
	}
	return c.withFiles(ctx, func(ctx context.Context, options prep.Options) (Result, error) {
		m, err := c.preparer.Inspect(ctx, f.Content, options, prep.Inspection{})
		if err != nil {
			return Result{}, err
		}
		next := c.meantInspection(f)
		if next == nil {
			next = c.voice.NextCalls(f, m, schema.InspectArguments{}, c.atOriginal())
		}
		return c.show(f, m, options, append(wording.Describe(m), next...)), nil
	}, f)
}

func (c *call) atOriginal() bool { return c.detail != c.settings.detail(high) }

// meantInspection names the call for a model that gave view_image an argument of inspect_image.
func (c *call) meantInspection(f *open.File) wording.Notes {
	known := jsonFields(reflect.TypeFor[schema.InspectArguments]())
	given := parseFields(repaired(c.Arguments, reflect.TypeFor[schema.InspectArguments]()))
	maps.DeleteFunc(given, func(name string, value json.RawMessage) bool {
		_, isKnown := known[name]
		return !isKnown || !slices.Contains(c.unknown, name) || string(value) == "false"
	})
	if len(given) == 0 || !c.offers(schema.InspectImage) {
		return nil
	}
	var arguments schema.InspectArguments
	_ = json.Unmarshal(encode(given), &arguments) // what is mistyped is left out
	return c.voice.MeantInspection(f, arguments)
}
