package sheets

import (
	"context"
	"strings"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/opc"
)

type comment struct {
	place
	block.Word
}

func (l *loader) findPeople(ctx context.Context, name string) error {
	root, err := l.Tree(ctx, name)
	l.people = map[string]string{}
	for person := range root.Named("person") {
		l.people[person.Attr("id")] = person.Attr("displayName")
	}
	return err
}

// comments gives a sheet's threads and its notes. A thread has a note too, which repeats it for old programs.
func (l *loader) comments(ctx context.Context, related opc.Relationships) (all []comment, _ error) {
	threads, err := l.Tree(ctx, related.Part("threadedComment"))
	if err != nil {
		return nil, err
	}
	add := func(at place, author, text string) {
		if at.isCell() {
			l.commentBytes += len(author) + len(text) + commentOverhead
			all = append(all, comment{at, block.Word{Text: text, Mark: &block.Mark{Role: block.Comment, Name: author}}})
		}
	}
	hasThread := map[place]bool{}
	for entry := range threads.Named("threadedComment") {
		at := placeOf(entry.Attr("ref"))
		hasThread[at] = true
		add(at, l.people[entry.Attr("personId")], unescape(entry.Child("text").Content()))
	}
	notes, err := l.Tree(ctx, related.Part("comments"))
	authors := map[int]string{}
	for author := range notes.Child("authors").Named("author") {
		authors[len(authors)] = unescape(author.Content())
	}
	for entry := range notes.Child("commentList").Named("comment") {
		if at := placeOf(entry.Attr("ref")); !hasThread[at] {
			author := authors[entry.Int("authorId", -1)]
			add(at, author, noteText(entry.Child("text"), author))
		}
	}
	if l.commentBytes > maxTextBytes {
		return nil, errMuchText
	}
	return all, err
}

// noteText leaves out the author's name, which Excel puts on the first line.
func noteText(note *opc.Node, author string) string {
	var joined strings.Builder
	joined.WriteString(note.Child("t").Content())
	for run := range note.Named("r") {
		joined.WriteString(run.Child("t").Content())
	}
	text := unescape(joined.String())
	if rest, ok := strings.CutPrefix(text, author); ok && strings.HasPrefix(rest, ":\n") {
		text = rest[1:]
	}
	return strings.TrimSpace(text)
}

// readValidation takes the prompt and the drop-down list that selecting some cells shows as comments on the first.
// A list that comes from other cells is read there.
func (r *sheetReader) readValidation() {
	var prompt, choices string
	if r.isSet("showInputMessage") {
		prompt = strings.TrimSpace(unescape(r.attr("promptTitle") + "\n" + r.attr("prompt")))
	}
	dropsDown := r.attr("type") == "list" && !r.isSet("showDropDown") // which hides it, despite its name
	cells := r.attr("sqref")
	for name := range r.children {
		switch string(name) {
		case "sqref": // in the newer form
			cells = r.text()
		case "formula1":
			if list, isTyped := strings.CutPrefix(r.text(), `"`); isTyped && dropsDown {
				choices = strings.ReplaceAll(strings.TrimSuffix(unescape(list), `"`), `""`, `"`)
			}
		}
	}
	if all := areas(cells); len(all) > 0 && all[0].first.isCell() {
		r.addPrompt(all[0].first, "input prompt", prompt)
		r.addPrompt(all[0].first, "drop-down list", choices)
	}
}

func (r *sheetReader) addPrompt(at place, name, text string) {
	if text != "" {
		r.spend(budget{cells: 1, textBytes: len(text), steps: stepsToSort})
		mark := &block.Mark{Role: block.Comment, Name: name}
		r.prompts = append(r.prompts, comment{at, block.Word{Text: text, Mark: mark}})
	}
}
