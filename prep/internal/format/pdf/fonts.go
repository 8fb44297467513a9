package pdf

import (
	"io/fs"
	"os"
	"path"
	"runtime"
	"strings"

	"github.com/tetratelabs/wazero"
)

// fontMounts shows the system's fonts at the places where PDFium, which is built as for Linux, looks for them.
func fontMounts() wazero.FSConfig {
	system, added := "/usr/share/fonts", "/usr/local/share/fonts"
	switch runtime.GOOS {
	case "darwin":
		system, added = "/System/Library/Fonts", "/Library/Fonts"
	case "windows":
		system, added = os.Getenv("SystemRoot")+`\Fonts`, os.Getenv("LocalAppData")+`\Microsoft\Windows\Fonts`
	}
	mounts := wazero.NewFSConfig()
	for parent, folder := range map[string]string{"/usr/share": system, "/usr/local/share": added} {
		if _, err := os.Stat(folder); err == nil {
			mounts = mounts.WithFSMount(fontsParent{os.DirFS(folder)}, parent)
		}
	}
	return mounts
}

// fontsParent is a folder in which only "fonts" can be opened. Mounting the fonts alone is not enough, because PDFium
// gives up its scan of a folder when it cannot examine the entry "..".
type fontsParent struct {
	fonts fs.FS
}

func (p fontsParent) Open(name string) (fs.File, error) {
	first, inside, _ := strings.Cut(path.Clean(name), "/")
	if first != "fonts" && first != "." {
		return nil, fs.ErrNotExist
	}
	return p.fonts.Open(path.Clean(inside))
}
