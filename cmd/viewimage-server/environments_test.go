//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
)

func TestEachKindReadsItsOwnFiles(t *testing.T) {
	t.Parallel()
	for _, policy := range []string{"", `roots = ["."]`} {
		top := tempDir(t)
		c := startKinds(t, top, policy, "--max-file-bytes", "100000")
		for i, kind := range kinds {
			for _, name := range []string{
				"a.png", "two words", `it's "so"`, "$(touch ran)", "`touch ran`;touch ran", "-rf", "line\nbreak\n",
				`*\ü`,
			} {
				write(t, filepath.Join(top, kind, name), plain(10+i, len(name), red))
				r := c.viewIn(kind, name)
				r.wantSize(t, 10+i, len(name))
				if info := r.info(); info.EnvironmentID != kind || info.Path != filepath.Join(top, kind, name) {
					t.Errorf("%s: the info is %+v", kind, info)
				}
			}
			check(t, syscall.Mkfifo(filepath.Join(top, kind, "fifo"), 0o644))
			// Reading a terabyte would outlast the test.
			check(t, os.Truncate(write(t, filepath.Join(top, kind, "huge"), nil), 1<<40))
			c.viewIn(kind, "fifo").wantFailure(t, "is not a file", "named pipe")
			c.viewIn(kind, ".").wantFailure(t, "is not a file", "directory")
			c.viewIn(kind, "huge").wantFailure(t, "size limit", "1099511627776 bytes")
			c.viewIn(kind, "gone").
				wantFailure(t, "unable to locate image at `"+filepath.Join(top, kind, "gone")+"`: no such file")
		}
		if ran := append(must(filepath.Glob(top+"/*/ran")), must(filepath.Glob(top+"/ran"))...); len(ran) > 0 {
			t.Errorf("a name was run: %v", ran)
		}
	}
}

func TestEnvironmentFlags(t *testing.T) {
	t.Parallel()
	target, path := sshd(t)
	bin := tempDir(t)
	script(t, filepath.Join(bin, "docker"),
		`[ "$1 $2" = "exec box" ] || { echo "No such container: $2" >&2; exit 1; }; shift 2; exec "$@"`)
	cmd := exec.Command(binary, "--no-local", "--env", "far=ssh://"+target+testdata, "--env",
		"box=docker://box"+testdata,
		"--env", "start=docker://box", "--env", "lost=docker://lost/", "--env", "near=.")
	cmd.Env = append(os.Environ(), "PATH="+bin+":"+path[len("PATH="):])
	c := startCommand(t, cmd)
	if got := c.view("quarters.png").info().EnvironmentID; got != "far" {
		t.Errorf("the primary is %q", got)
	}
	for _, id := range []string{"box", "start", "near"} {
		wantQuarters(t, c.viewIn(id, "quarters.png").picture(t))
	}
	c.viewIn("lost", "a.png").wantFailure(t, "unable to locate", "No such container: lost")
	c.viewIn("local", "a.png").wantFailure(t, "unknown turn environment id `local`")
	wantParts(t, c.request("tools/list", nil).Line, `"enum":["far","box","start","lost","near"]`)
}

// stalling returns a config whose environment "far" stops after some output the
// first time, and writes its process id to the returned file.
func stalling(t *testing.T, key string) (config, pidFile string) {
	dir := tempDir(t)
	write(t, filepath.Join(dir, "big.png"), pngOf(noise(600, 600)))
	remote := `"$@"`
	if key == "sftp" {
		remote = sftpServer(t)
	}
	program := script(t, filepath.Join(dir, "remote"), fmt.Sprintf(`cd %s; [ -e pid ] && exec %s
%[2]s | { dd bs=1 count=50000 2>/dev/null; echo $$ >pid; exec sleep 600; }`, dir, remote))
	return configFile(t, "[[environments]]\nid = 'far'\ncwd = %q\n%s = [%q]", dir, key, program),
		filepath.Join(dir, "pid")
}

func TestRemoteThatDiesInMidRead(t *testing.T) {
	t.Parallel()
	for _, key := range []string{"sftp", "exec"} {
		config, pidFile := stalling(t, key)
		c := start(t, "--config", config)
		c.postView(object{"path": "big.png", "environment_id": "far"})
		check(t, syscall.Kill(-pidIn(t, pidFile), syscall.SIGKILL))
		c.next().wantFailure(t, "unable to read image")
		c.viewIn("far", "big.png").wantSize(t, 600, 600)
	}
}

func TestCancelStopsARemoteRead(t *testing.T) {
	t.Parallel()
	for _, key := range []string{"sftp", "exec"} {
		config, pidFile := stalling(t, key)
		c := start(t, "--config", config)
		id := c.postView(object{"path": "big.png", "environment_id": "far"})
		pid := pidIn(t, pidFile)
		c.cancel(id)
		c.next().wantFailure(t, "aborted")
		wantGone(t, pid)
		c.viewIn("far", "big.png").wantSize(t, 600, 600)
	}
}

