package sandbox

import (
	"fmt"
	"os"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
)

var devices = []string{"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"}

// restrict applies as much of Landlock as the kernel has to this thread. No rule allows a port, a signal to another
// program, or a socket outside the program's folders.
func restrict(p plan) error {
	ruleset, flags, err := landlock.V11.BestEffort().NewRulesetFD(landlockRules(p)...)
	if err != nil || ruleset < 0 {
		return err
	}
	return ll.LandlockRestrictSelf(ruleset, flags)
}

func landlockRules(p plan) []landlock.Rule {
	own := landlock.RWDirs(p.Write...).WithResolveUnix()
	if landlockVersion() > 1 { // with version 1, asking to move files between folders would switch Landlock off
		own = own.WithRefer()
	}
	rules := []landlock.Rule{own, landlock.RWFiles(devices...).IgnoreIfMissing(), landlock.RODirs("/proc")}
	for i := range p.ExtraFiles {
		// ffmpeg opens its input again by this name. Landlock takes no rule for a pipe, and needs none.
		name := fmt.Sprint("/proc/self/fd/", firstExtraFile+i)
		if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
			rules = append(rules, landlock.ROFiles(name))
		}
	}
	for _, path := range p.Read {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			rules = append(rules, landlock.RODirs(path))
		} else if err == nil {
			rules = append(rules, landlock.ROFiles(path))
		}
	}
	if p.SocketInTmp {
		rules = append(rules, landlock.PathAccess(ll.AccessFSMakeSock|ll.AccessFSRemoveFile, "/tmp").IgnoreIfMissing())
	}
	if p.NestsNamespaces {
		rules = append(rules, landlock.RWFiles("/proc"))
	}
	return rules
}
