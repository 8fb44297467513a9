package env

import (
	"context"
	"errors"
	"io/fs"
	"sync"
	"sync/atomic"
	"time"

	"viewimage/env/fault"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/pkg/sftp"
)

// sftpFiles are those behind a program that speaks SFTP.
type sftpFiles struct {
	argv      []string
	firstSeen *lru.Cache[string, time.Time] // when each version of a file was first opened
	windows   atomic.Bool

	mu      sync.Mutex
	current *session
	running sync.WaitGroup
}

func newSFTPFiles(argv []string) *sftpFiles {
	firstSeen, _ := lru.New[string, time.Time](1024) // the size is positive
	return &sftpFiles{argv: argv, firstSeen: firstSeen}
}

func (f *sftpFiles) folders(ctx context.Context) (start, home string, err error) {
	start, err = overSFTP(ctx, f, (*sftp.Client).Getwd)
	if drivePrefix().MatchString(forwardSlashes(start)) { // as in /C:/Users/me
		f.windows.Store(true)
	}
	return start, start, err
}

func (f *sftpFiles) syntax() syntax {
	if f.windows.Load() {
		return remoteWindows
	}
	return posix
}

// onWire spells a path as the server does.
func (f *sftpFiles) onWire(p string) string {
	if !f.windows.Load() {
		return p
	}
	if driveFirst().MatchString(p) {
		p = "/" + p
	}
	return forwardSlashes(p)
}

func (f *sftpFiles) follow(ctx context.Context, paths []string) ([]string, error) {
	return overSFTP(ctx, f, func(client *sftp.Client) ([]string, error) {
		// Paths share their first names, and each question is a round trip.
		known := map[string]string{}
		return f.syntax().followLinks(paths, func(p string) (string, error) {
			if _, ok := known[p]; !ok {
				target, err := linkTarget(client, f.onWire(p))
				if err != nil {
					return "", err
				}
				known[p] = target
			}
			return known[p], nil
		})
	})
}

// linkTarget is "" for what is no link. It fails if the remote will not say.
func linkTarget(client *sftp.Client, path string) (string, error) {
	info, err := client.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist), err == nil && info.Mode()&fs.ModeSymlink == 0:
		return "", nil
	case err == nil:
		var target string
		if target, err = client.ReadLink(path); err == nil {
			return target, nil
		}
	}
	if isAnswer(err) {
		return "", errUnfollowable
	}
	return "", err
}

func (f *sftpFiles) list(ctx context.Context, folder string, _ bool) ([]string, error) {
	return overSFTP(ctx, f, func(client *sftp.Client) (names []string, err error) {
		entries, err := client.ReadDirContext(ctx, f.onWire(folder))
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		return names, err
	})
}

// isAnswer tells the remote's answer about a file from a failed connection.
func isAnswer(err error) bool {
	if known, ok := errors.AsType[*fault.Error](err); ok && known.Kind != fault.Unreadable {
		return true
	}
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) || errors.Is(err, errUnfollowable) ||
		errors.As(err, new(*sftp.StatusError))
}

// overSFTP does work in the current session, or in a new one.
func overSFTP[T any](ctx context.Context, f *sftpFiles, work func(*sftp.Client) (T, error)) (T, error) {
	result, s, err := joinAndDo(ctx, f, work)
	if err == nil {
		f.leave(s, nil)
	}
	return result, err
}

// joinAndDo is overSFTP for a caller that goes on using the session. After a success, the caller must leave it.
func joinAndDo[T any](ctx context.Context, f *sftpFiles, work func(*sftp.Client) (T, error)) (T, *session, error) {
	for retried := false; ; retried = true {
		s, reused := f.join()
		result, err := runInSession(ctx, s, work)
		if err == nil {
			return result, s, nil
		}
		f.leave(s, ctx.Err())
		if isAnswer(err) {
			return result, nil, err
		}
		if ctx.Err() != nil {
			return result, nil, whyUnanswered(ctx, &s.activity, &s.message)
		}
		kind := fault.NotFound
		if errors.Is(err, fault.Unreadable) {
			kind = fault.Unreadable
		}
		// A connection may have died while it was idle.
		if why := s.endWithReason(err); retried || !reused || kind == fault.Unreadable {
			return result, nil, failure(kind, why)
		}
	}
}

func (f *sftpFiles) join() (s *session, reused bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.current == nil || f.current.ctx.Err() != nil {
		f.current = newSession(f.argv, &f.running)
	}
	f.current.users++
	return f.current, f.current.connected.Load()
}

// leave ends a session that has hung. After a cancel or a slow read, it does so
// only if that harms no other call.
func (f *sftpFiles) leave(s *session, why error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if s.users--; errors.Is(why, context.DeadlineExceeded) && !s.activity.isRecent() || why != nil && s.users == 0 {
		s.stop(why)
	}
}

func (f *sftpFiles) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.current != nil {
		f.current.stop(nil)
	}
	f.running.Wait()
}