func TestHungRemoteHoldsUpNobodyElse(t *testing.T) {
	t.Parallel()
	needProgram(t, "sh")
	for _, key := range []string{"sftp", "exec"} {
		config := configFile(t,
			"[[environments]]\nid = 'far'\ncwd = '/'\n%s = ['sh', '-c', 'echo still dialling >&2; sleep 600']\n"+
				"[[environments]]\nid = 'near'\nexec = ['env']", key)
		patient, hasty := start(t, "--config", config, "--timeout", "1h"),
			start(t, "--config", config, "--timeout", "2s")
		const calls = 1000 // one time limit after another, these would outlast the test
		for range calls {
			patient.postView(object{"path": "a.png", "environment_id": "far"})
			hasty.postView(object{"path": "a.png", "environment_id": "far"})
		}
		for range 20 {
			for _, ids := range [][2]string{{"far", "near"}, {"near", "far"}} {
				patient.post("tools/call", object{"name": "compare_images", "arguments": object{
					"before": "quarters.png", "after": "quarters.png", "environment_id": ids[0],
					"after_environment_id": ids[1],
				}})
			}
		}
		wantQuarters(t, patient.view("quarters.png").picture(t))
		wantQuarters(t, patient.viewIn("near", "quarters.png").picture(t))
		check(t, patient.cmd.Process.Signal(syscall.SIGTERM))
		for range calls {
			hasty.next().wantFailure(t, "unable to locate image", "did not answer", "still dialling")
		}
	}
}

func TestSlowRemoteKeepsItsQueue(t *testing.T) {
	t.Parallel()
	trickle := script(t, tempDir(t)+"/trickle",
		`case $* in *slow.png*) printf 'viewimage\0009999\n'; while printf x; do sleep 0.02; done;; esac; exec "$@"`)
	c := start(t, "--timeout", "5s", "--config",
		configFile(t, "[[environments]]\nid = 'far'\ncwd = %q\nexec = [%q]", testdata, trickle))
	calls := min(max(runtime.GOMAXPROCS(0), 4), 8) + 1 // one more than run at once
	for range calls {
		c.postView(object{"path": "slow.png", "environment_id": "far"})
	}
	for range calls {
		c.next().wantFailure(t, "unable to read image", "still sending")
	}
}

func TestConnectionIsLazyReusedAndEnded(t *testing.T) {
	t.Parallel()
	pidFile := filepath.Join(tempDir(t), "pid")
	argv := []string{
		"sh", "-c", `sleep 600 >/dev/null 2>&1 & echo $! >"$0.left"; echo $$ >"$0"; exec ` + sftpServer(t), pidFile,
	}
	c := start(t, "--config",
		configFile(t, "[[environments]]\nid = 'far'\ncwd = %q\nsftp = %s", testdata, quoted(argv)))
	c.view("quarters.png")
	if _, err := os.Stat(pidFile); err == nil {
		t.Error("it connected before first use")
	}
	c.viewIn("far", "quarters.png")
	first := pidIn(t, pidFile)
	if c.viewIn("far", "quarters.png"); pidIn(t, pidFile) != first {
		t.Error("it connected twice")
	}
	check(t, syscall.Kill(first, syscall.SIGKILL))
	wantQuarters(t, c.viewIn("far", "quarters.png").picture(t))
	c.finish()
	wantGone(t, pidIn(t, pidFile))
	wantGone(t, pidIn(t, pidFile+".left"))
}

func TestConnectionFailuresSayWhy(t *testing.T) {
	t.Parallel()
	target, path := sshd(t)
	config := configFile(t, `environments = [
		{id = "chatty", sftp = ["sh", "-c", "echo Welcome; exec cat"]},
		{id = "absent", sftp = ["no-such-program"]},
		{id = "mute", exec = ["true"]}]`)
	cmd := exec.Command(binary, "--env", "stranger=ssh://no-such-user@"+target+"/", "--config", config)
	cmd.Env = append(os.Environ(), path)
	c := startCommand(t, cmd)
	for id, why := range map[string]string{
		"stranger": "Permission denied", "chatty": "login script", "absent": "no-such-program", "mute": "did not run",
	} {
		c.viewIn(id, "a.png").wantFailure(t, "unable to locate image", why)
	}
}

// BenchmarkWarmRead reads 3 MB. The picture is cached, so the read is what differs.
func BenchmarkWarmRead(b *testing.B) {
	top := tempDir(b)
	c := startKinds(b, top, `roots = ["."]`)
	for _, kind := range kinds {
		write(b, filepath.Join(top, kind, "a.png"), append(fixture("quarters.png"), noise(1000, 750).Pix...))
		c.viewIn(kind, "a.png").wantSize(b, 64, 48)
		b.Run(kind, func(b *testing.B) {
			for b.Loop() {
				c.viewIn(kind, "a.png")
			}
		})
	}
}

func TestPrefixTellsAClosedFolderFromAMissingFile(t *testing.T) {
	t.Parallel()
	dir, prefix := tempDir(t), []string{needProgram(t, "env")}
	if os.Geteuid() == 0 { // no folder is closed to root
		prefix = []string{needProgram(t, "setpriv"), "--reuid=65534"}
	}
	check(t, errors.Join(os.Chmod(filepath.Dir(dir), 0o755), os.Chmod(dir, 0o755), os.Mkdir(dir+"/closed", 0)))
	c := start(t, "--config", configFile(t, "[[environments]]\nid = 'far'\ncwd = %q\nexec = %s", dir, quoted(prefix)))
	c.viewIn("far", "closed/x/a.png").wantFailure(t, "permission denied")
	c.viewIn("far", "gone/a.png").wantFailure(t, "no such file")
}
