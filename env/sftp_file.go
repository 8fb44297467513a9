package env

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"
	"sync/atomic"
	"time"

	"viewimage/env/fault"

	"github.com/pkg/sftp"
)

// sftpFile is an open handle. It counts as a user of its session until it is closed.
type sftpFile struct {
	*blockCache
	ctx     context.Context
	files   *sftpFiles
	session *session
	handle  *sftp.File
	opened  fs.FileInfo
	reading atomic.Int32
	left    sync.Once
}

const sftpBlock = 64 << 10

func (f *sftpFiles) open(ctx context.Context, path string, _ bool) (*Blob, error) {
	asked := time.Now()
	path = f.onWire(path)
	file, s, err := joinAndDo(ctx, f, func(client *sftp.Client) (*sftpFile, error) {
		info, err := client.Stat(path) // first, since opening a FIFO blocks the whole session
		if err != nil {
			return nil, err
		}
		if err := checkRegular(info.Mode()); err != nil {
			return nil, err
		}
		handle, err := client.Open(path)
		if err != nil {
			return nil, failure(fault.Unreadable, err)
		}
		if ctx.Err() != nil { // nobody waits for the handle
			handle.Close()
			return nil, ctx.Err()
		}
		return &sftpFile{ctx: ctx, files: f, handle: handle, opened: info}, nil
	})
	if err != nil {
		return nil, err
	}
	size := max(file.opened.Size(), 0)
	file.session = s
	file.blockCache = newBlockCache(size, sftpBlock, file.fetchUnchanged)
	return &Blob{ctx: ctx, file: file, size: size, version: f.version(path, file.opened, asked)}, nil
}

// version cannot ask for the remote's clock, which may be wrong by years. But once a stamp has been seen for
// settleTime, that clock has moved past it, whatever it shows.
func (f *sftpFiles) version(path string, info fs.FileInfo, asked time.Time) string {
	modified := info.ModTime().Unix()
	if modified == 0 { // the remote sends no times
		return ""
	}
	version := fmt.Sprintf("sftp %q %q %d %d", f.argv, path, info.Size(), modified)
	firstSeen, seen, _ := f.firstSeen.PeekOrAdd(version, time.Now())
	if !seen || asked.Sub(firstSeen) < settleTime {
		return ""
	}
	return version
}

func (f *sftpFile) fetchUnchanged(offset, length int64) ([]byte, error) {
	return f.do(func() ([]byte, error) {
		data, err := f.download(offset, length)
		if err != nil {
			return nil, err
		}
		// Not every server can examine a handle.
		if now, err := f.handle.Stat(); err == nil && !sameStamp(f.opened, now) {
			return nil, errChanged
		}
		return data, nil
	})
}

func (f *sftpFile) readAll(int64) ([]byte, error) {
	return f.do(func() ([]byte, error) { return f.download(0, f.fileSize) })
}

// download fills a buffer of its own, since it may go on after its caller has given up.
func (f *sftpFile) download(offset, length int64) ([]byte, error) {
	data := make([]byte, length)
	for at := int64(0); at < length && f.ctx.Err() == nil; at += maxFetch {
		// A large ReadAt keeps many requests in flight.
		if _, err := f.handle.ReadAt(data[at:min(at+maxFetch, length)], offset+at); err != nil {
			return nil, err
		}
	}
	return data, f.ctx.Err()
}

// do runs a read in the file's session, and says why it failed.
func (f *sftpFile) do(read func() ([]byte, error)) ([]byte, error) {
	f.reading.Add(1)
	defer f.reading.Add(-1)
	if err := f.ctx.Err(); err != nil { // the time was not spent on the remote
		return nil, err
	}
	s := f.session
	data, err := runInSession(f.ctx, s, func(*sftp.Client) ([]byte, error) { return read() })
	switch {
	case err == nil, isAnswer(err), errors.Is(err, errChanged), errors.Is(err, fs.ErrClosed):
		return data, err
	case errors.Is(err, io.EOF) && s.responds(f.ctx):
		return nil, errors.New("it got shorter while it was being read")
	case f.ctx.Err() != nil:
		f.leave(f.ctx.Err())
		return nil, whyUnanswered(f.ctx, &s.activity, &s.message)
	}
	return nil, s.endWithReason(err)
}

func (f *sftpFile) leave(why error) { f.left.Do(func() { f.files.leave(f.session, why) }) }

func (f *sftpFile) close() {
	// A cancelled call closes its file without waiting for its read, which then would find that it has left.
	if f.reading.Load() > 0 {
		f.leave(f.ctx.Err())
	}
	f.leave(nil)
	go func() { // the remote may hang
		_, _ = runInSession(f.session.ctx, f.session, func(*sftp.Client) (any, error) { return nil, f.handle.Close() })
	}()
}
