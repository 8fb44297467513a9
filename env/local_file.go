package env

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"
)

// localFile is an open file on this machine.
type localFile struct {
	file   *os.File
	opened fs.FileInfo
}

func (f localFile) readRange(p []byte, offset int64) error {
	if _, err := f.file.ReadAt(p, offset); errors.Is(err, io.EOF) {
		return errChanged
	} else if err != nil {
		return err
	}
	// The ctime is left out: it also moves when another file takes this one's name, which harms no reader.
	now, err := f.file.Stat()
	if err == nil && !sameStamp(f.opened, now) {
		return errChanged
	}
	return err
}

func sameStamp(a, b fs.FileInfo) bool { return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) }

// readAll reads to the end, which a growing file may have moved.
func (f localFile) readAll(limit int64) ([]byte, error) {
	buffer := bytes.NewBuffer(make([]byte, 0, f.opened.Size()+bytes.MinRead))
	n, err := buffer.ReadFrom(io.NewSectionReader(f.file, 0, max(limit, limit+1)))
	if err != nil {
		return nil, err
	}
	return buffer.Bytes(), CheckSize(n, limit)
}

func (f localFile) close() { f.file.Close() }

// fineSettleTime takes the place of settleTime for stamps with fractions of a second, which move with the
// system's timer tick.
const fineSettleTime = 100 * time.Millisecond

// version is given a time from before the file was examined.
func (f localFile) version(now time.Time) string {
	id, changed, err := identify(f.file)
	if err != nil {
		return ""
	}
	modified := f.opened.ModTime()
	wait := fineSettleTime
	if changed.Nanosecond() == 0 || modified.Nanosecond() == 0 && now.Sub(modified) < settleTime {
		wait = settleTime
	}
	if now.Sub(changed) < wait || now.Sub(modified) < wait {
		return ""
	}
	return fmt.Sprintf("local %s %d %d %d", id, f.opened.Size(), modified.UnixNano(), changed.UnixNano())
}
