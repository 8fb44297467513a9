package wording

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"viewimage/env/fault"
	"viewimage/handler/internal/open"
	"viewimage/prep"
	"viewimage/prep/caveat"
	"viewimage/schema"
)

// Reading words what was read or found, within the room that a reply has.
type Reading struct {
	Voice
	File        *open.File
	Asked       schema.ReadArguments
	HasPassword bool
	From        prep.TextPlace
	Text        *prep.Text
	Notes       Notes

	Room int             // characters
	Fits func(Told) bool // the reply has the bytes for it
}

// Told is the words of a [Reading], and how much they cover.
type Told struct {
	Words   string
	Matches int
	Unread  []prep.UnreadPage
	Files   []prep.FileText
	Cursor  string
}

// Tell says as much as fits.
func (r Reading) Tell() Told {
	switch {
	case r.Asked.Find != "":
		return r.matches()
	case r.Text.IsSeveral:
		return r.listing()
	}
	return r.pages()
}

// told gives the notes, the parts that are not empty, and the call that goes on from next, if that is set.
func (r Reading) told(next *prep.TextPlace, parts ...string) (t Told) {
	caveats := r.Text.Caveats
	for _, file := range r.Text.Files {
		if !r.Text.IsSeveral || len(file.Matches) > 0 || file.Recognised {
			for _, c := range file.Caveats {
				caveats.AddIf(!c.Unread || !r.Text.IsSeveral, c) // or else [Reading.gaps] names its file
			}
		}
		caveats.AddIf(file.Recognised, caveat.Recognised)
	}
	parts = append([]string{strings.Join(slices.Concat(r.Notes, warnings(caveats)), "\n")}, parts...)
	if next != nil {
		t.Cursor = fmt.Sprintf(PlaceFormat, next.File, next.Page, next.Offset)
		parts = append(parts, r.nextCall(*next, t.Cursor))
	}
	t.Words = strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
	return t
}

func (r Reading) nextCall(next prep.TextPlace, cursor string) string {
	args := schema.ReadArguments{
		Path: r.File.Path, Find: r.Asked.Find, Hidden: r.Asked.Hidden, EnvironmentID: r.environmentID(r.File),
		ViewportWidth: r.Asked.ViewportWidth,
	}
	if r.Text.IsSeveral || next.Offset > 0 {
		args.Cursor = cursor
	} else {
		args.Page = new(next.Page + 1)
	}
	if r.HasPassword {
		return "next, with the same password: " + spellCall(schema.ReadDocument, args)
	}
	return "next: " + spellCall(schema.ReadDocument, args)
}

func (r Reading) fits(t Told) bool { return utf8.RuneCountInString(t.Words) <= r.Room && r.Fits(t) }

// mostThatFit is the greatest n up to limit whose words fit, or else 0.
func (r Reading) mostThatFit(limit int, words func(n int) Told) int {
	if r.fits(words(limit)) { // it may be shorter than the one before it, which must say what is left
		return limit
	}
	return sort.Search(limit, func(n int) bool { return !r.fits(words(n + 1)) })
}

// path is that of one of the documents.
func (r Reading) path(file prep.FileText) string {
	if !r.Text.IsSeveral || file.OuterPage > 0 {
		return r.File.Path
	}
	return r.File.PathOf(file.Label)
}

// look is the call that shows a page, counted from 0, or a region of it, after the words that lead to it. It is "" if
// that tool is off, or if the page is not one that can be shown.
func (r Reading) look(lead string, file prep.FileText, page int, region *schema.Region) string {
	if !r.offers(schema.InspectImage) || !file.Drawn || file.OuterPage > 0 && page > 0 {
		return ""
	}
	return lead + r.inspectCall(
		r.File,
		schema.InspectArguments{Path: r.path(file), Page: new(cmp.Or(file.OuterPage, page+1)), Region: region},
	)
}

func label(file prep.FileText) string { return Escaped(Clip(file.Label, MaxLabel)) }

// listing names the documents in a container.
func (r Reading) listing() Told {
	files := shownFiles(r.Text.Files)
	total, way := counted(r.Text.TotalFiles, "document", "documents"), "a path"
	if len(files) > 0 && files[0].OuterPage > 0 {
		total, way = counted(r.Text.TotalFiles, "picture", "pictures"), "`page`"
	}
	first := func(n int) Told {
		lines := Notes{total + "; give `find` to search all, or " + way + " to read one"}
		for _, file := range files[:n] {
			switch {
			case file.OuterPage > 0 && file.Failure == nil:
				lines.add(true, "page %d: %s", file.OuterPage, label(file))
			case isLeftOut(file):
				lines.add(true, "%s: a web page", label(file))
			case file.Failure != nil:
				lines.add(true, "%s: cannot be read (%s)", label(file), r.whyUnread(file.Failure))
			case file.Drawn:
				lines.add(true, "%s: %s", label(file), counted(file.Pages, "page", "pages"))
			default:
				lines.add(true, "%s: about %s", label(file), counted(file.Pages, "page", "pages"))
			}
		}
		next := r.Text.Next
		if n < len(files) {
			isNext := func(file prep.FileText) bool {
				return file.Label == files[n].Label && file.OuterPage == files[n].OuterPage
			}
			next = &prep.TextPlace{File: r.From.File + slices.IndexFunc(r.Text.Files, isNext)}
		}
		t := r.told(next, strings.Join(lines, "\n"), r.subfolders("listed"))
		t.Files = files[:n]
		return t
	}
	return first(r.mostThatFit(len(files), first))
}

// shownFiles leaves out those that must not be named.
func shownFiles(files []prep.FileText) []prep.FileText {
	return slices.DeleteFunc(
		slices.Clone(files),
		func(f prep.FileText) bool { return errors.Is(f.Failure, fault.Withheld) },
	)
}

func (r Reading) subfolders(verb string) string {
	if !r.File.HasFolders {
		return ""
	}
	return fmt.Sprintf("subfolders were not %s; for those too, give the path `%s`", verb, Echo(r.File.PathOf("**")))
}

// whyUnread is a failure in a few words.
func (r Reading) whyUnread(err error) string {
	switch kind := fault.Of(err).Kind; kind {
	case fault.Locked:
		return "it needs its `password`"
	case fault.NoProgram:
		return "it needs " + err.Error()
	case fault.NoPicture:
		return "it holds no document"
	case fault.Damaged, fault.CutShort, fault.Empty, fault.TooLarge:
		return "it is " + string(kind)
	}
	return Escaped(Clip(err.Error(), 200))
}
