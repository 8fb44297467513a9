package fonts

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// catalogue lists the system's fonts. Making it reads only their names, so it needs no cache on disk. The library's
// fontscan is not used, since it works at start-up and fails where it cannot write its index.
type catalogue struct {
	families map[string][]*source
	parts    map[string][]*source // by olderFamily
	order    []string             // in which families are asked for a character
	pictures []*source            // the fonts of bitmaps
}

var installed struct {
	once sync.Once
	*catalogue
}

func systemCatalogue() *catalogue {
	installed.once.Do(func() { installed.catalogue = scan(systemFolders()) })
	return installed.catalogue
}

func systemFolders() []string {
	home, _ := os.UserHomeDir() // without one, its folders are relative, and are dropped below
	var folders []string
	switch runtime.GOOS {
	case "windows":
		folders = []string{
			filepath.Join(os.Getenv("SYSTEMROOT"), "Fonts"),
			filepath.Join(os.Getenv("LOCALAPPDATA"), "Microsoft", "Windows", "Fonts"),
		}
	case "darwin":
		folders = []string{"/System/Library/Fonts", "/Library/Fonts", filepath.Join(home, "Library", "Fonts")}
	default:
		shared := filepath.SplitList(cmp.Or(os.Getenv("XDG_DATA_DIRS"), "/usr/local/share:/usr/share"))
		for _, data := range append(shared, cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local/share"))) {
			folders = append(folders, filepath.Join(data, "fonts"))
		}
		folders = append(folders, filepath.Join(home, ".fonts"))
	}
	return slices.DeleteFunc(folders, func(folder string) bool { return !filepath.IsAbs(folder) })
}

func scan(folders []string) *catalogue {
	c := &catalogue{families: map[string][]*source{}, parts: map[string][]*source{}}
	for _, folder := range folders {
		// What cannot be read is as good as not installed.
		_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, _ error) error {
			switch strings.ToLower(filepath.Ext(name)) {
			case ".ttf", ".otf", ".ttc", ".otc":
				c.addFile(filepath.Join(folder, name))
			}
			return nil
		})
	}
	slices.SortStableFunc(c.order, func(a, b string) int { return cmp.Compare(fallbackRank(a), fallbackRank(b)) })
	return c
}

// fallbackRank puts first the plain families with many characters that each system comes with.
func fallbackRank(family string) int {
	switch family {
	case "dejavusans", "segoeui", "lucidagrande":
		return 0
	case "notosanscjksc", "microsoftyahei", "hiraginosansgb", "segoeuisymbol", "applesymbols", "arialunicodems":
		return 1
	}
	if strings.Contains(family, "sans") && !strings.Contains(family, "mono") {
		return 2
	}
	return 3
}

func (c *catalogue) addFile(path string) {
	_ = readFaces(path, func(faces []*ot.Loader) error {
		for index, loader := range faces {
			s := systemSource(path, index, loader)
			// The hidden fonts of macOS include one that has a placeholder for every character.
			if s.family == "" || s.family[0] == '.' || s.family == "lastresort" {
				continue
			}
			if s.pictures {
				c.pictures = append(c.pictures, s)
			}
			if c.families[s.family] == nil {
				c.order = append(c.order, s.family)
			}
			c.families[s.family] = append(c.families[s.family], s)
			if older := olderFamily(loader); older != "" && older != s.family {
				c.parts[older] = append(c.parts[older], s)
			}
		}
		return nil
	})
}

// olderFamily is a name such as "Arial Narrow" or "Segoe UI Light", for a part of a family.
func olderFamily(loader *ot.Loader) string {
	const familyName = 1
	raw, _ := loader.RawTable(ot.MustNewTag("name")) // without the table there is no name
	names, _, _ := tables.ParseName(raw)
	return font.NormalizeFamily(names.Name(familyName))
}

func systemSource(path string, index int, loader *ot.Loader) *source {
	description, _ := font.Describe(loader, nil)
	has := func(table string) bool { return loader.HasTable(ot.MustNewTag(table)) }
	characters := sync.OnceValues(func() (font.Cmap, error) { return readFace(path, index, readCharacters) })
	return &source{
		aspect:   aspect{int(description.Aspect.Weight), description.Aspect.Style == font.StyleItalic},
		family:   font.NormalizeFamily(description.Family),
		stretch:  math.Abs(float64(description.Aspect.Stretch - font.StretchNormal)),
		pictures: has("sbix") || !has("glyf") && !has("CFF ") && !has("CFF2"),
		load:     sync.OnceValues(func() (*font.Font, error) { return readFace(path, index, font.NewFont) }),
		covers: func(r rune) bool {
			cmap, err := characters()
			if err != nil {
				return false
			}
			glyph, ok := cmap.Lookup(r)
			return ok && glyph != 0
		},
	}
}

func readCharacters(loader *ot.Loader) (font.Cmap, error) {
	raw, err := loader.RawTable(ot.MustNewTag("cmap"))
	if err != nil {
		return nil, err
	}
	table, _, err := tables.ParseCmap(raw)
	if err != nil {
		return nil, err
	}
	cmap, _, err := font.ProcessCmap(table, tables.FPNone)
	return cmap, err
}

var errNoFace = errors.New("the file has no such face")

func readFace[T any](path string, index int, read func(*ot.Loader) (T, error)) (result T, err error) {
	err = readFaces(path, func(faces []*ot.Loader) error {
		if index >= len(faces) {
			return errNoFace
		}
		result, err = read(faces[index])
		return err
	})
	return result, err
}

// readFaces keeps a font file open while read runs. One damaged font must not spoil every drawing, so a panic of its
// parser is an error.
func readFaces(path string, read func([]*ot.Loader) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("damaged font: %v", cause)
		}
	}()
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return errNoFace
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	faces, err := ot.NewLoaders(file)
	if err != nil {
		return err
	}
	return read(faces)
}
