package build

import "viewimage/prep/internal/format/svg/dom"

// foresee refuses uses that multiply past the limit before any is built, which would take seconds and much memory.
func (b *builder) foresee(e *dom.Element) bool {
	count := b.countInstances(e, 0)
	return count <= maxInstances || b.spend(count)
}

// countInstances counts e and all that it holds or uses, as far as just past the limit.
func (b *builder) countInstances(e *dom.Element, depth int) int {
	count := 1
	if e.Attr("display") == "none" || depth > dom.MaxDepth {
		return count
	}
	if target := b.tree.Target(e); e.Is("use") && target != nil && !contains(target, e) {
		if _, known := b.counts[target]; !known {
			b.counts[target] = 0 // for a use that leads back to it
			b.counts[target] = b.countInstances(target, depth+1)
		}
		count += b.counts[target]
	}
	for _, child := range e.Children {
		if child.Space == dom.SVG && !drawsNothingItself(child.Name) {
			count = min(count+b.countInstances(child, depth+1), maxInstances+1)
			if e.Is("switch") { // it draws only one
				break
			}
		}
	}
	return min(count, maxInstances+1)
}
