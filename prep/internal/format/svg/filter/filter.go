// Package filter reads the filter property, and the filter elements that it names.
package filter

import (
	"slices"
	"strings"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
	"viewimage/prep/internal/format/svg/style"
)

// These bound the work for one element.
const (
	maxFilters = 16  // in the property's list
	maxParts   = 128 // children and grandchildren of its filter elements
)

// reader holds what the filters of one element share.
type reader struct {
	tree     *dom.Tree
	styles   *style.Cache
	style    *style.Style // of the filtered element
	box      geom.Rect
	findings *scene.Findings

	parts  int
	missed bool
}

// Parse reads an element's filter property. box is its bounding box. If ok is false, the element is not drawn at all.
// A list that holds something unsupported is recorded in findings, and gives no filters.
func Parse(
	tree *dom.Tree, styles *style.Cache, s *style.Style, box geom.Rect, findings *scene.Findings,
) (filters []scene.Filter, ok bool) {
	value := s.Get("filter")
	calls, valid := css.Functions(value)
	if !valid || len(css.Commas(value)) > 1 {
		return nil, true
	}
	if len(calls) > maxFilters {
		findings.Miss("filter")
		return nil, true
	}
	r := &reader{tree: tree, styles: styles, style: s, box: box, findings: findings}
	drawn := true
	for _, call := range calls {
		if call.Name != "url" {
			graph, valid := r.function(call.Name, call.Arguments)
			if !valid {
				// CSS drops the whole declaration, but a browser may know a function within this one.
				if strings.Contains(call.Arguments, "(") {
					findings.Miss("filter")
				}
				return nil, true
			}
			filters = append(filters, graph)
		} else if element := r.target(call.Arguments); element != nil {
			graph := r.element(element)
			drawn = drawn && graph != nil
			filters = append(filters, graph)
		}
	}
	if r.missed || !drawn {
		return nil, r.missed
	}
	return filters, true
}

// target is the filter element that a URL names. Browsers skip a URL that names none.
func (r *reader) target(argument string) *dom.Element {
	link := css.Unquote(argument)
	r.findings.Links = r.findings.Links || dom.LeavesFile(link)
	if strings.HasPrefix(link, "data:") {
		r.miss("filter")
	}
	if element := r.tree.Find(link); element.Is("filter") {
		return element
	}
	return nil
}

func (r *reader) miss(name string) {
	r.findings.Miss(name)
	r.missed = true
}

// children are the SVG elements within e, as long as the limit allows.
func (r *reader) children(e *dom.Element) []*dom.Element {
	if r.parts += len(e.Children); r.parts > maxParts {
		r.miss("filter")
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.Children), func(child *dom.Element) bool { return child.Space != dom.SVG })
}
