package handler

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"strings"

	"viewimage/env"
	"viewimage/prep"
)

// file is one that a call reads.
type file struct {
	environment     *env.Environment
	argument, given string // the argument that names it, and its value

	shown       []string // the paths that are in the picture: its own, or some of a folder's files
	mayBeFolder bool     // a folder or a glob opens as its files
	order       string   // of those files, as the argument gives it

	path   string    // resolved, as far as it is known
	found  bool      // path is the file's, and the hooks have seen it
	blob   prep.Blob // while it is open
	opened *blob     // the same, if it is one file of the environment

	spelling       string   // the last one that was tried
	matchesNothing bool     // it is a glob, and no picture matches
	folder         *folder  // if it is a folder or a glob
	members        *members // of the latest attempt
}

// open tries the exact name first, then a respelling, then a glob, and then a name that only looks the same.
func (c *call) open(ctx context.Context, f *file) error {
	switch {
	case f.given == "-" && c.Stdin != nil:
		return c.openBytes(f, c.Stdin)
	case f.given == clipboardPath && c.settings.Clipboard:
		return c.openClipboard(ctx, f)
	case f.isFolder(): // as an earlier attempt found
		c.openMembers(ctx, f)
		return nil
	case f.found: // by an earlier attempt
		return c.notRead(f, c.openAs(ctx, f, f.path))
	case isRemoteURL(f.given):
		return rejected(omittedRemote, "Download the image to a file, and give its path.")
	case strings.HasPrefix(f.given, "data:image/"): // an error that quoted it would put image data in the log
		return rejected("`"+f.argument+"` is a data URL, not a path", "Save the image to a file, and give its path.")
	}
	err := c.openAs(ctx, f, f.given)
	if isAbsent(err) {
		respelled, impossible := f.environment.Respell(ctx, f.given)
		if impossible != nil {
			err = impossible
		} else if respelled != f.given && respelled != "" {
			err = c.openRepaired(ctx, f, respelled)
		}
	}
	if isAbsent(err) && !errors.As(err, new(*failure)) {
		err = c.openGlob(ctx, f, err)
	}
	if errors.Is(err, fs.ErrNotExist) {
		twins, near := f.environment.Lookalikes(ctx, f.path)
		if len(twins) != 1 {
			return missing(f, err, twins, near)
		}
		err = c.openRepaired(ctx, f, twins[0])
		c.notes.add(true, "no file has exactly that name; read %s, which differs only in its kind of space or "+
			"its encoding", inASCII(f.path))
	}
	return c.notRead(f, err)
}

// isAbsent includes a denied path, so that what follows cannot tell whether it exists.
func isAbsent(err error) bool {
	unresolved := err != nil && !errors.As(err, new(*env.Error))
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, env.ErrDenied) || unresolved
}

// openAs opens f under one spelling of its path.
func (c *call) openAs(ctx context.Context, f *file, spelling string) error {
	f.path, f.spelling = spelling, spelling
	path, err := f.environment.Resolve(ctx, spelling)
	if err != nil {
		return err
	}
	f.path = path
	opened, err := f.environment.Open(ctx, path)
	if errors.Is(err, env.ErrDirectory) {
		return c.openFolder(ctx, f, err)
	}
	if err != nil {
		return err
	}
	f.found, f.opened = true, newBlob(opened, c.attempt, c.settings.MaxFileBytes)
	f.blob = f.opened
	return c.checkOpened(opened)
}

// checkOpened refuses a file that is too large even to be read in parts.
func (c *call) checkOpened(opened *env.Blob) error {
	if c.settings.LargeLocalFiles && opened.File() != nil {
		return nil
	}
	return checkSize(opened.Size(), c.settings.MaxFileBytes)
}

// openBytes opens f as content that is in no file.
func (c *call) openBytes(f *file, data []byte) error {
	f.path, f.blob = f.given, memoryBlob{bytes.NewReader(data), data}
	return c.notRead(f, checkSize(f.blob.Size(), c.settings.MaxFileBytes))
}

// close releases what open took.
func (f *file) close() {
	if f.opened != nil {
		f.opened.Close()
	}
	if f.members != nil {
		f.members.close()
	}
	f.blob, f.opened = nil, nil
}

// readFailure words the failed read, if any, that lies behind an error of the work.
// prep knows only that it got no bytes.
func (c *call) readFailure(f *file, workErr error) error {
	if f.isFolder() {
		path, cause := f.members.culprit(workErr)
		return c.notRead(&file{environment: f.environment, given: path, path: path}, cause)
	}
	if f.opened == nil {
		return nil
	}
	return c.notRead(f, f.opened.failure(workErr))
}

// openRepaired shows the hooks the new path first. They may change it again, but it is too late for the other
// arguments.
func (c *call) openRepaired(ctx context.Context, f *file, path string) error {
	f.path = path
	left, err := c.showPath(ctx, f, path)
	if err != nil {
		return err
	}
	c.Arguments = left
	return c.openAs(ctx, f, parseFields(left).text(f.argument))
}

// showPath shows the hooks the call with this path for f, and returns the arguments that they leave.
func (c *call) showPath(ctx context.Context, f *file, path string) (json.RawMessage, error) {
	shown := encode(parseFields(c.Arguments).with(f.argument, path))
	left, err := c.preHooks(ctx, shown)
	if err != nil {
		return nil, err
	}
	if !sameBut(f.argument, shown, left) {
		return nil, rejected(
			fmt.Sprintf("a PreToolUse hook changed more than `%s` after that was repaired", f.argument),
			fmt.Sprintf("Call again with `%s`.", echo(path)))
	}
	return left, nil
}

// sameBut compares two objects by value, apart from one field.
func sameBut(name string, a, b json.RawMessage) bool {
	var values [2]any
	for i, object := range []json.RawMessage{a, b} {
		others := parseFields(object)
		delete(others, name)
		_ = json.Unmarshal(encode(others), &values[i]) // it has just been encoded
	}
	return reflect.DeepEqual(values[0], values[1])
}

// notRead words the error of opening or reading a file. It is nil if err is.
func (c *call) notRead(f *file, err error) error {
	c.attempt.noteOutage(err)
	switch {
	case err == nil, errors.As(err, new(*failure)), errors.Is(err, context.DeadlineExceeded):
		return err
	case !errors.As(err, new(*env.Error)):
		return unresolvable(f.given, f.environment.Cwd(), err)
	}
	return unreadable(f.path, err)
}

// missing is the failure for a file that does not exist, with the names that it may have meant.
func missing(f *file, err error, twins, near []string) error {
	failure := unreadable(f.path, err)
	if len(twins) > 1 {
		failure.advice = "Several names differ from it only in their kind of space or their encoding: " +
			inASCII(twins...) + ". Give one exactly."
		return failure
	}
	failure.advice = fmt.Sprintf("In environment `%s`, relative paths start from `%s`.",
		f.environment.ID(), echo(f.environment.Cwd()))
	switch {
	case f.matchesNothing:
		failure.advice = "No picture matches it as a glob. " + failure.advice
	case f.given == clipboardPath:
		failure.advice = "The clipboard can be read only if the user starts the server with --clipboard."
	}
	if len(near) > 0 {
		failure.advice += " Near names: `" + escaped(strings.Join(near, "`, `")) + "`."
	}
	return failure
}

func isRemoteURL(path string) bool {
	scheme, _, found := strings.Cut(strings.TrimLeft(path, ` "'`), "://")
	return found && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}
