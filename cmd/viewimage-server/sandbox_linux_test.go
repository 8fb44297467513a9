package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// standIn tries the test's own files and listeners. It tells which it reached in its command line, and waits.
const standIn = `exec /usr/bin/python3 -Ic '
import os, socket
site, port = "%s", %d
tries = {
	"read": lambda: open(site + "/home/secret").read(),
	"write": lambda: open(site + "/home/new", "w").close(),
	"tcp": lambda: socket.create_connection(("127.0.0.1", port)),
	"udp": lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", port)),
	"unix": lambda: socket.socket(socket.AF_UNIX).connect(site + "/home/agent"),
	"variable": lambda: os.environ["API_KEY"],
}
reached = []
for name, attempt in tries.items():
	try:
		attempt()
		reached.append(name)
	except (OSError, KeyError):
		pass
os.execv("/bin/sleep", [site + " reached [" + " ".join(reached) + "]", "600"])'`

func TestProgramsReachOnlyWhatTheyAreGiven(t *testing.T) {
	needFile(t, "/usr/bin/python3", "the stand-ins are written in Python")
	onEachMachine(t, func(t *testing.T, s site) {
		tcp := must(net.Listen("tcp", "127.0.0.1:0"))
		defer tcp.Close()
		defer must(net.ListenPacket("udp", tcp.Addr().String())).Close()
		defer must(net.Listen("unix", s.home+"/agent")).Close()
		check(t, os.WriteFile(s.home+"/secret", []byte("secret"), 0o600))
		inputs := s.inputs()
		script(t, s.programs+"/ffmpeg", "exit 1")
		for program := range inputs {
			script(t, s.programs+"/"+program, fmt.Sprintf(standIn, s.root, tcp.Addr().(*net.TCPAddr).Port))
		}
		wantReached := func(who, want string, stop func()) {
			_, line := awaitProcess(t, s.root+" reached [")
			if !strings.Contains(line, "["+want+"]") {
				t.Errorf("%s: got %s, want [%s]", who, line, want)
			}
			stop()
			wantNoProcess(t, s.root+" reached [")
		}
		const everything = "read write tcp udp unix variable"
		free := s.command(s.programs + "/djxl")
		check(t, free.Start())
		wantReached("outside the server", everything, func() { _, _ = free.Process.Kill(), free.Wait() })

		c := s.start()
		for program, input := range inputs {
			want := ""
			if s.noNamespaces && program == "chromium" && (s.ordinaryUser || os.Geteuid() != 0) {
				want = everything
				wantParts(t, s.doctor(), "partial chromium (without user namespaces it runs in its own sandbox alone)")
			} else if s.noNamespaces && s.noLandlock {
				want = "read write"
			}
			id := c.postView(object{"path": input})
			wantReached(program, want, func() { c.cancel(id) })
		}
	})
}

func TestDoctorSaysWhatHolds(t *testing.T) {
	onEachMachine(t, func(t *testing.T, s site) {
		script(t, s.programs+"/djxl", "exit 1")
		report := s.doctor()
		if s.noLandlock && s.noNamespaces {
			wantParts(t, report, "(no Landlock, no namespaces, seccomp)", "not limited: files\n")
		} else {
			wantParts(t, report, "limited: files, network and sockets, memory, time\n")
		}
		if strings.Contains(report, "no Landlock") != s.noLandlock ||
			strings.Contains(report, "no namespaces") != s.noNamespaces {
			t.Errorf("on %+v it says:\n%s", s.machine, report)
		}
	})
}

func TestRealProgramsWorkConfined(t *testing.T) {
	heavy(t)
	needPrograms(t, "ffmpeg", "ffprobe", "soffice", "chromium")
	onEachMachine(t, func(t *testing.T, s site) {
		for _, name := range []string{"ffmpeg", "ffprobe", "soffice", "chromium"} {
			check(t, os.Symlink(needProgram(t, name), s.programs+"/"+name))
		}
		inputs, video := s.inputs(), encodeVideo(t, s.root+"/red.mp4", "-f lavfi -i color=red:d=0.2")
		if os.Geteuid() == 0 { // root reads any user's file
			check(t, os.Chown(video, nobody, nobody))
			check(t, os.Chmod(video, 0o600))
		}
		c := s.start()
		if redPixels(c.view(video).picture(t)) == 0 {
			t.Error("the video is not red")
		}
		page := c.view(inputs["soffice"])
		if m := page.picture(t); !showsColour(m, officeOwn) || m.Bounds().Dy() <= m.Bounds().Dx() {
			t.Errorf("want a page with the document's picture, got %v and %q", m.Bounds(), page.notes())
		}
		drawing := c.view(inputs["chromium"])
		if wantQuarters(t, drawing.picture(t)); strings.Contains(drawing.notes(), "browser") {
			t.Errorf("the browser did not draw it: %s", drawing.notes())
		}
		if c.finish(); s.copies() != nil {
			t.Errorf("they left %v", s.copies())
		}
	})
}

