package handler

import (
	"context"

	"viewimage/prep"
	"viewimage/schema"
)

func (c *call) view(ctx context.Context) (Result, error) {
	args, environment, err := parse[schema.ViewArguments](c, "path")
	if err != nil {
		return Result{}, err
	}
	f := &file{environment: environment, argument: "path", given: args.Path}
	return c.withFiles(ctx, func(ctx context.Context, options prep.Options) (Result, error) {
		m, err := c.preparer.InspectBlob(ctx, f.blob, options, prep.Inspection{})
		if err != nil {
			return Result{}, err
		}
		next := c.meantInspection(f)
		if next == nil {
			next = c.nextCalls(f, m, schema.InspectArguments{})
		}
		return c.show(f, m, options, append(describe(m), next...)), nil
	}, f)
}
