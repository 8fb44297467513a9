package handler

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"time"

	"viewimage/env"
	"viewimage/env/fault"
	"viewimage/handler/internal/open"
	"viewimage/handler/internal/schedule"
	"viewimage/handler/internal/wording"
	"viewimage/prep"
)

// work is a tool's own part of a call: it makes the result from the open files.
type work func(context.Context, prep.Options) (Result, error)

func folderOrFile(environment *env.Environment, argument, path string) *open.File {
	return &open.File{
		Environment: environment, Argument: argument, Given: path, MayBeFolder: true, Members: prep.IsPictureName,
	}
}

// route is the ids of the environments of a call's first and last file.
type route [2]string

// inLane waits for its turn, opens the call's files, and does its work.
func (c *call) inLane(ctx context.Context, work work) (result Result, err error) {
	first, last := c.files[0], c.files[len(c.files)-1]
	queue, began := c.queues[route{first.Environment.ID(), last.Environment.ID()}], false
	c.leave, err = queue.Run(ctx, c.settings.Timeout, func(ctx context.Context, attempt *schedule.Attempt) (err error) {
		c.attempt, began = attempt, true
		if result, err = c.openAndWork(prep.WithScheduler(ctx, attempt), work); errors.Is(err, env.ErrNoAnswer) {
			queue.FailWaiters(fault.NotFound.Errorf("%v", errors.Unwrap(c.voice.Failure(err))))
		}
		return err
	})
	if err != nil && !began {
		err = fault.Subject{Path: first.Given}.Wrap(err)
	}
	return result, err
}

func (c *call) openAndWork(ctx context.Context, work work) (Result, error) {
	opener := &open.Opener{
		Attempt: c.attempt, MaxFileBytes: c.settings.MaxFileBytes, LargeLocalFiles: c.settings.LargeLocalFiles,
		Stdin: c.Stdin,
	}
	if c.settings.Clipboard {
		opener.Clipboard = c.checkClipboard
	}
	if len(c.hooks(PreToolUse)) > 0 {
		opener.Review = c.reviewPath
	}
	defer opener.Close()
	for _, f := range c.files {
		if err := opener.Open(ctx, f); err != nil {
			return Result{}, c.voice.NotOpened(f, err)
		}
	}
	result, err := c.withinCap(ctx, work)
	if err == nil {
		return result, nil
	}
	for _, f := range c.files {
		side := fault.Of(err).Side
		if side != "" && side != f.Argument {
			continue
		}
		if cause := f.Cause(err); cause != nil {
			return Result{}, cause
		}
		if side == "" || errors.Is(err, fault.NotFound) {
			err = fault.Subject{Path: f.Path}.Wrap(err)
		}
	}
	return Result{}, err
}

func (c *call) checkClipboard(f *open.File) error {
	isLocal := func(e env.Config) bool { return e.ID == "local" && e.ID == f.Environment.ID() && e.Local() }
	switch {
	case c.settings.Reviewer:
		return wording.ClipboardInReview
	case !slices.ContainsFunc(c.settings.Environments, isLocal):
		return wording.ClipboardIsNotThere
	}
	return nil
}

// reviewPath implements [open.Opener.Review]. The hooks may change the path again, but it is too late for the other
// arguments.
func (c *call) reviewPath(ctx context.Context, f *open.File, path string, isRepair bool) (string, error) {
	shown := encode(parseFields(c.Arguments).with(f.Argument, path))
	left, err := c.preHooks(ctx, shown)
	if err != nil {
		return "", err
	}
	if !sameBut(f.Argument, shown, left) {
		return "", wording.RewrittenTooLate(f.Argument, path)
	}
	if isRepair {
		c.Arguments = left
	}
	return parseFields(left).text(f.Argument), nil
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

// views are the files that a picture of these pages of f is to be notified for.
func views(f *open.File, pages []prep.Page) (all []View) {
	if !f.IsFolder() {
		return []View{{f.Path, f.Environment.ID()}}
	}
	for _, p := range pages {
		all = append(all, View{f.MemberPath(p.Number - 1), f.Environment.ID()})
	}
	return all
}

// ClipboardProgram returns the path of the program that [Settings.Clipboard] needs here. Its error says what to do.
func ClipboardProgram() (string, error) { return open.ClipboardProgram() }

// deadline is when work that can be left to a later call stops. The rest of the time is for the reply.
func (c *call) deadline() time.Time { return time.Now().Add(c.attempt.Remaining() * 4 / 5) }
