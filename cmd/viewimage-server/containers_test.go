package main

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// zipOfMembers packs pairs of a name and its content.
func zipOfMembers(pairs ...string) string {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for i := 0; i < len(pairs); i += 2 {
		must(must(w.Create(pairs[i])).Write([]byte(pairs[i+1])))
	}
	must(0, w.Close())
	return file.String()
}

func inBase64(data string) string { return base64.StdEncoding.EncodeToString([]byte(data)) }

func TestContainersGiveTheirPicturesInOrder(t *testing.T) {
	t.Parallel()
	first, second := string(pngOf(noise(40, 40))), string(pngOf(noise(50, 40)))
	padding := strings.Repeat("x", 9<<20) // past what is read before the format is known
	a, b := inBase64(first), inBase64(second)
	c, dir := start(t), tempDir(t)
	for name, content := range map[string]string{
		"a.zip": zipOfMembers("p10", second, "p2.PNG", first, "._p1.png", "x", "notes", "x", "in.zip", "x"),
		"a.ipynb": fmt.Sprintf(`{"cells":[{"outputs":[{"data":{"image/png":%q}},{"data":{"image/png":%q}}]}],`+
			`"nbformat":4}`, a, b),
		"a.json":     fmt.Sprintf(`{"a":%q,"key":"/wo%s","b":"data:image/png;base64,%s"}`, a, a, b),
		"a.jsonl":    fmt.Sprintf("{\"a\":%q}\n{\"a\":%q}\n", a, b),
		"large.json": fmt.Sprintf(`[%q,%q,%q]`, padding, a, b),
	} {
		path := write(t, filepath.Join(dir, name), []byte(content))
		for i, want := range []string{first, second} {
			r := c.call("inspect_image", object{"path": path, "page": i + 1})
			wantParts(t, r.notes(), fmt.Sprintf("%d of 2", i+1))
			if !bytes.Equal(r.imageData(t), c.view(write(t, filepath.Join(dir, "a.png"), []byte(want))).imageData(t)) {
				t.Errorf("page %d of %s is another picture", i+1, name)
			}
		}
	}
}

func TestTheOnlyPictureIsShown(t *testing.T) {
	t.Parallel()
	picture := string(pngOf(noise(50, 40)))
	c, path := start(t), filepath.Join(tempDir(t), "a")
	for _, content := range []string{
		inBase64(picture),
		"data:image/jpeg;base64," + inBase64(picture) + "\r\n",
		inBase64(picture) + strings.Repeat("\n", 9<<20),
		zipOfMembers("a.png", picture),
		`{"warning":"text before a PNG"}` + "\n" + picture,
	} {
		c.view(write(t, path, []byte(content))).wantSize(t, 50, 40)
	}
}

func TestContainersSayWhatIsWrong(t *testing.T) {
	t.Parallel()
	picture := string(pngOf(noise(50, 40)))
	zipped := zipOfMembers("a.png", picture)
	c, path := start(t), filepath.Join(tempDir(t), "a")
	for content, cause := range map[string]string{
		zipOfMembers():                "zip holds no picture",
		zipOfMembers("a.zip", zipped): "zip holds no picture",
		zipOfMembers("a.png", zipped): "a container inside another",
		zipped[:len(zipped)/2]:        "ZIP file is cut short",
		strings.ReplaceAll(zipped, "\x14\x00\x08\x00\x08\x00", "\x14\x00\x09\x00\x08\x00"): "encrypted",

		`{"cells":[],"nbformat":4}`:       "notebook holds no picture",
		`{"error":"secret"}`:              "holds no picture. If it was downloaded",
		`{"a":"` + inBase64(picture):      "JSON file is cut short",
		`{"a":secret}`:                    "malformed on line 1",
		inBase64(picture)[:400]:           "PNG file is cut short",
		inBase64(picture)[:400] + "*more": "does not belong",
		"[secret] is a line of a log":     "is text",
	} {
		r := c.view(write(t, path, []byte(content)))
		r.wantFailure(t, "unable to process image: invalid or unsupported image data\n", cause)
		if strings.Contains(r.Line, "secret") {
			t.Errorf("the content is quoted: %s", r.text())
		}
	}
}

func TestContainersFromTheField(t *testing.T) {
	t.Parallel()
	dir := shared(t, "field")
	c := start(t)
	for name, pages := range map[string]int{"plots.ipynb": 2, "trace.zip": 2, "api-reply.json": 1, "data-url.txt": 1} {
		path := filepath.Join(dir, name)
		for page := 1; page <= pages; page++ {
			c.call("inspect_image", object{"path": path, "page": page}).wantSize(t, 320, 200)
		}
		c.call("inspect_image", object{"path": path, "page": pages + 1}).wantFailure(t, "page")
	}
}

func TestANotebookNamesTheOutputsThatItLeavesOut(t *testing.T) {
	t.Parallel()
	const picture = `{"outputs":[{"data":{"text/html":"<p>","image/svg+xml":"<svg width='9' height='9'/>"}}]}`
	path := write(t, tempDir(t)+"/a.ipynb", []byte(`{"nbformat":4,"cells":[`+picture+`,
		{"outputs":[{"data":{"text/html":"<table>"}},{"data":{"text/html":"<table>"}}]},
		{"outputs":[{"data":{"text/plain":"3"}}]},
		{"outputs":[{"data":{"application/vnd.plotly.v1+json":{}}}]}]}`))
	wantParts(t, start(t).view(path).notes(), "are not shown: cell 2, 4")
}