func TestKilledServerLeavesNothing(t *testing.T) {
	onEachMachine(t, func(t *testing.T, s site) {
		grandchild := s.root + "/grandchild"
		script(t, s.programs+"/soffice", `sh -c 'sleep 600; :' `+grandchild+` & wait`)
		document := s.inputs()["soffice"]
		killed := s.start()
		killed.postView(object{"path": document})
		awaitProcess(t, grandchild)
		s.start().finish()
		if len(s.copies()) != 1 {
			t.Errorf("want the copy of the live server, got %v", s.copies())
		}
		killed.killNine()
		wantNoProcess(t, grandchild)
		if s.start().finish(); s.copies() != nil {
			t.Errorf("the next start left %v", s.copies())
		}
	})
}

func TestKilledServerEndsLibreOffice(t *testing.T) {
	needLibreOffice(t)
	onEachMachine(t, func(t *testing.T, s site) {
		check(t, os.Symlink(needProgram(t, "soffice"), s.programs+"/soffice"))
		document := s.inputs()["soffice"]
		c := s.start()
		c.postView(object{"path": document})
		pid, _ := awaitProcess(t, "soffice.bin\x00-env:UserInstallation=file://"+s.temporary)
		_ = syscall.Kill(pid, syscall.SIGSTOP) // so that it cannot end by itself, unless it just has
		c.killNine()
		wantNoProcess(t, s.temporary)
	})
}

func TestKilledServerEndsWhatAHookStarted(t *testing.T) {
	t.Parallel()
	pidFile := filepath.Join(tempDir(t), "pid")
	c := start(t, "--config",
		configFile(t, "%s", hookConfig(t, "Pre", "sleep 600 & echo $! >"+pidFile+"; wait", "timeout = '1h'")))
	c.postView(object{"path": "quarters.png"})
	pid := pidIn(t, pidFile)
	eventually(t, "the server has tied the hook's group to itself", func() bool {
		return signallingPipes(c.cmd.Process.Pid) == 2
	})
	c.killNine()
	wantGone(t, pid)
}

// signallingPipes counts a process's descriptors that have O_ASYNC.
func signallingPipes(pid int) (count int) {
	names, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fdinfo/*", pid))
	for _, name := range names {
		var position, flags int
		info, _ := os.ReadFile(name) // it may just have been closed
		_, err := fmt.Sscanf(string(info), "pos: %d\nflags: %o", &position, &flags)
		if err == nil && flags&syscall.O_ASYNC != 0 {
			count++
		}
	}
	return count
}

func TestSmallLocalVideoIsNotCopied(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	video := encodeVideo(t, dir+"/red.mp4", "-f lavfi -i color=red:d=0.2")
	cmd := exec.Command(binary)
	cmd.Env = append(os.Environ(), "TMPDIR="+dir+"/gone")
	c := startCommand(t, cmd)
	for _, r := range []reply{c.view(video), c.inspect(video, object{"page": 2})} {
		if redPixels(r.picture(t)) == 0 {
			t.Error("the video is not red")
		}
	}
}

func TestProgramInstalledElsewhereFindsItsFiles(t *testing.T) {
	onEachMachine(t, func(t *testing.T, s site) {
		prefix := s.home + "/my apps/jxl"
		write(t, prefix+"/share/picture", fixture("quarters.png"))
		check(t, os.Mkdir(prefix+"/bin", 0o700))
		script(t, prefix+"/bin/decode", `cp "${0%/*}/../share/picture" out.png`)
		script(t, s.programs+"/djxl", "apps=\"$HOME/my apps\"\n"+`exec "$apps/jxl/bin/decode" "$@"`)
		input := s.inputs()["djxl"]
		wantQuarters(t, s.start().view(input).picture(t))
	})
}
