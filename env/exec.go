package env

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"viewimage/env/child"
)

//go:embed exec.sh
var script string

// execFiles are those behind a prefix such as "docker exec NAME".
type execFiles struct {
	prefix []string
}

const (
	scriptMark = "viewimage\x00" // what comes before it is the prefix's own chatter
	maxAnswer  = 4 << 20         // of all but a file's content
)

// run returns what the script printed, even when it fails.
func (f execFiles) run(ctx context.Context, limit int64, job string, args ...string) ([]byte, error) {
	var message child.Message
	var output activity
	out := child.Output{Limit: max(limit, limit+maxAnswer)}
	cmd := child.Command(ctx, slices.Concat(f.prefix, []string{"sh", "-c", script, job}, args)...)
	cmd.Stdout, cmd.Stderr = io.MultiWriter(&out, &output), &message
	err := cmd.Run()
	_, answer, marked := bytes.Cut(out.Data, []byte(scriptMark))
	switch {
	case ctx.Err() != nil:
		return answer, whyUnanswered(ctx, &output, &message)
	case err != nil:
		// Not wrapped: a missing program must not read as a missing file.
		return answer, fmt.Errorf("%s failed: %s", f.prefix[0], cmp.Or(message.String(), err.Error()))
	case !marked:
		return nil, fmt.Errorf("%s did not run the arguments that follow it", f.prefix[0])
	}
	return answer, nil
}

// fields runs a job whose answer is texts that each end in NUL.
func (f execFiles) fields(ctx context.Context, job string, args ...string) ([]string, error) {
	answer, err := f.run(ctx, 0, job, args...)
	fields := strings.Split(string(answer), "\x00")
	return fields[:len(fields)-1], err
}

var errGarbled = errors.New("the remote's answer is garbled; the prefix must not use a terminal")

func (f execFiles) folders(ctx context.Context) (start, home string, err error) {
	fields, err := f.fields(ctx, "folders")
	if err != nil || len(fields) != 2 {
		return "", "", cmp.Or(err, errGarbled)
	}
	return fields[0], fields[1], nil
}

func (f execFiles) follow(ctx context.Context, paths []string) ([]string, error) {
	followed, err := f.fields(ctx, "follow", paths...)
	if err != nil || len(followed) != len(paths) {
		return nil, cmp.Or(err, errGarbled)
	}
	if slices.Contains(followed, "") {
		return nil, errUnfollowable
	}
	return followed, nil
}

func (f execFiles) list(ctx context.Context, folder string, _ bool) ([]string, error) {
	names, err := f.fields(ctx, "list", folder)
	if err == nil && len(names) == 0 {
		return nil, errMissing
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "." || name == ".." }), err
}

func (execFiles) syntax() syntax { return posix }

func (execFiles) close() {}
