package style

import (
	"context"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"viewimage/env/fault"
	"viewimage/env/lazy"
	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/scene"
)

// rule is one selector with its declarations.
type rule struct {
	selector     cascadia.Sel
	specificity  cascadia.Specificity
	order        int
	declarations []css.Declaration

	ancestorSearches, siblingSearches int
}

// maxSteps bounds the work of matching, which cannot be interrupted within one selector.
const maxSteps = 500e6

type matcher struct {
	ctx      context.Context
	bySuffix map[string][]*rule // by the class, id or tag that a selector ends in, or ""
	matched  map[*dom.Element][]*rule
	steps    float64
}

// match finds the rules of each element, the weakest first.
func match(
	ctx context.Context, tree *dom.Tree, rules []css.Rule, findings *scene.Findings,
) (map[*dom.Element][]*rule, error) {
	if len(rules) == 0 {
		return nil, nil
	}
	m := matcher{ctx: ctx, bySuffix: map[string][]*rule{}, matched: map[*dom.Element][]*rule{}}
	for order, r := range rules {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(r.Selectors, isMistake) { // one spoils its whole list
			continue
		}
		for _, selector := range r.Selectors {
			if !m.add(selector, order, r.Declarations) || len(r.Selectors) > 1 && isUnknown(selector) {
				findings.Miss("style")
			}
		}
	}
	root := mirror(tree.Root)
	(&html.Node{Type: html.DocumentNode}).AppendChild(root)
	return m.matched, m.visit(tree.Root, root, 1, 1)
}

var (
	lastName = lazy.Regexp(`(?:[.#]|^|[\s>+~])[\w-]+$`)

	// The library searches a whole subtree for some of these, and lacks the others.
	unsupported = lazy.Regexp(`(?i):(has\w*|contains\w*|matches\w*|is|where)\(|\|[\w*]|\([^)]* of `)

	// The library ignores the case of tags. XML does not, and no tag that is drawn starts with a capital.
	capitalTag = lazy.Regexp(`^([^\[(\\]*[\s>+~])?[A-Z]`)

	// The library takes an id that starts with a digit, and CSS does not.
	numberedID = lazy.Regexp(`^[^\[\\]*#-?\d`)

	generatesText = lazy.Regexp(`(?i)::?(before|after)$`)

	// The space around any other combinator is not a search of ancestors.
	combinator = lazy.Regexp(`\s*[>+~]\s*`)
)

const longest = 1000 // bytes of a selector

func isUnknown(selector string) bool {
	if len(selector) > longest || unsupported().MatchString(selector) {
		return false
	}
	_, err := cascadia.ParseWithPseudoElement(selector)
	return err != nil
}

// isMistake is false for a pseudo-class or a pseudo-element that only a browser may know.
func isMistake(selector string) bool {
	return numberedID().MatchString(selector) || !strings.ContainsAny(selector, ":&") && isUnknown(selector)
}

// add reports false for a selector that a browser may match, and this package cannot.
func (m *matcher) add(text string, order int, declarations []css.Declaration) bool {
	if len(text) > longest || unsupported().MatchString(text) {
		return strings.Contains(text, ":hover") // which never holds in a picture
	}
	if capitalTag().MatchString(text) {
		return true
	}
	if generator := generatesText().FindStringIndex(text); generator != nil && hasContent(declarations) {
		// No list of supported properties has this name, so each element that it matches reports it.
		text, declarations = text[:generator[0]], []css.Declaration{{Name: "generated-content", Value: "yes"}}
	}
	selector, err := cascadia.Parse(text)
	if err != nil { // a mistake, or a pseudo-element, which SVG's elements lack
		return true
	}
	suffix := strings.TrimLeft(lastName().FindString(text), " >+~")
	if strings.Contains(text, `\`) {
		suffix = ""
	}
	suffix = strings.ToLower(suffix)
	m.bySuffix[suffix] = append(m.bySuffix[suffix], &rule{
		selector: selector, specificity: selector.Specificity(), order: order, declarations: declarations,
		ancestorSearches: strings.Count(combinator().ReplaceAllString(text, ">"), " "),
		siblingSearches:  strings.Count(text, "~") + strings.Count(text, ":nth") + strings.Count(text, "-type"),
	})
	return true
}

func hasContent(declarations []css.Declaration) bool {
	return slices.ContainsFunc(declarations, func(d css.Declaration) bool {
		return d.Name == "content" && d.Value != "none" && css.Unquote(d.Value) != ""
	})
}

// mirror is the tree as the library wants it, with names in lower case.
func mirror(e *dom.Element) *html.Node {
	if e.Name == "" {
		return &html.Node{Type: html.TextNode, Data: e.Text}
	}
	node := &html.Node{Type: html.ElementNode, Data: strings.ToLower(e.Name)}
	node.Attr = make([]html.Attribute, 0, len(e.Attrs))
	for _, a := range e.Attrs {
		if a.Name.Space == "" { // an editor's serif:id is not an id
			node.Attr = append(node.Attr, html.Attribute{Key: strings.ToLower(a.Name.Local), Val: a.Value})
		}
	}
	for _, child := range e.Children {
		node.AppendChild(mirror(child))
	}
	return node
}

// visit matches e and all within it. siblings is the most children that any element around it has.
func (m *matcher) visit(e *dom.Element, node *html.Node, depth, siblings int) error {
	suffixes := []string{"", node.Data, "#" + strings.ToLower(e.Attr("id"))}
	for class := range strings.FieldsSeq(strings.ToLower(e.Attr("class"))) {
		suffixes = append(suffixes, "."+class)
	}
	slices.Sort(suffixes)
	var rules []*rule
	for _, suffix := range slices.Compact(suffixes) {
		for _, r := range m.bySuffix[suffix] {
			m.steps += choices(depth, r.ancestorSearches) * choices(siblings, r.siblingSearches)
			if m.steps > maxSteps {
				return fault.TooLarge.Errorf("its selectors may take over %.0f million steps to match", maxSteps/1e6)
			}
			if r.selector.Match(node) {
				rules = append(rules, r)
				m.steps += 100 * float64(len(r.declarations)) // what the cascade will spend on them
			}
		}
	}
	if len(rules) > 0 {
		slices.SortFunc(rules, weakerFirst)
		m.matched[e] = rules
	}
	node = node.FirstChild
	for _, child := range e.Children {
		if child.Name != "" {
			if err := m.visit(child, node, depth+1, max(siblings, len(e.Children))); err != nil {
				return err
			}
		}
		node = node.NextSibling
	}
	return m.ctx.Err()
}

func weakerFirst(a, b *rule) int {
	if a.specificity == b.specificity {
		return a.order - b.order
	}
	return slices.Compare(a.specificity[:], b.specificity[:])
}

// choices is about the most ways that some searches, each within the last, can go among n elements.
func choices(n, searches int) float64 {
	ways := 1.0
	for k := range min(searches, n/2) {
		ways *= float64(n-k) / float64(k+1)
	}
	return ways
}
