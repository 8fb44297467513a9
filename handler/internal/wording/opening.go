package wording

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"viewimage/env"
	"viewimage/env/fault"
	"viewimage/handler/internal/open"
	"viewimage/schema"
)

const unasked = "files that need the user's consent are left out; give the path of one to ask"

// uncounted follows each answer that a folder or a zip holds nothing, whether or not any rule applies.
const uncounted = " Files that a rule denies or that need the user's consent do not count."

// NotOpened words an error of [open.Opener.Open].
func (v Voice) NotOpened(f *open.File, err error) *Failure {
	switch {
	case errors.Is(err, open.ErrURL):
		return rejected(
			OmittedRemote,
			"Download it to a file, and give its path. For a site of your own, give its built HTML file.",
		)
	case errors.Is(err, open.ErrDataURL):
		return rejected("`"+f.Argument+"` is a data URL, not a path", "Save the image to a file, and give its path.")
	case errors.Is(err, open.ErrUnasked):
		return rejected(
			fmt.Sprintf("unable to locate image at `%s`: %v", Echo(f.Path), env.ErrDenied),
			sentence(unasked),
		)
	case errors.Is(err, open.ErrEmptyClipboard):
		return failed("the clipboard holds no picture", "Ask the user to copy one, or give the path of a file.")
	case errors.Is(err, open.ErrClipboard):
		return failed(Echo(err.Error()), "")
	case errors.Is(err, fault.BadPath):
		return failed(fmt.Sprintf("unable to resolve image path `%s` against environment cwd `%s`: %v",
			Echo(f.Given), Echo(f.Environment.Cwd()), err), "")
	}
	failure := *v.Failure(fault.Subject{Path: f.Path}.Wrap(err))
	if f.ForText && errors.Is(err, fault.NoPicture) {
		failure.Line, failure.Advice = noText(f.Path), "The folder holds no document. Give another, or a file."+
			uncounted
	}
	if errors.Is(err, env.ErrDirectory) && f.Members != nil && v.offers(schema.ReadDocument) {
		failure.Advice = "It is a directory with no picture. " + listsDocuments + uncounted
	}
	if missing, ok := errors.AsType[open.Missing](err); ok {
		failure.Advice = whereToLook(f, missing)
	}
	if denied, ok := errors.AsType[open.Denied](err); ok && len(denied.Roots) > 0 {
		failure.Advice = fmt.Sprintf("It is outside the allowed folders, or a deny rule covers it. Give a path in "+
			"`%s`, or ask the user to add a root (`--root FOLDER`, key `roots`).",
			Echo(strings.Join(denied.Roots, "`, `")))
	}
	if other, ok := errors.AsType[open.Elsewhere](err); ok {
		failure.Advice = v.elsewhere(f, other)
	}
	return &failure
}

func whereToLook(f *open.File, missing open.Missing) string {
	if len(missing.Twins) > 1 {
		return "Several names differ from it only in their kind of space or their encoding: " +
			inASCII(missing.Twins...) + ". Give one exactly."
	}
	advice := fmt.Sprintf("In environment `%s`, relative paths start from `%s`.",
		f.Environment.ID(), Echo(f.Environment.Cwd()))
	switch {
	case errors.As(missing, new(open.EmptyGlob)):
		advice = "No " + sought(f) + " matches it as a glob. " + advice + uncounted
	case f.Given == open.ClipboardPath:
		advice = "The clipboard can be read only if the user starts the server with --clipboard."
	}
	return advice + nearNames(missing.Near)
}

func nearNames(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return " Near names: `" + Echo(strings.Join(names, "`, `")) + "`."
}

func (v Voice) elsewhere(f *open.File, other open.Elsewhere) string {
	call := v.inspectCall(f, schema.InspectArguments{Path: other.Path})
	switch {
	case f.MayBeFolder:
		return fmt.Sprintf("The folder holds no %s. To look in its subfolders, give the path `%s`.",
			sought(f), Echo(other.Path)) + uncounted
	case other.InSubfolders:
		return "It is a directory. To see the pictures in its subfolders: " + call
	case errors.Is(other, fault.NotFile):
		return "It is a directory. To see its pictures: " + call
	}
	return "To see the pictures that match it: " + call
}

// Opening gives the notes on how a call's arguments and files were taken.
func Opening(unknownArguments []string, files []*open.File) (n Notes) {
	n.add(unknownArguments != nil, "ignored unknown arguments: %s",
		Escaped(Clip(strings.Join(unknownArguments, ", "), 200)))
	n.add(slices.ContainsFunc(unknownArguments, isAboutSize), "for a smaller picture, give inspect_image `max_side`")
	n.add(slices.Contains(unknownArguments, "find"), "to search for words, give read_document `find`")
	for _, f := range files {
		n.add(f.Lookalike, "no file has exactly that name; read %s, which differs only in its kind of space or "+
			"its encoding", inASCII(f.Path))
	}
	n.add(slices.ContainsFunc(files, func(f *open.File) bool { return f.Unasked.Load() }), unasked)
	return n
}

// isAboutSize knows the arguments by which other tools make a picture smaller.
func isAboutSize(argument string) bool {
	if argument == "viewport_width" {
		return false
	}
	return slices.ContainsFunc([]string{"width", "height", "size", "dimension", "scale", "resolution"},
		func(word string) bool { return strings.Contains(strings.ToLower(argument), word) })
}

func sought(f *open.File) string {
	if f.ForText {
		return "document"
	}
	return "picture"
}
