// Package build interprets an SVG tree as a scene, and records what it cannot draw.
package build

import (
	"context"
	"image"

	"viewimage/env/fault"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/fonts"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
	"viewimage/prep/internal/format/svg/style"
)

// maxInstances counts an element each time that a use, a marker, a clip or a mask repeats it.
const maxInstances = 2_000_000

// OpenPicture reads the header of an embedded bitmap. It leaves the picture's Rect unset.
type OpenPicture func(ctx context.Context, data []byte) (*scene.Picture, error)

// Drawing is a tree with its styles and its size. One goroutine at a time uses it.
type Drawing struct {
	Tree *dom.Tree
	Extent

	styles      *style.Cache
	findings    scene.Findings // those that hold for every part of the file
	openPicture OpenPicture
}

// Scene is a built drawing. The coordinates around Root are pixels.
type Scene struct {
	Root     *scene.Group
	Size     image.Point
	Findings scene.Findings
}

// Read parses a file, and matches its style sheets.
func Read(ctx context.Context, data []byte, openPicture OpenPicture) (*Drawing, error) {
	tree, err := dom.Parse(ctx, data)
	if err != nil {
		return nil, err
	}
	d := &Drawing{Tree: tree, openPicture: openPicture}
	d.findings = scene.Findings{Links: tree.LinkedSheet, Animated: hasAnimation(tree)}
	if d.styles, err = style.NewCache(ctx, tree, &d.findings); err != nil {
		return nil, err
	}
	d.Extent = extentOf(tree.Root, d.styles.Of(tree.Root))
	d.styles.SetWindow(d.Natural, d.ViewBox.Size())
	return d, nil
}

// Scene builds the whole drawing.
func (d *Drawing) Scene(ctx context.Context) (*Scene, error) {
	b := d.newBuilder(newJob(ctx, d.findings))
	size := d.Size()
	root := b.root(geom.Pt(float64(size.X), float64(size.Y)))
	return &Scene{root, size, b.findings}, b.err
}

// job is what a drawing shares with the drawings that are embedded in it. After an error, building only unwinds.
type job struct {
	ctx       context.Context
	findings  scene.Findings
	shaper    *fonts.Shaper
	noted     map[*dom.Element]bool // those whose text or address is among the findings
	instances int
	depth     int
	pathBytes int
	embedded  int // the bytes of drawings within drawings
	err       error
}

func newJob(ctx context.Context, findings scene.Findings) *job {
	j := &job{ctx: ctx, findings: findings, noted: map[*dom.Element]bool{}}
	j.shaper = fonts.NewShaper(&j.findings)
	return j
}

func (j *job) fail(err error) {
	if j.err == nil {
		j.err = err
	}
}

// spend counts instances of elements, and reports whether building may go on.
func (j *job) spend(instances int) bool {
	if j.instances += instances; j.instances > maxInstances {
		j.fail(fault.TooLarge.Errorf("an SVG may draw %d elements, with all their repeats", maxInstances))
	}
	j.fail(j.ctx.Err())
	return j.err == nil
}

type builder struct {
	*job
	tree        *dom.Tree
	styles      *style.Cache
	extent      Extent
	openPicture OpenPicture

	following map[*dom.Element]bool // the targets of the references that lead here
	counts    map[*dom.Element]int  // the instances in each target of a use
	repeated  map[repeatKey]repeat
	paths     map[*dom.Element]outline
	pictures  map[*dom.Element]*embedded
	gradients map[*dom.Element]*gradientTemplate
	patterns  map[repeatKey]*scene.Pattern
}

func (d *Drawing) newBuilder(j *job) *builder {
	return &builder{
		job: j, tree: d.Tree, styles: d.styles, extent: d.Extent, openPicture: d.openPicture,
		following: map[*dom.Element]bool{}, repeated: map[repeatKey]repeat{}, paths: map[*dom.Element]outline{},
		pictures: map[*dom.Element]*embedded{}, gradients: map[*dom.Element]*gradientTemplate{},
		patterns: map[repeatKey]*scene.Pattern{}, counts: map[*dom.Element]int{},
	}
}

// place is an element with all that depends on how it was reached.
type place struct {
	*dom.Element
	*style.Style
	clipping bool           // it is in a clipPath, where only outlines count
	context  *contextPaints // of the use or the marked shape, for context-fill
}

func (p place) child(e *dom.Element) place {
	p.Element, p.Style = e, p.Child(e)
	return p
}

// definition is the place of something that is referred to, such as a mask. It inherits from where it stands.
func (b *builder) definition(e *dom.Element) place { return place{Element: e, Style: b.styles.Of(e)} }
