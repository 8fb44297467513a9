package needs

import (
	"cmp"
	"encoding/xml"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Fonts lists the user's fonts, fontconfig's settings and caches, and the folders that those settings name.
func Fonts() []string {
	home := os.Getenv("HOME")
	xdg := func(variable, usual string) string { return cmp.Or(os.Getenv(variable), filepath.Join(home, usual)) }
	data := xdg("XDG_DATA_HOME", ".local/share")
	paths := slices.Concat(
		inside(home, ".fonts", ".fonts.conf", ".fonts.conf.d", ".fontconfig"),
		inside(data, "fonts"),
		inside(xdg("XDG_CONFIG_HOME", ".config"), "fontconfig"),
		inside(xdg("XDG_CACHE_HOME", ".cache"), "fontconfig"),
		[]string{"/etc/fonts", os.Getenv("FONTCONFIG_FILE")},
		filepath.SplitList(os.Getenv("FONTCONFIG_PATH")),
	)
	paths = slices.DeleteFunc(paths, holdsUsersFiles)
	for _, top := range slices.Clone(paths) {
		if target, err := filepath.EvalSymlinks(top); err == nil {
			_ = filepath.WalkDir(target, func(path string, entry fs.DirEntry, err error) error {
				if err == nil && entry.Type() == fs.ModeSymlink && top != "/etc/fonts" {
					paths = append(paths, path) // for what it leads to
				}
				if strings.HasSuffix(path, ".conf") {
					paths = append(paths, foldersNamedIn(path, home)...)
				}
				return nil
			})
		}
	}
	return slices.DeleteFunc(paths, holdsUsersFiles)
}

func foldersNamedIn(settingsFile, home string) (folders []string) {
	text, _ := os.ReadFile(settingsFile) // what cannot be read or parsed names nothing
	if !strings.Contains(string(text), "<dir") {
		return nil
	}
	var settings struct {
		Folders []string `xml:"dir"`
	}
	_ = xml.Unmarshal(text, &settings)
	for _, folder := range settings.Folders {
		if rest, inHome := strings.CutPrefix(folder, "~"); inHome {
			folder = home + rest
		}
		folders = append(folders, folder)
	}
	return folders
}
