//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// kind is one sort of call.
type kind struct {
	name  string
	share int // of 200 calls
	tool  string
	paths []string
	extra []string // further arguments, of which a call takes one

	afters  []string // the other side of a comparison
	prepare func()   // runs before each call
}

func newKind(name string, share int, tool string, paths []string, extra ...string) *kind {
	return &kind{name: name, share: share, tool: tool, paths: paths, extra: extra, afters: paths, prepare: func() {}}
}

func (k *kind) against(afters ...string) *kind {
	k.afters = afters
	return k
}

func (k *kind) preparedBy(prepare func()) *kind {
	k.prepare = prepare
	return k
}

const (
	view    = "view_image"
	inspect = "inspect_image"
	compare = "compare_images"
	read    = "read_document"
)

// makeKinds gives small shares to the kinds that start programs, since those take most of the time.
func makeKinds(f files) []*kind {
	const (
		page   = `,"page":2`
		sheet  = `,"sheet":true`
		region = `,"region":{"x":1,"y":1,"width":9,"height":9}`
		find   = `,"find":"total"`
		phone  = `,"viewport_width":390`
	)
	return []*kind{
		newKind("picture", 80, view, f.pictures),
		newKind("part of a picture", 30, inspect, f.pictures, page, sheet, `,"tile":1`, region+`,"grid":true`),
		newKind("folder", 4, inspect, f.folders, "", page, `,"order":"newest","page":1`),
		newKind("glob", 4, inspect, f.globs, "", page),
		newKind("PDF page", 5, inspect, f.pdfs, `,"page":1`, page, sheet),
		newKind("PDF region", 4, inspect, f.pdfs, region, page+region),
		newKind("PDF text", 6, read, f.pdfs, "", page, find),
		newKind("SVG", 6, inspect, f.drawings, `,"page":1`, region),
		newKind("SVG by a program", 1, inspect, f.programDrawings, `,"page":1`, region),
		newKind("video sheet", 2, inspect, f.videos, sheet, `,"time":1,"until":2`),
		newKind("video frame", 2, inspect, f.videos, page, `,"time":1.5`, `,"time":2.5`+region),
		newKind("compared pictures", 32, compare, f.pictures),
		newKind("compared PDFs", 2, compare, f.pdfs, "", page),
		newKind("compared folders", 2, compare, f.folders),
		newKind("compared globs", 2, compare, []string{"before/**/*.png", "damaged/*.png"}).against("after/**/*.png"),
		newKind("compared words", 1, compare, f.contracts[:1]).against(f.contracts[1]),
		newKind("path into a zip", 4, inspect, f.inZips, "", region),
		newKind("Office text", 3, read, f.office, "", find),
		newKind("searched folder", 1, read, []string{"papers", "papers/*.{docx,xlsx}"}, find),
		newKind("OCR of a picture", 2, read, f.screenshots, find),
		newKind("OCR of a recording", 1, read, f.recordings, find),
		newKind("web page", 1, view, f.pages),
		newKind("part of a web page", 1, inspect, f.pages, region, phone, phone+region),
		newKind("web page's text", 1, read, f.pages, "", find, find+phone),
		newKind("rewritten web page", 1, view, []string{rewrittenPage}).preparedBy(f.rewritePage),
		newKind("page and picture", 1, compare, f.pages).against(f.screenshots[0]),
		newKind("Markdown", 1, view, f.markdown),
	}
}

// mix deals kinds as from a deck of cards, so that a short run has them all too.
type mix struct {
	random *rand.Rand
	kinds  []*kind
	deck   []*kind
}

// next returns a kind, and the JSON of a call's name and arguments.
func (m *mix) next() (*kind, string) {
	if len(m.deck) == 0 {
		for _, k := range m.kinds {
			m.deck = append(m.deck, slices.Repeat([]*kind{k}, k.share)...)
		}
		m.random.Shuffle(len(m.deck), func(i, j int) { m.deck[i], m.deck[j] = m.deck[j], m.deck[i] })
	}
	k := m.deck[0]
	m.deck = m.deck[1:]
	k.prepare()
	paths := fmt.Sprintf(`"path":%q`, m.pick(k.paths...))
	if k.tool == compare {
		paths = fmt.Sprintf(`"before":%q,"after":%q`, m.pick(k.paths...), m.pick(k.afters...))
	}
	return k, fmt.Sprintf(`"name":%q,"arguments":{%s%s,"environment_id":%q}`,
		k.tool, paths, m.pick(k.extra...), m.pick("local", "local", "sftp", "exec"))
}

func (m *mix) pick(choices ...string) string {
	if len(choices) == 0 {
		return ""
	}
	return choices[m.random.IntN(len(choices))]
}
