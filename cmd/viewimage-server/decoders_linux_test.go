package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func (c *client) children() (pids []int) {
	for _, path := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", c.cmd.Process.Pid))) {
		text, _ := os.ReadFile(path) // the thread may have ended
		for field := range strings.FieldsSeq(string(text)) {
			pids = append(pids, must(strconv.Atoi(field)))
		}
	}
	return pids
}

func TestKilledOrHungDecoderFailsOneCall(t *testing.T) {
	heavy(t)
	t.Parallel()
	c := start(t, "--cache-bytes", "0")
	c.view("quarters.png")
	if c.children() != nil {
		t.Error("a decoder started before it was needed")
	}
	hang := func() (id, pid int) {
		wantQuarters(t, c.view("quarters.heic").picture(t))
		pid = c.children()[0]
		check(t, syscall.Kill(pid, syscall.SIGSTOP))
		id = c.postView(object{"path": "quarters.heic"})
		wantQuarters(t, c.view("quarters.png").picture(t))
		return id, pid
	}
	_, pid := hang()
	check(t, syscall.Kill(pid, syscall.SIGKILL))
	c.next().wantMachineFault(t, "killed", "memory")
	id, pid := hang()
	c.cancel(id)
	c.next().wantFailure(t, "aborted")
	wantGone(t, pid)
	wantQuarters(t, c.view("quarters.heic").picture(t))
	eventually(t, "the idle decoder, and its memory, have gone", func() bool { return c.children() == nil })
}

func TestHungConverterIsHeldToTheTimeLimit(t *testing.T) {
	t.Parallel()
	dir, temporary := tempDir(t), tempDir(t)
	script(t, filepath.Join(dir, "djxl"), `PATH=/usr/bin:/bin; sleep 600; :`)
	cmd := exec.Command(binary, "--timeout", "3s")
	cmd.Env = append(os.Environ(), "PATH="+dir, "TMPDIR="+temporary)
	c := startCommand(t, cmd)
	c.postView(object{"path": "quarters.jxl"})
	pid, given := awaitProcess(t, dir+"/djxl")
	c.next().wantFailure(t, "could not be processed", "ran out of time")
	c.finish()
	wantGone(t, pid)
	left := must(os.ReadDir(temporary))
	if strings.Contains(given, "quarters") || len(left) > 0 {
		t.Errorf("it was given %q, and left %v", given, left)
	}
}

// wantMachineFault also checks that the advice is not to change the file or to install what is there.
func (r reply) wantMachineFault(t testing.TB, parts ...string) {
	t.Helper()
	r.wantFailure(t, append(parts, "could not be processed")...)
	if text := r.text(); strings.Contains(text, "another format") || strings.Contains(text, "install") {
		t.Errorf("the advice is wrong: %s", text)
	}
}

func TestDecoderThatCannotStartIsNotTheFilesFault(t *testing.T) {
	t.Parallel()
	moved := filepath.Join(tempDir(t), "server")
	output(t, exec.Command(needProgram(t, "cp"), binary, moved))
	c := startCommand(t, exec.Command(moved))
	c.view("quarters.png")
	check(t, os.Remove(moved))
	c.view("pages.pdf").wantMachineFault(t, "could not start", "Restart the server")
}

func TestMissingTemporaryFolderIsNotTheFilesFault(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	script(t, filepath.Join(dir, "djxl"), "exit 1")
	cmd := exec.Command(binary)
	cmd.Env = append(os.Environ(), "PATH="+dir, "TMPDIR="+dir+"/gone")
	startCommand(t, cmd).view("quarters.jxl").wantMachineFault(t, dir+"/gone", "TMPDIR")
}

func TestCrashedBrowserIsNotCalledMissing(t *testing.T) {
	t.Parallel()
	renderer, dir := needProgram(t, "rsvg-convert"), tempDir(t)
	script(t, filepath.Join(dir, "chromium"), "kill -KILL $$")
	const drawing = `<svg width="40" height="40"><circle r="30"/>` + needsAProgram + `</svg>`
	path := write(t, filepath.Join(dir, "grain.svg"), []byte(drawing))
	cmd := exec.Command(binary)
	cmd.Env = append(os.Environ(), "PATH="+dir)
	c := startCommand(t, cmd)
	wantParts(t, c.view(path).notes(), "not drawn: feTurbulence", "the browser crashed")
	check(t, os.Symlink(renderer, filepath.Join(dir, "rsvg-convert")))
	if notes := c.view(path).notes(); !strings.Contains(notes, "browser") || strings.Contains(notes, "installed") {
		t.Errorf("the notes are %q", notes)
	}
	// What was drawn without the browser must not be served again once the browser works.
	script(t, filepath.Join(dir, "chromium"), `PATH=/bin:/usr/bin exec `+needProgram(t, "chromium")+` "$@"`)
	if notes := c.view(path).notes(); strings.Contains(notes, "browser") {
		t.Errorf("the notes are still %q", notes)
	}
}

