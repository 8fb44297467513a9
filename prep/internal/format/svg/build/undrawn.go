package build

import (
	"slices"
	"strings"

	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/scene"
)

// noteUndisplayed records the texts in an element once, however often it is used.
func (b *builder) noteUndisplayed(e *dom.Element) {
	if b.noted[e] {
		return
	}
	b.noted[e] = true
	if e.Is("text") || e.Is("tspan") || e.Is("foreignObject") {
		if text := strings.Join(strings.Fields(e.Content()), " "); text != "" {
			b.findings.Undisplayed = append(b.findings.Undisplayed, text)
		}
		return
	}
	for _, child := range e.Children {
		if child.Space == dom.SVG && !drawsNothingItself(child.Name) {
			b.noteUndisplayed(child)
		}
	}
}

func (b *builder) noteAddress(link *dom.Element) {
	const longest = 2000
	if address := link.Href; !b.noted[link] && address != "" && address[0] != '#' && len(address) < longest {
		b.noted[link], b.findings.Addresses = true, append(b.findings.Addresses, address)
	}
}

func hasWords(nodes []scene.Node) bool {
	return slices.ContainsFunc(nodes, func(node scene.Node) bool {
		group, isGroup := node.(*scene.Group)
		_, isWords := node.(*scene.Words)
		return isWords || isGroup && hasWords(group.Children)
	})
}
