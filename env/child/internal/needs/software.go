package needs

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// prefixFolders hold the software of an installation. Its other folders, such as /usr/src, may hold the user's work.
var prefixFolders = []string{
	"bin", "sbin", "lib", "lib32", "lib64", "libexec", "share", "etc",
	"program", "presets", // LibreOffice's own packages
	"Cellar", "opt", // Homebrew
	"envs", // pixi
}

// system names single entries of /etc, since root could read every secret there.
var system = []string{
	"/bin", "/sbin", "/lib", "/lib32", "/lib64", "/opt/*/lib", "/opt/*/lib64",
	"/nix/store", "/gnu/store", "/run/current-system/sw", "/etc/static",
	"/etc/ld.so.*", "/etc/ld-musl-*", "/etc/alternatives", "/etc/passwd", "/etc/group", "/etc/nsswitch.conf",
	"/etc/hosts", "/etc/localtime", "/etc/timezone", "/etc/locale.alias", "/etc/os-release", "/etc/papersize",
	"/etc/mime.types", "/etc/crypto-policies", "/etc/ssl/openssl.cnf", "/etc/fonts", "/etc/libreoffice",
	"/etc/chromium*", "/etc/opt/chrome", "/etc/opt/edge", "/etc/brave", "/etc/java*",
	"/var/cache/fontconfig", "/var/lib/libreoffice", "/var/spool/libreoffice", "/sys/devices/system/cpu",
}

// Software lists the system's programs, libraries and their settings, and the installations of the given programs.
func Software(programs []string) []string {
	paths := slices.Concat(inside("/usr", prefixFolders...), inside("/usr/local", prefixFolders...))
	for _, pattern := range system {
		paths = append(paths, glob(pattern)...)
	}
	paths = append(paths, slices.DeleteFunc(filepath.SplitList(os.Getenv("LD_LIBRARY_PATH")), holdsUsersFiles)...)
	for _, program := range programs {
		paths = append(paths, installation(program)...)
		if target, err := filepath.EvalSymlinks(program); err == nil {
			paths = append(paths, installation(target)...)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// installation is a program with the files that came with it.
func installation(program string) []string {
	folder := filepath.Dir(program)
	prefix, name := filepath.Dir(folder), filepath.Base(folder)
	switch {
	case name == "bin" && holdsUsersFiles(prefix):
		return append(inside(prefix, "bin", "lib", "lib64"), program)
	case (name == "bin" || name == "program") && !holdsUsersFiles(prefix):
		return append(inside(prefix, prefixFolders...), program)
	case !holdsUsersFiles(folder) && holdsLibraries(folder): // as an unpacked browser does
		return []string{folder, program}
	}
	return []string{program}
}

// holdsUsersFiles is true of the folders that are never one program's alone.
func holdsUsersFiles(folder string) bool {
	folder = filepath.Clean(folder)
	home := filepath.Clean(os.Getenv("HOME"))
	realHome, _ := filepath.EvalSymlinks(home)
	return !filepath.IsAbs(folder) || slices.ContainsFunc([]string{home, realHome}, func(home string) bool {
		return strings.HasPrefix(home+"/", folder+"/") || folder == home+"/.local" || folder == home+"/Downloads"
	}) || slices.Contains([]string{"/", "/tmp", filepath.Clean(os.TempDir())}, folder)
}

func holdsLibraries(folder string) bool {
	entries, _ := os.ReadDir(folder) // what cannot be listed holds none
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return strings.Contains(entry.Name()+".", ".so.") || strings.HasSuffix(entry.Name(), ".pak")
	})
}

func inside(folder string, names ...string) (paths []string) {
	for _, name := range names {
		paths = append(paths, filepath.Join(folder, name))
	}
	return paths
}

func glob(pattern string) []string {
	paths, _ := filepath.Glob(pattern) // only a malformed pattern fails
	return paths
}
