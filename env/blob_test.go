//go:build unix

package env

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"viewimage/env/fault"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func needProgram(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skipf("needs the program %s", name)
	}
	return path
}

// testEnvironment is rooted in a folder of its own. A remote one copies all that it sends to the file named sent.
type testEnvironment struct {
	*Environment
	dir, sent string
}

func inEachKind(t *testing.T, test func(*testing.T, testEnvironment)) {
	for _, kind := range []string{"local", "sftp", "exec", "busybox"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			dir, sent := must(filepath.EvalSymlinks(t.TempDir())), filepath.Join(t.TempDir(), "sent")
			recorded := func(argv ...string) []string {
				return append([]string{needProgram(t, "sh"), "-c", `"$@" | tee -a "$0"`, sent}, argv...)
			}
			config := Config{Cwd: dir, Rules: []Rules{{Roots: []string{"."}, Deny: []string{"secret*"}}}}
			switch kind {
			case "sftp":
				config.SFTP = recorded(needProgram(t, "/usr/lib/openssh/sftp-server"))
			case "exec":
				config.Exec = recorded()
			case "busybox":
				busybox, bin := needProgram(t, "busybox"), t.TempDir()
				check(t, exec.Command(busybox, "--install", "-s", bin).Run())
				config.Exec = recorded(busybox, "env", "-i", "PATH="+bin)
			}
			e := New(config)
			defer e.Close()
			test(t, testEnvironment{e, dir, sent})
		})
	}
}

func (e testEnvironment) write(t *testing.T, name string, data []byte) string {
	path := filepath.Join(e.dir, name)
	check(t, os.WriteFile(path, data, 0o644))
	return path
}

func (e testEnvironment) mustOpen(t *testing.T, path string) *Blob {
	t.Helper()
	blob, err := e.Open(t.Context(), path)
	check(t, err)
	t.Cleanup(func() { blob.Close() })
	return blob
}

func noise(size int) []byte {
	data := make([]byte, size)
	must(rand.NewChaCha8([32]byte{}).Read(data))
	return data
}

func wantKind(t *testing.T, err error, want fault.Kind) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("got %#v, want %q", err, want)
	}
}

func TestRangeOfAHugeFileCostsLittle(t *testing.T) {
	inEachKind(t, func(t *testing.T, e testEnvironment) {
		const size, middle = 1 << 40, 1<<39 - 2
		file := must(os.OpenFile(e.write(t, "huge", nil), os.O_WRONLY, 0))
		must(file.WriteAt([]byte("middle"), middle))
		check(t, errors.Join(file.Truncate(size), file.Close()))
		blob, got := e.mustOpen(t, file.Name()), make([]byte, 6)
		for range 50 {
			if _, err := blob.ReadAt(got, middle); err != nil || string(got) != "middle" || blob.Size() != size {
				t.Fatalf("read %q of %d bytes: %v", got, blob.Size(), err)
			}
		}
		_, err := blob.ReadAll(1 << 30)
		wantKind(t, err, fault.TooLarge)
		if !e.config.Local() {
			if sent := must(os.Stat(e.sent)).Size(); sent > 2*execBlock+4096 {
				t.Errorf("the remote sent %d bytes", sent)
			}
		}
	})
}

func TestRangesAgreeWithTheContent(t *testing.T) {
	inEachKind(t, func(t *testing.T, e testEnvironment) {
		for _, size := range []int{0, 1000, cachedBytes + execBlock + 17} {
			data := noise(size)
			blob := e.mustOpen(t, e.write(t, "it's $(a)\n", data))
			var readers sync.WaitGroup
			for seed := range uint64(3) {
				readers.Go(func() {
					random := rand.New(rand.NewPCG(seed, 0))
					for range 10 {
						offset, got := random.IntN(size+1), make([]byte, 1+random.IntN(1<<random.IntN(25)))
						want := data[offset:min(offset+len(got), size)]
						n, err := blob.ReadAt(got, int64(offset))
						if !bytes.Equal(got[:n], want) || errors.Is(err, io.EOF) != (n < len(got)) {
							t.Errorf("%d bytes at %d of %d: got %d, %v", len(got), offset, size, n, err)
						}
					}
				})
			}
			readers.Wait()
			if all, err := blob.ReadAll(int64(size)); err != nil || !bytes.Equal(all, data) {
				t.Errorf("all of %d bytes: got %d, %v", size, len(all), err)
			}
		}
	})
}

func TestChangedFileIsNotMixedWithTheOld(t *testing.T) {
	inEachKind(t, func(t *testing.T, e testEnvironment) {
		const size = smallFile + execBlock
		for _, newSize := range []int{size, size + 1, 10} {
			path := e.write(t, "a", noise(size))
			check(t, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)))
			blob := e.mustOpen(t, path)
			must(blob.ReadAt(make([]byte, 9), 0))
			e.write(t, "a", make([]byte, newSize))
			_, err := blob.ReadAt(make([]byte, 9), smallFile)
			wantKind(t, err, fault.Unreadable)
		}
	})
}

func TestVersionTellsARewrite(t *testing.T) {
	t.Parallel()
	inEachKind(t, func(t *testing.T, e testEnvironment) {
		if !e.config.Local() {
			needProgram(t, "stat")
		}
		path := e.write(t, "a", []byte("old"))
		var old string
		for deadline := time.Now().Add(time.Minute); old == ""; time.Sleep(200 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("the file never got a version")
			}
			old = e.mustOpen(t, path).Version()
		}
		if again := e.mustOpen(t, path).Version(); again != old {
			t.Errorf("an unchanged file went from %q to %q", old, again)
		}
		e.write(t, "a", []byte("new"))
		if e.mustOpen(t, path).Version() == old {
			t.Error("a rewritten file kept its version")
		}
		// A stamp that is not yet in the past could be given again.
		check(t, os.Chtimes(path, time.Time{}, time.Now().Add(time.Hour)))
		if fresh := e.mustOpen(t, path).Version(); fresh != "" {
			t.Errorf("a fresh file has the version %q", fresh)
		}
	})
}

