package embedded

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"

	"viewimage/env/fault"
	"viewimage/env/lazy"
	"viewimage/prep/internal/container"
)

// pictureTypes are the pictures that a notebook's bundle may hold, best first. SVG is last because it is the only one
// that the notebook's author did not already draw.
var pictureTypes = []string{"image/png", "image/webp", "image/jpeg", "image/gif", "image/bmp", "image/svg+xml"}

// notebook gathers the pictures of a Jupyter notebook (nbformat 4) from a walk of its JSON.
type notebook struct {
	hasCells, hasVersion bool
	pictures             []cellPicture
	best                 *cellPicture // so far, of the bundle that is being walked
	needsBrowser         bool         // that bundle has a form that only a browser shows
	leftOut              []int        // the cells of such bundles that have no picture
	linking              []int        // the Markdown cells that show a picture which they do not hold

	// These are of the cell that is being walked.
	isMarkdown bool
	source     []byte
}

// Notebook is what is known of one beside its pictures.
type Notebook struct {
	LeftOut []int // cells, from 1, with an output that only a browser shows, such as a table or an interactive chart
	Linking []int // cells whose Markdown shows a picture that is not in the notebook
}

type cellPicture struct {
	cell  int
	rank  int    // in pictureTypes
	value []byte // a string, or an array of its lines
	url   []byte // instead, if it is written into Markdown
}

// pictureMark finds where Markdown shows a picture, and attachmentMark where that is one of its cell's.
var (
	pictureMark    = lazy.Regexp(`!\[[^\]]*\][(\[]|<(?i:img|svg|video)\b`)
	attachmentMark = lazy.Regexp(`(?:[("']|\]: *)attachment:`)
)

func (n *notebook) visit(path []step, value []byte) {
	switch {
	case len(path) == 1:
		n.hasCells = n.hasCells || path[0].is("cells") && value[0] == '['
		n.hasVersion = n.hasVersion || path[0].is("nbformat")
	case len(path) == 2 && path[0].is("cells"):
		if n.isMarkdown && n.source != nil {
			n.addMarkdown(path[1].index + 1)
		}
		n.isMarkdown, n.source = false, nil
	case len(path) == 3 && path[2].is("cell_type"):
		n.isMarkdown = string(value) == `"markdown"`
	case len(path) == 3 && path[2].is("source"):
		n.source = value
	case isBundle(path):
		if n.best != nil {
			n.pictures = append(n.pictures, *n.best)
		} else if n.needsBrowser {
			n.leftOut = append(n.leftOut, path[1].index+1)
		}
		n.best, n.needsBrowser = nil, false
	case len(path) > 1 && isBundle(path[:len(path)-1]):
		kind := path[len(path)-1]
		n.needsBrowser = n.needsBrowser || kind.is("text/html") || bytes.HasPrefix(kind.key, []byte(`"application`)) ||
			kind.is("text/markdown") && pictureMark().Match(value)
		rank := slices.IndexFunc(pictureTypes, kind.is)
		hasText := (value[0] == '"' || value[0] == '[') && len(value) > len(`""`)
		if rank >= 0 && hasText && (n.best == nil || rank < n.best.rank) {
			n.best = &cellPicture{cell: path[1].index + 1, rank: rank, value: value}
		}
	}
}

// addMarkdown takes the pictures that are written into a cell's text, as Colab saves them.
func (n *notebook) addMarkdown(cell int) {
	text, _ := joined(n.source) // what is no text shows no picture
	urls := urlsIn(text)
	for _, url := range urls {
		n.pictures = append(n.pictures, cellPicture{cell: cell, url: url})
	}
	if len(pictureMark().FindAll(text, -1)) > len(urls)+len(attachmentMark().FindAll(text, -1)) {
		n.linking = append(n.linking, cell)
	}
}

// isBundle reports whether a path is .cells[i].outputs[j].data or .cells[i].attachments[name]. A bundle has one
// picture in several types.
func isBundle(path []step) bool {
	isOutput := len(path) == 5 && path[2].is("outputs") && path[4].is("data")
	isAttachment := len(path) == 4 && path[2].is("attachments")
	return (isOutput || isAttachment) && path[0].is("cells")
}

func (n *notebook) members() []container.File {
	members := make([]container.File, len(n.pictures))
	for i, picture := range n.pictures {
		members[i] = member("cell "+strconv.Itoa(picture.cell), picture.content)
	}
	return members
}

// content is the picture's file. SVG is text in an output, but often base64 in an attachment.
func (p cellPicture) content() ([]byte, error) {
	if p.url != nil {
		return decode(p.url)
	}
	text, err := joined(p.value)
	if err != nil {
		return nil, err
	}
	if markup := bytes.TrimLeft(text, space+"\ufeff"); bytes.HasPrefix(markup, []byte("<")) {
		return markup, nil
	}
	return decode(text)
}

// joined is the text of a string, or of an array of its lines.
func joined(value []byte) (text []byte, err error) {
	if value[0] == '"' {
		return unquote(value), nil
	}
	var lines []string
	if json.Unmarshal(value, &lines) != nil {
		return nil, fault.Damaged.Errorf("a picture's lines are not all strings")
	}
	for _, line := range lines {
		text = append(text, line...)
	}
	return text, nil
}
