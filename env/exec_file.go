package env

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"viewimage/env/fault"
)

var scriptRefusals = map[string]error{
	"missing":    errMissing,
	"closed":     fs.ErrPermission,
	"unreadable": fault.Unreadable.Wrap(fs.ErrPermission),
	"directory":  checkRegular(fs.ModeDir),
	"pipe":       checkRegular(fs.ModeNamedPipe),
	"special":    checkRegular(fs.ModeIrregular),
}

var errCutShort = errors.New("the remote stopped before the end of the file")

// execBlock is large because each fetch costs a process.
const execBlock = 1 << 20

// execFile is a file behind an exec prefix. Nothing stays open there, so each fetch checks the file's stamp.
type execFile struct {
	*blockCache
	ctx   context.Context
	files execFiles
	path  string
	stamp string // as the script prints it; "" if the remote has no stat program
}

func (f execFiles) open(ctx context.Context, path string, _ bool) (*Blob, error) {
	return f.fetch(ctx, path, smallFile)
}

// fetch has a file of at most prefetch bytes sent at once.
func (f execFiles) fetch(ctx context.Context, path string, prefetch int64) (*Blob, error) {
	answer, err := f.run(ctx, prefetch, "open", path, strconv.FormatInt(prefetch, 10))
	head, data, _ := bytes.Cut(answer, []byte("\n"))
	if refusal := scriptRefusals[string(head)]; refusal != nil {
		return nil, refusal
	}
	sizeText, rest, _ := strings.Cut(string(head), ";")
	clock, stamp, _ := strings.Cut(rest, ";")
	size, notSize := strconv.ParseInt(sizeText, 10, 64)
	if notSize != nil || size < 0 {
		return nil, cmp.Or(err, errGarbled)
	}
	blob := &Blob{ctx: ctx, size: max(size, int64(len(data)))}
	if blob.size == size && isSettled(clock, stamp) {
		blob.version = fmt.Sprintf("exec %q %q %s", f.prefix, path, stamp)
	}
	if blob.size > prefetch {
		file := &execFile{ctx: ctx, files: f, path: path, stamp: stamp}
		file.blockCache = newBlockCache(blob.size, execBlock, file.fetchUnchanged)
		blob.file = file
		return blob, nil
	}
	if err != nil || int64(len(data)) < size {
		return nil, failure(fault.Unreadable, cmp.Or(err, errCutShort))
	}
	blob.file = fetchedFile(data)
	return blob, nil
}

// isSettled reports whether, by the remote's clock, a rewrite would change the stamp.
func isSettled(clock, stamp string) bool {
	var now, modified, changed int64
	if _, err := fmt.Sscan(clock+" "+stamp, &now, &modified, &changed); err != nil {
		return false
	}
	return now-max(modified, changed) >= int64(settleTime/time.Second)
}

func (f *execFile) fetchUnchanged(offset, length int64) ([]byte, error) {
	first := strconv.FormatInt(offset/execBlock, 10)
	count := strconv.FormatInt((length+execBlock-1)/execBlock, 10)
	answer, err := f.files.run(f.ctx, length, "range", f.path, strconv.Itoa(execBlock), first, count)
	if err != nil {
		return nil, err
	}
	data, unchanged := bytes.CutSuffix(answer, []byte(";"+f.stamp+"\n"))
	switch {
	case !bytes.HasSuffix(answer, []byte("\n")):
		return nil, errCutShort
	case !unchanged || int64(len(data)) != length:
		return nil, errChanged
	}
	return data, nil
}

// readAll opens the file again, to have it sent by one command.
func (f *execFile) readAll(limit int64) ([]byte, error) {
	blob, err := f.files.fetch(f.ctx, f.path, limit)
	if err != nil {
		return nil, err
	}
	return blob.ReadAll(limit)
}

func (*execFile) close() {}

// fetchedFile is a file whose content came when it was opened.
type fetchedFile []byte

func (f fetchedFile) readRange(p []byte, offset int64) error {
	copy(p, f[offset:])
	return nil
}

func (f fetchedFile) readAll(int64) ([]byte, error) { return f, nil }
func (fetchedFile) close()                          {}
