package sandbox

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// oldRoot is where the real files are while the new root is built.
const oldRoot = "/.old"

// layout is what the new root shows. Everything keeps its path.
type layout struct {
	links    map[string]string // their targets
	writable map[string]bool   // for each file and folder, by a path with no link in it
}

// enterNewRoot leaves only what the rules name in sight, with an empty /tmp. That hides the user's sockets, and guards
// the modes and times of files, neither of which every version of Landlock does.
func enterNewRoot(rules Rules) error {
	l := layout{map[string]string{"/dev/fd": "/proc/self/fd"}, map[string]bool{}}
	for number, name := range []string{"stdin", "stdout", "stderr"} {
		l.links["/dev/"+name] = fmt.Sprint("fd/", number)
	}
	for _, path := range slices.Concat(rules.Read, devices) {
		l.add(path, false)
	}
	for _, path := range rules.Write {
		l.add(path, true)
	}
	workingFolder, _ := unix.Getwd()
	if err := pivot(); err != nil {
		return fmt.Errorf("new root: %w", err)
	}
	if err := l.build(); err != nil {
		return err
	}
	procFlags := uintptr(unix.MS_NOSUID | unix.MS_NODEV | unix.MS_NOEXEC)
	if !rules.NestsNamespaces {
		procFlags |= unix.MS_RDONLY
	}
	err := cmp.Or(os.MkdirAll("/tmp", 0o700), os.Mkdir("/proc", 0o700),
		unix.Mount("proc", "/proc", "proc", procFlags, ""), unix.Unmount(oldRoot, unix.MNT_DETACH), os.Chdir("/"))
	_ = os.Chdir(workingFolder) // a program that was not given it does not need it
	return err
}

// pivot makes an empty folder in memory the root. Any folder would do to mount it on for the moment.
func pivot() error {
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return err
	}
	if err := unix.Mount("tmpfs", "/dev", "tmpfs", unix.MS_NOSUID|unix.MS_NODEV, "size=1m,mode=755"); err != nil {
		return err
	}
	return cmp.Or(os.Mkdir("/dev"+oldRoot, 0o700), unix.PivotRoot("/dev", "/dev"+oldRoot))
}

// add notes what a path leads to, if anything, and every link on the way.
func (l layout) add(path string, writable bool) {
	if _, err := os.Stat(path); err == nil && filepath.IsAbs(path) {
		l.writable[l.follow("/", path)] = writable
	}
}

// follow resolves a path that is known to exist, so that its links hold no loop.
func (l layout) follow(from, path string) string {
	if filepath.IsAbs(path) {
		from = "/"
	}
	for name := range strings.SplitSeq(path, "/") {
		next := filepath.Join(from, name)
		if target, err := os.Readlink(next); err == nil {
			l.links[next] = target
			next = l.follow(from, target)
		}
		from = next
	}
	return from
}

func (l layout) build() error {
	for link, target := range l.links {
		if l.shownByFolder(link) {
			continue
		}
		if err := cmp.Or(os.MkdirAll(filepath.Dir(link), 0o755), os.Symlink(target, link)); err != nil {
			return err
		}
	}
	for _, path := range slices.Sorted(maps.Keys(l.writable)) { // a folder comes before what it holds
		if !l.writable[path] && l.shownByFolder(path) {
			continue
		}
		if err := bind(path, l.writable[path]); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

func (l layout) shownByFolder(path string) bool {
	for path != "/" {
		path = filepath.Dir(path)
		if _, shown := l.writable[path]; shown {
			return true
		}
	}
	return false
}

func bind(path string, writable bool) error {
	info, err := os.Stat(oldRoot + path)
	if err != nil {
		return err
	}
	if info.IsDir() {
		err = os.MkdirAll(path, 0o755)
	} else {
		err = cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, nil, 0o600))
	}
	if err != nil {
		return err
	}
	if err := unix.Mount(oldRoot+path, path, "", unix.MS_BIND|unix.MS_REC, ""); err != nil || writable {
		return err
	}
	return unix.MountSetattr(unix.AT_FDCWD, path, unix.AT_RECURSIVE, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY})
}
