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
	)
	return []*kind{
		{"picture", 100, view, f.pictures, nil},
		{"part of a picture", 30, inspect, f.pictures, []string{page, sheet, `,"tile":1`, region + `,"grid":true`}},
		{"folder", 4, inspect, f.folders, []string{"", page, `,"order":"newest","page":1`}},
		{"glob", 4, inspect, f.globs, []string{"", page}},
		{"PDF page", 5, inspect, f.pdfs, []string{`,"page":1`, page, sheet}},
		{"PDF region", 4, inspect, f.pdfs, []string{region, page + region}},
		{"PDF text", 6, read, f.pdfs, []string{"", page, `,"find":"total"`}},
		{"SVG", 6, inspect, f.drawings, []string{`,"page":1`, region}},
		{"SVG by a program", 1, inspect, f.programDrawings, []string{`,"page":1`, region}},
		{"video sheet", 2, inspect, f.videos, []string{sheet, `,"time":1,"until":2`}},
		{"video frame", 2, inspect, f.videos, []string{page, `,"time":1.5`, `,"time":2.5` + region}},
		{"compared pictures", 32, compare, f.pictures, nil},
		{"compared PDFs", 2, compare, f.pdfs, []string{"", page}},
		{"compared folders", 2, compare, f.folders, nil},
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
	paths := fmt.Sprintf(`"path":%q`, m.pick(k.paths...))
	if k.tool == compare {
		paths = fmt.Sprintf(`"before":%q,"after":%q`, m.pick(k.paths...), m.pick(k.paths...))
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
