//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"syscall"
)

var (
	browserPart = regexp.MustCompile(`--user-data-dir=|--type=|crashpad`)
	renderer    = regexp.MustCompile(`--type=renderer`)
)

// running lists the descendants whose command matches.
func (s *server) running(command *regexp.Regexp) []int {
	return slices.DeleteFunc(s.descendants(), func(pid int) bool {
		line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)) // it may just have ended
		return !command.Match(line)
	})
}

// killBrowser ends all of the server's browser, or its tabs, or any one of its processes.
func (s *server) killBrowser(random *rand.Rand) {
	pids := s.running(browserPart)
	if len(pids) == 0 {
		return
	}
	for _, pid := range [][]int{pids, s.running(renderer), {pids[random.IntN(len(pids))]}}[s.browserKills%3] {
		_ = syscall.Kill(pid, syscall.SIGKILL) // it may just have ended
	}
	s.browserKills++
}