func TestOpenRefusesAndStops(t *testing.T) {
	inEachKind(t, func(t *testing.T, e testEnvironment) {
		denied := e.write(t, "secret", nil)
		for path, kind := range map[string]fault.Kind{
			denied: fault.NotFound, e.dir + "/missing": fault.NotFound, e.dir: fault.NotFile,
		} {
			_, err := e.Open(t.Context(), path)
			wantKind(t, err, kind)
		}
		path := e.write(t, "a", []byte("text"))
		other := e.mustOpen(t, path)
		ctx, cancel := context.WithCancel(t.Context())
		blob := must(e.Open(ctx, path))
		cancel()
		_, err := blob.ReadAt(make([]byte, 1), 0)
		wantKind(t, err, fault.Unreadable)
		check(t, errors.Join(blob.Close(), blob.Close()))
		if _, err := other.ReadAt(make([]byte, 4), 0); err != nil {
			t.Errorf("one blob's end harmed another: %v", err)
		}
	})
}

// manualDeadline is a context whose time is up when it is cancelled.
type manualDeadline struct{ context.Context }

func (c manualDeadline) Err() error {
	if c.Context.Err() != nil {
		return context.DeadlineExceeded
	}
	return nil
}

func TestRemoteThatHangsAfterOpen(t *testing.T) {
	t.Parallel()
	sh, server := needProgram(t, "sh"), needProgram(t, "/usr/lib/openssh/sftp-server")
	for name, config := range map[string]Config{
		"sftp": {SFTP: []string{sh, "-c", `"$0" | { dd bs=1 count=5000 2>/dev/null; sleep 600; }`, server}},
		"exec": {Exec: []string{sh, "-c", `[ "$4" = range ] && sleep 600; exec "$@"`, "sh"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			e := testEnvironment{Environment: New(config), dir: t.TempDir()}
			defer e.Close()
			ctx, expire := context.WithCancel(t.Context())
			defer expire()
			blob := must(e.Open(manualDeadline{ctx}, e.write(t, "a", make([]byte, smallFile+1))))
			defer blob.Close()
			time.AfterFunc(3*time.Second, expire)
			_, err := blob.ReadAt(make([]byte, 1), 0)
			wantKind(t, err, fault.Unreadable)
			if !errors.Is(err, ErrNoAnswer) {
				t.Errorf("got %v", err)
			}
		})
	}
}

// quietCancel is a context that has been cancelled, but whose waiters have not yet woken.
type quietCancel struct {
	context.Context
	cancelled *atomic.Bool
}

func (c quietCancel) Err() error {
	if c.cancelled.Load() {
		return context.Canceled
	}
	return nil
}

func TestClosingDuringACancelledReadEndsTheHungSession(t *testing.T) {
	t.Parallel()
	sh, server := needProgram(t, "sh"), needProgram(t, "/usr/lib/openssh/sftp-server")
	argv := []string{sh, "-c", `"$0" | { dd bs=1 count=5000 2>/dev/null; sleep 600; }`, server}
	e := testEnvironment{Environment: New(Config{SFTP: argv}), dir: t.TempDir()}
	defer e.Close()
	ctx := quietCancel{t.Context(), new(atomic.Bool)}
	blob := must(e.Open(ctx, e.write(t, "a", make([]byte, smallFile+1))))
	file := blob.file.(*sftpFile)
	opened := file.session.activity.last.Load()
	go func() { _, _ = blob.ReadAt(make([]byte, 1), 0) }()
	for file.session.activity.last.Load() == opened {
		time.Sleep(time.Millisecond)
	}
	ctx.cancelled.Store(true)
	blob.Close()
	if file.session.ctx.Err() == nil {
		t.Error("the session goes on")
	}
}

func TestEscapedBytesInAName(t *testing.T) {
	inEachKind(t, func(t *testing.T, e testEnvironment) {
		if os.WriteFile(e.dir+"/caf\xe9", []byte("raw"), 0o644) != nil {
			t.Skip("needs a file system that takes any bytes in a name")
		}
		escaped := e.dir + `/caf\xe9`
		if data, err := readFile(t.Context(), e, escaped, 9); string(data) != "raw" {
			t.Errorf("read %q: %v", data, err)
		}
		for _, typed := range []string{"café", "caf\ufffd"} {
			if twins, _ := e.Lookalikes(t.Context(), e.dir+"/"+typed); len(twins) != 1 || twins[0] != escaped {
				t.Errorf("the twins of %q are %q", typed, twins)
			}
		}
		e.write(t, "ü", nil)
		e.write(t, "secret\xe9", nil)
		e.write(t, `caf\xe9`, nil)
		for name, want := range map[string]error{
			`\xc3\xbc`: errMissing, `secret\xe9`: ErrDenied, `caf\xe8`: errMissing, `caf\xe9`: errAmbiguous,
		} {
			if _, err := readFile(t.Context(), e, e.dir+"/"+name, 9); !errors.Is(err, want) {
				t.Errorf("%s: got %v, want %v", name, err, want)
			}
		}
	})
}
