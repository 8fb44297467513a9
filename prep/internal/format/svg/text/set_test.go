package text

import (
	"cmp"
	"context"
	"testing"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/fonts"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
	"viewimage/prep/internal/format/svg/style"
)

// set lays out every text in some markup, in Arial of 20 pixels.
func set(ctx context.Context, markup string) ([]scene.Node, *scene.Findings, error) {
	tree, err := dom.Parse(context.WithoutCancel(ctx), []byte(`<svg xmlns="http://www.w3.org/2000/svg" `+
		`font-family="Arial" font-size="20"><path id="p" d="M100 100h100v100"/>`+markup+`</svg>`))
	if err != nil {
		return nil, nil, err
	}
	findings := &scene.Findings{}
	styles, err := style.NewCache(ctx, tree, findings)
	if err != nil {
		return nil, nil, err
	}
	styles.SetWindow(geom.Pt(400, 200), geom.Pt(400, 200))
	setter := Setter{
		Shaper: fonts.NewShaper(findings), Tree: tree, Findings: findings, Paint: paintShape,
		Outline: func(e *dom.Element) geom.Path { path, _ := css.PathData(e.Attr("d")); return path },
		Shown:   func(_ *dom.Element, s *style.Style) bool { return s.Get("display") != "none" },
	}
	var all []scene.Node
	for e := range tree.Root.All() {
		if e.Is("text") {
			nodes, err := setter.Set(ctx, e, styles.Of(e))
			if err != nil {
				return nil, nil, err
			}
			all = append(all, nodes...)
		}
	}
	return all, findings, nil
}

func paintShape(outline geom.Path, s *style.Style, _ geom.Rect) []scene.Node {
	colour, _ := s.Colour(cmp.Or(s.Get("fill"), "black"))
	shape := &scene.Shape{Path: outline, Fill: &scene.Fill{Paint: colour, Opacity: 1}}
	if s.Get("stroke") != "" {
		shape.Stroke = &scene.Stroke{Paint: scene.Black, Width: 1}
	}
	return []scene.Node{shape}
}

func mustSet(t *testing.T, markup string) ([]scene.Node, *scene.Findings) {
	t.Helper()
	nodes, findings, err := set(t.Context(), markup)
	if err != nil {
		t.Fatalf("%s: %v", markup, err)
	}
	return nodes, findings
}

func wordsOf(nodes []scene.Node) *scene.Words {
	for _, node := range nodes {
		if words, ok := node.(*scene.Words); ok {
			return words
		}
	}
	return &scene.Words{}
}
