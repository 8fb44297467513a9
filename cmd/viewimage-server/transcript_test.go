package main

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"
)

var update = flag.Bool("update", false, "rewrite the server's side of the transcripts")

// TestTranscripts plays testdata/transcripts. Each "-- client FLAGS --" section
// is one run of the server, and the "-- server --" after it is what comes back.
// Each line waits for its reply, unless it starts with "!". A line that starts
// with "view" is a call of view_image with the arguments that follow. A request
// of the server's counts as a reply. $WS is the project, $OUT lies outside it,
// $MODERN is the _meta of a modern client with roots and elicitation, and $KEY
// is the key of the latest question. "wait" takes one more message.
func TestTranscripts(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the transcripts hold POSIX paths")
	}
	for _, path := range must(filepath.Glob(filepath.Join(testdata, "transcripts", "*.txtar"))) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			before := must(txtar.ParseFile(path))
			after := &txtar.Archive{Comment: before.Comment}
			for _, section := range before.Files {
				if flags, ok := strings.CutPrefix(section.Name, "client"); ok {
					answers := play(t, strings.Fields(flags), string(section.Data))
					after.Files = append(after.Files, section, txtar.File{Name: "server", Data: []byte(answers)})
				}
			}
			if *update {
				check(t, os.WriteFile(path, txtar.Format(after), 0o644))
			} else if d := diff.Diff("want", txtar.Format(before), "got", txtar.Format(after)); d != nil {
				t.Errorf("%s", d)
			}
		})
	}
}

func play(t *testing.T, flags []string, script string) string {
	ws := tempDir(t)
	quarters := fixture("quarters.jpg")
	for name, data := range map[string][]byte{
		"a.png": fixture("quarters.png"), "wide.png": fixture("hello.png"), "photo.png": quarters,
		"half.jpg":  quarters[:len(quarters)-40],
		"empty.png": nil, "text.png": []byte("some words\n"), "sub/b.gif": fixture("quarters.gif"),
	} {
		write(t, filepath.Join(ws, name), data)
	}
	outside := tempDir(t)
	for _, name := range []string{"one/a.png", "one/b.png", "two/a.png", "three/a.png", "four/a.png"} {
		write(t, filepath.Join(outside, name), fixture("quarters.png"))
	}
	expand := strings.NewReplacer("$WS", ws, "$OUT", outside, "$MODERN", modernAsker).Replace
	c := start(t, append([]string{"--cwd", ws}, strings.Fields(expand(strings.Join(flags, " ")))...)...)
	var replies []reply
	key := ""
	for n, line := range strings.Split(strings.TrimSpace(expand(script)), "\n") {
		line, unanswered := strings.CutPrefix(line, "!")
		if arguments, ok := strings.CutPrefix(line, "view "); ok {
			line = fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"view_image",`+
				`"arguments":%s}}`, n+1, arguments)
		}
		if line == "wait" {
			r, _ := c.read()
			replies = append(replies, r)
			continue
		}
		c.send(strings.ReplaceAll(line, "$KEY", key))
		if !unanswered {
			r := c.next()
			replies = append(append(replies, r.Before...), r)
			if r.Result.ResultType == "input_required" {
				key = cmp.Or(questionKey.FindString(r.Result.RequestState), key)
			}
		}
	}
	var out strings.Builder
	for _, r := range append(replies, c.finish()...) {
		line := strings.NewReplacer(ws, "$WS", outside, "$OUT").Replace(r.Line)
		if r.Result.ResultType == "input_required" {
			line = questionKey.ReplaceAllLiteralString(line, "$KEY")
		}
		out.WriteString(steady(t, line))
	}
	return out.String()
}

const modernAsker = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28",` +
	`"io.modelcontextprotocol/clientCapabilities":{"roots":{},"elicitation":{}}}`

var (
	questionKey   = regexp.MustCompile(`[A-Z2-7]{26}`)
	base64Picture = regexp.MustCompile(`(iVBOR|/9j/|UklGR)[A-Za-z0-9+/]+=*`)
	sentBytes     = regexp.MustCompile(`("sent":\{[^}]*"bytes":)\d+`)
	serverVersion = regexp.MustCompile(`("viewimage-server","version":)"[^"]*"`)
)

// steady replaces what changes with the encoder or the build.
func steady(t *testing.T, line string) string {
	if !json.Valid([]byte(line)) {
		t.Errorf("not JSON: %.300s", line)
	}
	line = base64Picture.ReplaceAllStringFunc(line, func(encoded string) string {
		data := must(base64.StdEncoding.DecodeString(encoded))
		m, format, err := image.Decode(bytes.NewReader(data))
		check(t, err)
		sizes := sentBytes.FindAllString(line, -1)
		if sizes != nil && !slices.ContainsFunc(sizes,
			func(s string) bool { return strings.HasSuffix(s, fmt.Sprint(":", len(data))) }) {
			t.Errorf("%d bytes were sent, but the info says %s", len(data), sizes)
		}
		return fmt.Sprintf("<%s %dx%d>", format, m.Bounds().Dx(), m.Bounds().Dy())
	})
	return serverVersion.ReplaceAllString(sentBytes.ReplaceAllString(line, "${1}N"), "${1}V")
}
