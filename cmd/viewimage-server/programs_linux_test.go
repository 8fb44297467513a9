package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// processesNaming finds the command lines that hold a text. A confined program cannot tell a test its process number.
func processesNaming(text string) (found map[int]string) {
	for _, entry := range must(os.ReadDir("/proc")) {
		line, _ := os.ReadFile("/proc/" + entry.Name() + "/cmdline") // it may have ended
		if pid, err := strconv.Atoi(entry.Name()); err == nil && strings.Contains(string(line), text) {
			if found == nil {
				found = map[int]string{}
			}
			found[pid] = strings.ReplaceAll(string(line), "\x00", " ")
		}
	}
	return found
}

func awaitProcess(t testing.TB, text string) (pid int, line string) {
	t.Helper()
	eventually(t, text+" runs", func() bool {
		for pid, line = range processesNaming(text) {
			return true
		}
		return false
	})
	return pid, line
}

// machine is a kernel and a user that a server may meet.
type machine struct{ ordinaryUser, noNamespaces, noLandlock bool }

var machines = map[string]machine{
	"whole":                        {},
	"ordinary user":                {ordinaryUser: true},
	"no Landlock":                  {noLandlock: true},
	"no namespaces":                {noNamespaces: true},
	"ordinary user, no namespaces": {ordinaryUser: true, noNamespaces: true},
	"neither":                      {noNamespaces: true, noLandlock: true},
}

const nobody = 65534

// site is a folder that the machine's user owns, with a copy of the server.
type site struct {
	machine
	t                               *testing.T
	root, home, programs, temporary string
}

func (m machine) site(t *testing.T) site {
	root := must(filepath.EvalSymlinks(must(os.MkdirTemp("", "site")))) //nolint:usetesting // others must get in
	t.Cleanup(func() { _ = os.RemoveAll(root) })
	s := site{m, t, root, root + "/home", root + "/programs", root + "/tmp"}
	for _, folder := range []string{s.home, s.programs, s.temporary} {
		check(t, os.Mkdir(folder, 0o700))
	}
	if os.Link(binary, root+"/server") != nil {
		output(t, exec.Command(needProgram(t, "cp"), binary, root+"/server"))
	}
	write(t, root+"/config.toml", must(os.ReadFile(os.Getenv("VIEWIMAGE_CONFIG"))))
	return s
}

// command is for a test that has made all its files.
func (s site) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = s.root
	cmd.Env = []string{
		"PATH=" + s.programs + ":/usr/bin:/bin", "HOME=" + s.home, "TMPDIR=" + s.temporary,
		"VIEWIMAGE_CONFIG=" + s.root + "/config.toml", "API_KEY=secret", "GORACE=atexit_sleep_ms=0",
	}
	if s.ordinaryUser && os.Geteuid() == 0 {
		check(s.t, filepath.WalkDir(s.root, func(path string, _ os.DirEntry, err error) error {
			if err == nil && path != s.root+"/server" {
				err = os.Lchown(path, nobody, nobody)
			}
			if errors.Is(err, fs.ErrNotExist) { // a server that runs already has removed it
				return nil
			}
			return err
		}))
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return cmd
}

func (s site) start() (c *client) {
	s.onKernel(func() { c = startCommand(s.t, s.command(s.root+"/server")) })
	return c
}

func (s site) doctor() (report string) {
	s.onKernel(func() { report = output(s.t, s.command(s.root+"/server", "doctor")) })
	return report
}

// onKernel runs start on a thread whose children find the kernel lacking what the machine lacks.
func (s site) onKernel(start func()) {
	if !s.noLandlock && !s.noNamespaces {
		start()
		return
	}
	const load, ret = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, unix.BPF_RET | unix.BPF_K
	const ifEqual, ifAnyBit = unix.BPF_JMP | unix.BPF_JEQ, unix.BPF_JMP | unix.BPF_JSET
	filter := []unix.SockFilter{{Code: load}}
	if s.noLandlock {
		filter = append(filter, unix.SockFilter{Code: ifEqual, K: unix.SYS_LANDLOCK_CREATE_RULESET, Jf: 1},
			unix.SockFilter{Code: ret, K: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)})
	}
	if s.noNamespaces {
		filter = append(filter, unix.SockFilter{Code: ifEqual, K: unix.SYS_CLONE, Jf: 3},
			unix.SockFilter{Code: load, K: 16}, unix.SockFilter{Code: ifAnyBit, K: unix.CLONE_NEWNS, Jf: 1},
			unix.SockFilter{Code: ret, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)})
	}
	filter = append(filter, unix.SockFilter{Code: ret, K: unix.SECCOMP_RET_ALLOW})
	done := make(chan struct{})
	go func() {
		defer close(done)
		runtime.LockOSThread() // the thread ends with the goroutine
		must(0, unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
		program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
		_, _, errno := unix.Syscall(
			unix.SYS_SECCOMP,
			unix.SECCOMP_SET_MODE_FILTER,
			0,
			uintptr(unsafe.Pointer(&program)),
		)
		if errno != 0 {
			panic(errno)
		}
		start()
	}()
	<-done
	if s.t.Failed() {
		s.t.FailNow()
	}
}

// needKernel skips a test on a machine that lacks more than it is meant to. It does not ask the server, which is what
// is being tested.
func (s site) needKernel() {
	_, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 && !s.noLandlock {
		s.t.Skip("needs a kernel with Landlock")
	}
	if !s.noNamespaces && s.command(needProgram(s.t, "unshare"), "-Urnpf", "--mount-proc", "true").Run() != nil {
		s.t.Skip("needs user namespaces")
	}
}

// inputs makes, for each kind of program, a file that the server needs it for.
func (s site) inputs() map[string]string {
	return map[string]string{
		"djxl":     write(s.t, s.root+"/a.jxl", fixture("quarters.jxl")),
		"ffprobe":  write(s.t, s.root+"/a.flv", []byte("FLV\x01\x01\x00\x00\x00\x09\x00\x00\x00\x00")),
		"soffice":  write(s.t, s.root+"/a.docx", must(os.ReadFile(swatchDocument(s.t)))),
		"chromium": write(s.t, s.root+"/a.svg", []byte(quartersForABrowser())),
	}
}

func quartersForABrowser() string {
	return strings.Replace(string(fixture("quarters.svg")), "</svg>", needsAProgram+"</svg>", 1)
}

func swatchDocument(t *testing.T) string {
	return wordFile(t, wordPicture(`r:embed="r1"`), map[string]string{
		"word/_rels/document.xml.rels": officeLinks("image", "media/own.png"),
		"word/media/own.png":           officeSwatch(officeOwn),
	})
}

func (s site) copies() []string { return must(filepath.Glob(s.temporary + "/*")) }

func (c *client) killNine() {
	check(c.t, c.cmd.Process.Kill())
	_, _ = c.cmd.Process.Wait() // unlike cmd.Wait, it does not wait for those who share its pipes
	_ = c.cmd.Wait()
	c.cmd.ProcessState = &os.ProcessState{}
}

func onEachMachine(t *testing.T, test func(*testing.T, site)) {
	t.Parallel()
	for name, m := range machines {
		t.Run(name, func(t *testing.T) {
			s := m.site(t)
			s.needKernel()
			test(t, s)
		})
	}
}

func wantNoProcess(t *testing.T, text string) {
	t.Helper()
	eventually(t, fmt.Sprint("these have ended: ", processesNaming(text)), func() bool {
		return processesNaming(text) == nil
	})
}
