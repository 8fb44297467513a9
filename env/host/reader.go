package host

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/tidwall/jsonc"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"howett.net/plist"
)

const maxFileBytes = 1 << 20

// reader reads rule files and keeps the first fault. A file that is missing is empty.
// Its errors quote nothing from a file, since settings hold keys.
type reader struct {
	Place
	err error
}

func (r *reader) fail(source, format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s: %s", source, fmt.Sprintf(format, args...))
	}
}

func (r *reader) failUnlessMissing(path string, err error) {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	r.fail(path, "%v", err)
}

func (r *reader) text(path string) string {
	if path == "" {
		return ""
	}
	text, err := readText(path)
	if err != nil {
		r.failUnlessMissing(path, err)
	}
	return text
}

func readText(path string) (string, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // or a named pipe would wait for a writer
	if err != nil {
		return "", err
	}
	defer f.Close()
	info, err := f.Stat()
	switch {
	case err != nil || info.Mode()&fs.ModeCharDevice != 0: // people switch a file off with /dev/null
		return "", err
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a regular file")
	}
	data, err := io.ReadAll(io.LimitReader(f, maxFileBytes+1))
	if err != nil {
		return "", err
	}
	if len(data) > maxFileBytes {
		return "", errors.New("it is larger than 1 MiB")
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("it is not text; save it as UTF-8")
	}
	return string(data), nil
}

// propertyList gives one of macOS as JSON.
func (r *reader) propertyList(path string) string {
	var content any
	data, err := os.ReadFile(path)
	if err != nil {
		r.failUnlessMissing(path, err)
		return ""
	}
	if _, err = plist.Unmarshal(data, &content); err == nil {
		data, err = json.Marshal(content)
	}
	if err != nil {
		r.fail(path, "it is not a valid property list")
	}
	return string(data)
}

// list returns the files in a folder that have an extension.
func (r *reader) list(folder, extension string) (paths []string) {
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return nil
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		r.failUnlessMissing(folder, err)
	}
	for _, e := range entries {
		if filepath.Ext(e.Name()) == extension && !strings.HasPrefix(e.Name(), ".") {
			paths = append(paths, filepath.Join(folder, e.Name()))
		}
	}
	return paths
}

// decode reads JSON, which may have comments and trailing commas.
func (r *reader) decode(source, text string, into any) {
	data := jsonc.ToJSON([]byte(text)) // keeps the offsets
	if len(bytes.TrimSpace(data)) == 0 {
		return
	}
	err := json.Unmarshal(data, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + strings.Count(text[:min(int(syntax.Offset), len(text))], "\n")
		r.fail(source, "line %d is not valid JSON", line)
	} else if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		r.fail(source, "%s has the wrong type", strings.TrimSpace("the value "+mistyped.Field))
	} else if err != nil {
		r.fail(source, "%v", err)
	}
}
