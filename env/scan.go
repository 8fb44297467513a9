package env

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pkg/sftp"
	"golang.org/x/sync/errgroup"

	"viewimage/env/lazy"
)

func (localFiles) scan(ctx context.Context, s scan) ([]contents, error) {
	all := make([]contents, len(s.folders))
	for i, folder := range s.folders {
		found, err := readLocalFolder(folder, s.followed, func(f *os.File) ([]fs.DirEntry, error) {
			return f.ReadDir(s.limit + 1)
		})
		s.limit -= len(found)
		if s.limit < 0 {
			return nil, errTooManyEntries
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		all[i].err = err
		for _, e := range found {
			stat := func() (fs.FileInfo, error) { return os.Stat(filepath.Join(folder, e.Name())) }
			all[i].entries = append(all[i].entries, newEntry(e.Name(), e.Type(), s, stat))
		}
	}
	return all, nil
}

func (f *sftpFiles) scan(ctx context.Context, s scan) ([]contents, error) {
	var count atomic.Int64
	all := make([]contents, len(s.folders))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(remoteRequests)
	for i, folder := range s.folders {
		group.Go(func() error {
			if count.Load() > int64(s.limit) {
				return nil
			}
			entries, err := f.scanFolder(ctx, f.onWire(folder), s)
			if err != nil && !isAnswer(err) {
				return err
			}
			all[i] = contents{entries, err}
			count.Add(int64(len(entries)))
			return nil
		})
	}
	err := group.Wait()
	if count.Load() > int64(s.limit) {
		return nil, errTooManyEntries
	}
	return all, err
}

func (f *sftpFiles) scanFolder(ctx context.Context, folder string, s scan) ([]entry, error) {
	found, err := overSFTP(ctx, f, func(client *sftp.Client) ([]fs.FileInfo, error) {
		return client.ReadDirContext(ctx, folder)
	})
	if err != nil {
		return nil, err
	}
	entries := make([]entry, len(found))
	if len(found) > s.limit { // only their number matters
		return entries, nil
	}
	var links errgroup.Group
	links.SetLimit(remoteRequests)
	for i, info := range found {
		if info.Mode()&fs.ModeSymlink == 0 {
			entries[i] = newEntry(info.Name(), info.Mode(), s, func() (fs.FileInfo, error) { return info, nil })
			continue
		}
		links.Go(func() (lost error) {
			entries[i] = newEntry(info.Name(), info.Mode(), s, func() (fs.FileInfo, error) {
				target, err := overSFTP(ctx, f, func(client *sftp.Client) (fs.FileInfo, error) {
					return client.Stat(path.Join(folder, info.Name()))
				})
				if !isAnswer(err) {
					lost = err
				}
				return target, err
			})
			return lost
		})
	}
	return entries, links.Wait()
}

// maxScanAnswer has room for the most entries with long names, twice over for their times.
const maxScanAnswer = 64 << 20

func (f execFiles) scan(ctx context.Context, s scan) (all []contents, err error) {
	for _, batch := range batches(s.folders) {
		args := append([]string{strconv.Itoa(s.limit), strconv.FormatBool(s.NewestFirst)}, batch...)
		answer, err := f.run(ctx, maxScanAnswer, "scan", args...)
		if err != nil {
			return nil, err
		}
		found, err := parseScan(string(answer))
		if err != nil || len(found) != len(batch) {
			return nil, cmp.Or(err, errGarbled)
		}
		for _, folder := range found {
			s.limit -= len(folder.entries)
		}
		all = append(all, found...)
	}
	return all, nil
}

// parseScan reads the answer of exec.sh's scan.
func parseScan(answer string) (all []contents, err error) {
	var folder contents
	for field := range strings.SplitSeq(strings.TrimSuffix(answer, "\x00"), "\x00") {
		if field == "" {
			return nil, errGarbled
		}
		switch kind, text := field[0], field[1:]; kind {
		case '+':
			return nil, errTooManyEntries
		case '!':
			folder.err = cmp.Or(scriptRefusals[text], errGarbled)
		case '=':
			times := parseTimes(text)
			for i, e := range folder.entries {
				folder.entries[i].modified = times[e.name]
			}
			all, folder = append(all, folder), contents{}
		case byte(fileEntry), byte(linkEntry), byte(folderEntry), byte(otherEntry):
			folder.entries = append(folder.entries, entry{name: text, kind: entryKind(kind)})
		default:
			return nil, errGarbled
		}
	}
	return all, nil
}

// timeLine has whole seconds, a date with their fraction, and a name between slashes, which no name can hold.
var timeLine = lazy.Regexp(`(-?\d+) [^./]*(\.\d+)?[^/]*/([^/]+)/\n`)

func parseTimes(text string) map[string]time.Time {
	times := map[string]time.Time{}
	for _, match := range timeLine().FindAllStringSubmatch(text, -1) {
		seconds, _ := strconv.ParseInt(match[1], 10, 64) // the pattern has checked the digits
		fraction, _ := time.ParseDuration("0" + match[2] + "s")
		times[match[3]] = time.Unix(seconds, 0).Add(fraction)
	}
	return times
}