func TestPDFOpensWhenTheCacheIsFull(t *testing.T) {
	heavy(t)
	t.Parallel()
	cache := tempDir(t)
	limited := func(arguments string) *exec.Cmd {
		line := `ulimit -f 100 && exec "$0" ` + arguments
		return withCache(cache, exec.Command(needProgram(t, "sh"), "-c", line, binary))
	}
	wantQuarters(t, startCommand(t, limited("")).view("pages.pdf").picture(t))
	wantParts(t, output(t, limited("doctor")), "cannot be used")
}

// holdsLock reports whether one of a server's workers holds a file lock, or else waits for one.
func (c *client) holdsLock(waiting bool) bool {
	for line := range strings.Lines(string(must(os.ReadFile("/proc/locks")))) {
		for _, pid := range c.children() {
			if strings.Contains(line, fmt.Sprintf(" WRITE %d ", pid)) && strings.Contains(line, "->") == waiting {
				return true
			}
		}
	}
	return false
}

func TestServersShareOneCompile(t *testing.T) {
	heavy(t)
	t.Parallel()
	needFile(t, "/proc/locks", "it shows who waits")
	cache := tempDir(t)
	server := func() (c *client, id int) {
		c = startCommand(t, withCache(cache, exec.Command(binary)))
		return c, c.postView(object{"path": "pages.pdf"})
	}
	// The first to compile is killed, which must free the lock.
	killed, _ := server()
	eventually(t, "the first server compiles", func() bool { return len(must(filepath.Glob(cache+"/*/*/code"))) > 0 })
	check(t, syscall.Kill(killed.children()[0], syscall.SIGKILL))
	killed.next().wantMachineFault(t, "killed")

	// The second has its call cancelled, which must not stop the compile. It is held still until the others wait.
	cancelled, id := server()
	eventually(t, "the second server compiles", func() bool { return cancelled.holdsLock(false) })
	compiler := cancelled.children()[0]
	check(t, syscall.Kill(compiler, syscall.SIGSTOP))
	cancelled.cancel(id)
	cancelled.next().wantFailure(t, "aborted")
	var others []*client
	for range 3 {
		c, _ := server()
		eventually(t, "another server waits", func() bool { return c.holdsLock(true) })
		others = append(others, c)
	}
	check(t, syscall.Kill(compiler, syscall.SIGCONT))
	eventually(t, "the code is stored", func() bool { return len(must(filepath.Glob(cache+"/*/*/checksum"))) > 0 })
	stored := must(os.Stat(cachedCode(cache)[0]))
	for _, c := range others {
		wantQuarters(t, c.next().picture(t))
	}
	if last := must(os.Stat(cachedCode(cache)[0])); !last.ModTime().Equal(stored.ModTime()) {
		t.Error("it was compiled twice")
	}
}

// peakMegabytes adds up the most memory that the server and each of its workers have held.
func (c *client) peakMegabytes() (total float64) {
	for _, pid := range append(c.children(), c.cmd.Process.Pid) {
		status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)))
		kilobytes := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]
		total += must(strconv.ParseFloat(string(kilobytes), 64)) * 1024 / 1e6
	}
	return total
}

// BenchmarkScannedPDF shows that a page costs a page. It alternates between a 20 MB and a 230 MB scan, so that the
// ratio of their times holds on a busy machine.
func BenchmarkScannedPDF(b *testing.B) {
	small, smallPages := scannedPDF(b, 20e6)
	large, largePages := scannedPDF(b, 230e6)
	start(b).view("pages.pdf").imageData(b) // This fills the compile cache.
	for _, kind := range []string{"page", "sheet"} {
		b.Run(kind, func(b *testing.B) {
			forSmall, forLarge := start(b, "--cache-bytes", "0"), start(b, "--cache-bytes", "0")
			random := rand.New(rand.NewPCG(1, 1))
			look := func(c *client, path string, pages int) time.Duration {
				arguments := object{"page": 1 + random.IntN(pages)}
				if kind == "sheet" {
					arguments = object{"sheet": true}
				}
				began := time.Now()
				c.inspect(path, arguments).imageData(b)
				return time.Since(began)
			}
			var inSmall, inLarge time.Duration
			for b.Loop() {
				inSmall += look(forSmall, small, smallPages)
				inLarge += look(forLarge, large, largePages)
			}
			b.ReportMetric(float64(inLarge.Milliseconds())/float64(b.N), "large-ms")
			b.ReportMetric(float64(inLarge)/float64(inSmall), "large/small")
			b.ReportMetric(forLarge.peakMegabytes(), "peak-MB")
		})
	}
}
