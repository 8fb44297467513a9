// Package effect does the pixel work of filters, as Filter Effects 1 defines it.
package effect

import (
	"context"
	"image"
	"math"
	"slices"

	"viewimage/env/fault"
	"viewimage/prep/internal/format/svg/geom"
)

// A graph may hold maxLayers bitmaps of its layer's size at once, that layer included, or more if they fit in
// smallLayerBytes.
const (
	maxLayers       = 6
	smallLayerBytes = 32 << 20
)

// Result names a bitmap of a graph.
type Result int

// Source is the layer that a graph is applied to.
const Source Result = 0

// Operation is what a step does.
type Operation interface {
	// apply leaves its result in the job's layer.
	apply(ctx context.Context, j job) error

	// reach is the farthest, along each axis, that a pixel affects others.
	reach() geom.Point

	// floods reports whether transparent inputs may give ink.
	floods() bool
}

// job is the pixels of a step.
type job struct {
	layer, backdrop *image.RGBA // the first and the second input
	scale           geom.Point  // pixels in a unit
}

// Step is an operation with its inputs: none for a Flood, two for a Composite, an Arithmetic or a Blend, and
// otherwise one.
type Step struct {
	Operation Operation
	Inputs    []Result
	Bounds    geom.Rect // the result is cut to these
	Linear    bool      // it works in linear light, and not in sRGB
}

// Graph is a scene.Filter. Its result is that of its last step.
type Graph struct{ steps []Step }

// Everywhere are the bounds that cut nothing.
func Everywhere() geom.Rect { return geom.Rect{}.Grow(math.MaxFloat32) }

// NewGraph starts a graph that sees and draws nothing outside bounds.
func NewGraph(bounds geom.Rect) *Graph { return &Graph{steps: []Step{Source: {Bounds: bounds}}} }

// Add appends a step, whose inputs are earlier results.
func (g *Graph) Add(s Step) Result {
	s.Bounds = s.Bounds.Intersect(g.Bounds(Source))
	g.steps = append(g.steps, s)
	return g.Last()
}

// Last is the latest result.
func (g *Graph) Last() Result { return Result(len(g.steps) - 1) }

// Bounds is what a result is cut to.
func (g *Graph) Bounds(r Result) geom.Rect { return g.steps[r].Bounds }

// Region implements scene.Filter. It holds the input and every step's ink too, because they all share one layer.
func (g *Graph) Region(input geom.Rect) geom.Rect {
	inked := make([]geom.Rect, len(g.steps))
	inked[Source] = input.Intersect(g.Bounds(Source))
	region := geom.Nowhere().Union(inked[Source])
	for i := 1; i < len(g.steps); i++ {
		step, ink := g.steps[i], geom.Nowhere()
		for _, in := range step.Inputs {
			ink = ink.Union(inked[in])
		}
		if step.Operation.floods() {
			ink = step.Bounds
		} else if reach := step.Operation.reach(); !ink.IsNowhere() {
			ink = geom.Rect{Min: ink.Min.Sub(reach), Max: ink.Max.Add(reach)}
		}
		inked[i] = ink.Intersect(step.Bounds)
		region = region.Union(inked[i])
	}
	return region
}

// Reach implements scene.Filter.
func (g *Graph) Reach() geom.Point {
	reaches := make([]geom.Point, len(g.steps))
	for i, step := range g.steps {
		for _, in := range step.Inputs {
			through := reaches[in].Add(step.Operation.reach())
			reaches[i] = geom.Pt(max(reaches[i].X, through.X), max(reaches[i].Y, through.Y))
		}
	}
	reach, size := reaches[g.Last()], g.Bounds(Source).Size()
	return geom.Pt(min(reach.X, size.X), min(reach.Y, size.Y))
}

// Apply implements scene.Filter.
func (g *Graph) Apply(ctx context.Context, layer *image.RGBA, toPixels geom.Matrix) (*image.RGBA, error) {
	if layer.Rect.Empty() {
		return layer, nil
	}
	cut(layer, pixelsOf(g.Bounds(Source), toPixels))
	s := &store{bounds: layer.Rect, readers: g.readers(), results: make([]bitmap, len(g.steps)), made: 1}
	s.results[Source] = bitmap{RGBA: layer}
	if s.readers[Source] == 0 {
		s.spare = append(s.spare, layer)
	}
	for i := 1; i < len(g.steps); i++ {
		if s.readers[i] == 0 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var err error
		if s.results[i], err = s.run(ctx, g.steps[i], toPixels); err != nil {
			return nil, err
		}
	}
	return s.results[g.Last()].in(false).RGBA, nil
}

// readers counts the uses of each result on the way to the last one.
func (g *Graph) readers() []int {
	readers := make([]int, len(g.steps))
	readers[g.Last()] = 1
	for i, step := range slices.Backward(g.steps) {
		if readers[i] > 0 {
			for _, in := range step.Inputs {
				readers[in]++
			}
		}
	}
	return readers
}

// pixelsOf leaves out the pixels that bounds touch only by an error of rounding.
func pixelsOf(bounds geom.Rect, toPixels geom.Matrix) image.Rectangle {
	if !bounds.HasArea() {
		return image.Rectangle{}
	}
	return toPixels.Bounds(bounds).Grow(-1e-4).Pixels()
}

// store keeps each result until its last reader has it, and then uses its memory again.
type store struct {
	bounds  image.Rectangle
	results []bitmap
	readers []int // that are yet to come
	spare   []*image.RGBA
	made    int
}

func (s *store) run(ctx context.Context, step Step, toPixels geom.Matrix) (bitmap, error) {
	var inputs [2]bitmap
	var err error
	if len(step.Inputs) == 0 {
		if inputs[0].RGBA, err = s.allocate(); err != nil {
			return bitmap{}, err
		}
	}
	// Moving pixels is the same in both spaces, and each conversion loses dark shades.
	_, onlyMoves := step.Operation.(Offset)
	for i, in := range step.Inputs {
		if inputs[i], err = s.take(in); err != nil {
			return bitmap{}, err
		}
		if !onlyMoves {
			inputs[i] = inputs[i].in(step.Linear)
		}
	}
	result, backdrop := inputs[0], inputs[1].RGBA
	err = step.Operation.apply(ctx, job{result.RGBA, backdrop, toPixels.Stretch()})
	if backdrop != nil {
		s.spare = append(s.spare, backdrop)
	}
	cut(result.RGBA, pixelsOf(step.Bounds, toPixels))
	return result, err
}

// take gives a result that the caller may overwrite.
func (s *store) take(r Result) (bitmap, error) {
	held := s.results[r]
	if s.readers[r]--; s.readers[r] == 0 {
		return held, nil
	}
	duplicate, err := s.allocate()
	if err != nil {
		return bitmap{}, err
	}
	copyPixels(duplicate, held.RGBA)
	return bitmap{duplicate, held.linear}, nil
}

// allocate gives a bitmap with any content.
func (s *store) allocate() (*image.RGBA, error) {
	if last := len(s.spare) - 1; last >= 0 {
		spare := s.spare[last]
		s.spare = s.spare[:last]
		return spare, nil
	}
	if s.made++; s.made > maxLayers && s.made*4*s.bounds.Dx()*s.bounds.Dy() > smallLayerBytes {
		return nil, fault.TooLarge.Errorf("an SVG filter needs more than %d bitmaps of %dx%d pixels at once",
			maxLayers, s.bounds.Dx(), s.bounds.Dy())
	}
	return image.NewRGBA(s.bounds), nil
}
