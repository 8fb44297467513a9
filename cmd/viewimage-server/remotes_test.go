//go:build unix

package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func sftpServer(t testing.TB) string {
	needProgram(t, "sh") // tests wrap the server in shell commands
	return needFile(t, "/usr/lib/openssh/sftp-server", "install openssh-server")
}

// busybox returns an exec prefix behind which there is nothing but BusyBox.
func busybox(t testing.TB) []string {
	program, dir := needProgram(t, "busybox"), tempDir(t)
	output(t, exec.Command(program, "--install", "-s", dir))
	return []string{program, "env", "-i", "PATH=" + dir}
}

// sshd starts a real server on loopback. It returns the target, and a PATH
// whose ssh has the key.
func sshd(t testing.TB) (target, path string) {
	server, ssh, dir := needFile(t, "/usr/sbin/sshd", "install openssh-server"), needProgram(t, "ssh"), tempDir(t)
	key := filepath.Join(dir, "key")
	output(t, exec.Command(needProgram(t, "ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", key))
	probe := must(net.Listen("tcp", "127.0.0.1:0"))
	target = probe.Addr().String()
	check(t, probe.Close())
	if os.Geteuid() == 0 {
		check(t, os.MkdirAll("/run/sshd", 0o755))
	}
	config := fmt.Sprintf("ListenAddress %s\nHostKey %s\nAuthorizedKeysFile %[2]s.pub\nStrictModes no\n"+
		"PidFile none\nUsePAM yes\nSubsystem sftp internal-sftp\n", target, key)
	var log lockedBuffer
	cmd := exec.Command(server, "-D", "-e", "-f", write(t, filepath.Join(dir, "sshd_config"), []byte(config)))
	cmd.Stderr = &log
	check(t, cmd.Start())
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	eventually(t, "sshd listens", func() bool { return strings.Contains(log.String(), "listening") })
	script(t, filepath.Join(dir, "ssh"), fmt.Sprintf(`exec %s -F /dev/null -i %s -o IdentityAgent=none -o `+
		`StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o LogLevel=error "$@"`, ssh, key))
	return target, "PATH=" + dir + ":" + os.Getenv("PATH")
}

var kinds = []string{"folder", "ssh", "sftp", "exec"}

// startKinds starts a server with an environment of each kind, in the folder of
// that name under top. Each gets the keys in extra.
func startKinds(t testing.TB, top, extra string, args ...string) *client {
	target, path := sshd(t)
	keys := []string{
		"", "ssh = " + quoted(target), "sftp = " + quoted([]string{sftpServer(t), "-R"}),
		"exec = " + quoted(busybox(t)),
	}
	var config string
	for i, kind := range kinds {
		check(t, os.MkdirAll(filepath.Join(top, kind), 0o755))
		config += fmt.Sprintf("[[environments]]\nid = %q\ncwd = %q\n%s\n%s\n", kind, filepath.Join(top, kind), keys[i],
			extra)
	}
	cmd := exec.Command(binary, append([]string{"--config", configFile(t, "%s", config)}, args...)...)
	cmd.Env, cmd.Dir = append(os.Environ(), path), top
	return startCommand(t, cmd)
}

// pidIn waits until a program has written its process id to a file.
func pidIn(t testing.TB, path string) (pid int) {
	eventually(t, path+" is written", func() bool {
		text, _ := os.ReadFile(path)
		pid, _ = strconv.Atoi(strings.TrimSpace(string(text)))
		return pid > 0
	})
	return pid
}

func wantGone(t testing.TB, pid int) {
	t.Helper()
	eventually(t, "the process is gone", func() bool {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		return syscall.Kill(pid, 0) != nil || strings.Contains(string(status), "zombie")
	})
}
