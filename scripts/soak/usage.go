//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// usage is what must return to its start.
type usage struct{ descriptors, children, temporaryFiles int }

// memory is in megabytes. The children are the workers, the converters and the remote, with all that they started.
// The browser is apart from them.
type memory struct{ own, children, browser int }

// adoptOrphans makes a process that outlives its parent a child of ours, so that it is still counted.
func adoptOrphans() { must(0, unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)) }

func childrenOf(pid int) (pids []int) {
	for _, path := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))) {
		text, _ := os.ReadFile(path) // the thread may have ended
		for field := range strings.FieldsSeq(string(text)) {
			pids = append(pids, must(strconv.Atoi(field)))
		}
	}
	return pids
}

// descendants are the processes that stem from the server. It reaps the orphans that have ended.
func (s *server) descendants() []int {
	pids := childrenOf(s.cmd.Process.Pid)
	for _, pid := range childrenOf(os.Getpid()) {
		if pid == s.cmd.Process.Pid {
			continue
		}
		if ended, _ := syscall.Wait4(pid, nil, syscall.WNOHANG, nil); ended != pid {
			pids = append(pids, pid)
		}
	}
	for i := 0; i < len(pids); i++ {
		pids = append(pids, childrenOf(pids[i])...)
	}
	return pids
}

func (s *server) usage() (u usage) {
	for _, path := range must(filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", s.cmd.Process.Pid))) {
		// Go opens its poller on first use, and keeps it.
		if target, _ := os.Readlink(path); !strings.HasPrefix(target, "anon_inode:[event") {
			u.descriptors++
		}
	}
	u.children, u.temporaryFiles = len(s.descendants()), len(must(os.ReadDir(s.temporary)))
	return u
}

func (s *server) memory() memory {
	children, browser, browserParts := 0, 0, s.running(browserPart)
	for _, pid := range s.descendants() {
		if slices.Contains(browserParts, pid) {
			browser += kilobytes(pid)
		} else {
			children += kilobytes(pid)
		}
	}
	return memory{own: kilobytes(s.cmd.Process.Pid) / 1000, children: children / 1000, browser: browser / 1000}
}

// proportionalSize splits each shared page among those who use it, so that a sum counts it once.
var proportionalSize = regexp.MustCompile(`\nPss:\s*(\d+)`)

func kilobytes(pid int) int {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid)) // it may just have ended
	if match := proportionalSize.FindSubmatch(text); match != nil {
		return must(strconv.Atoi(string(match[1])))
	}
	return 0
}

func (s *server) killRemote() {
	for _, pid := range childrenOf(s.cmd.Process.Pid) {
		if name, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)); strings.HasPrefix(string(name), *sftpServer) {
			_ = syscall.Kill(pid, syscall.SIGKILL) // it may just have ended
			s.remoteKills++
		}
	}
}

// goroutines ends the server with SIGQUIT, and counts them in the dump, but for
// those that the runtime starts when it first needs them.
func (s *server) goroutines() (count int) {
	must(0, s.cmd.Process.Signal(syscall.SIGQUIT))
	_ = s.cmd.Wait() // it fails, by design
	for stack := range strings.SplitSeq(s.stderr.String(), "\n\ngoroutine ") {
		if strings.Contains(stack, "created by") && !strings.Contains(stack, "created by runtime") {
			count++
		}
	}
	return count
}
