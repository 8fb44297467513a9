package embedded

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"viewimage/env/fault"
	"viewimage/prep/internal/container"
	"viewimage/prep/internal/testkit"
)

const picture = "\x89PNG and enough bytes \xff\xff\xfe\xfb\xef\xbe to need every digit"

// filled puts the picture's base64 in place of each @.
func filled(text string) []byte {
	return []byte(strings.ReplaceAll(text, "@", base64.StdEncoding.EncodeToString([]byte(picture))))
}

func isPicture(head []byte) bool { return bytes.HasPrefix(head, []byte("\x89PNG")) }

func content(member container.File) string {
	blob, err := member.Open(context.Background())
	if err != nil {
		return err.Error()
	}
	return string(testkit.Must(blob.Bytes()))
}

// listed has each member's label, and its content unless that is the picture.
func listed(members []container.File) (list []string) {
	for _, member := range members {
		list = append(list, strings.TrimSuffix(member.Label+"="+content(member), "="+picture))
	}
	return list
}

func TestStringsAndTheirLabels(t *testing.T) {
	for text, want := range map[string][]string{
		`{"data":[1,{"b64_json":"@"}],"a b":"data:image/png;base64,@"}`: {".data[1].b64_json", `.["a b"]`},
		`[NaN,-Infinity,"\\","\"",["data:;base64,@"]]`:                  {".[4][0]"},
		"{\"a\":1}\r\n\r\n{\"a\":\"@\"}\r\n[\n\"@\"]":                   {"line 3 .a", "line 4 .[0]"},
		"\"@\"\n\"@\"": {"line 1 .", "line 2 ."},
		`"@\n"`:        {"."},
		`{"\u001b":"data:image\/svg+xml;utf8,<svg x='5%' y='%23'\/>"}`: {`.["\x1b"]=<svg x='5%' y='#'/>`},
		`{"@":"data:text/plain,hi","b":"data:image/png;base64,"}`:      nil,
		`{"a":"@..."}`: {".a=" + errBadBase64.Error()},
		`{"cells":[{"outputs":[{"data":{"image/png":"@"}}]}]}`: {`.cells[0].outputs[0].data["image/png"]`},
	} {
		members, book, err := JSON(t.Context(), filled(text), isPicture)
		if got := listed(members); !slices.Equal(got, want) || book != nil || err != nil {
			t.Errorf("%s: %q, %v", text, got, err)
		}
		if !IsJSON(filled(text), isPicture) {
			t.Errorf("%s is not known as JSON", text)
		}
	}
}

const book = `{"cells":[
	{"source":["@"],"attachments":{"a.png":{"image/png":"@"},"b.svg":{"image/svg+xml":"PHN2Zy8+"}}},
	{"outputs":[{"data":{"text/plain":"@"}}]},
	{"outputs":[
		{"data":{"image/svg+xml":"<svg/>","image\/png":["@","\n"],"image/jpeg":"AAAA"},"metadata":{"image/png":{}}},
		{"data":{"image/png":"","image/svg+xml":["<svg>\n","</svg>"]}}]}
],"nbformat":4}`

func TestNotebook(t *testing.T) {
	members, found, err := JSON(t.Context(), filled(book), isPicture)
	want := []string{"cell 1", "cell 1=<svg/>", "cell 3", "cell 3=<svg>\n</svg>"}
	if got := listed(members); !slices.Equal(got, want) || found == nil || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFaultsOfJSON(t *testing.T) {
	whole := filled(book)
	for size := 1; size < len(whole); size++ {
		if _, _, err := JSON(t.Context(), whole[:size], isPicture); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Fatalf("cut at %d: %v", size, err)
		}
	}
	for text, cause := range map[string]string{
		"{\"a\":1,\n\"b\":oops}":                               "malformed on line 2",
		strings.Repeat("[", 5000):                              "1000 deep",
		strings.Repeat(`["data:image/png,a"] `, maxPictures+1): "100000 pictures",
	} {
		_, _, err := JSON(t.Context(), []byte(text), isPicture)
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func TestOtherTextIsLeftAlone(t *testing.T) {
	for _, text := range []string{
		"", `"`, "[INFO] started", "[2026-01-02 10:00] a", "[1] a note", "[section]\na=1", "[section", "{name}", "42",
		`"Hello," she said.`, `"a","b"`, "data: 5, 6", "data:text/plain;base64,aGk=", strings.Repeat("QUJD", 50),
	} {
		if IsJSON([]byte(text), isPicture) || IsBase64([]byte(text), isPicture) {
			t.Errorf("%q was taken", text)
		}
	}
}

func TestBase64HoweverItIsWritten(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	alphabets := []*base64.Encoding{
		base64.StdEncoding, base64.RawStdEncoding, base64.URLEncoding, base64.RawURLEncoding,
	}
	for range 300 {
		want := []byte(picture)
		for range r.IntN(1 << r.IntN(17)) {
			want = append(want, byte(r.Uint32()))
		}
		digits := alphabets[r.IntN(4)].AppendEncode(nil, want)
		lineEnd, quote := pick("", "\n", "\r\n"), pick("", `"`, "'")
		lines := bytes.Join(slices.Collect(slices.Chunk(digits, 4+r.IntN(80))), []byte(lineEnd))
		text := quote + pick("", "data:image/png;base64,", "DATA:;BASE64,") + string(lines) + quote + lineEnd
		file := []byte(pick(text, "\ufeff"+text,
			testkit.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))))
		if IsJSON(file, isPicture) || !IsBase64(file, isPicture) || content(Base64(file)) != string(want) {
			t.Fatalf("misread: %.100q", file)
		}
	}
}

func TestAStringIsJudgedWhereverItsEscapesFall(t *testing.T) {
	for shift := range 12 {
		text := `["@` + strings.Repeat("A", shift) + strings.Repeat(`\u002b\/`, 1000) + `"]`
		escapedFirst := bytes.Replace(filled(text), []byte(`"i`), []byte(`"\u0069`), 1)
		if members, _, err := JSON(t.Context(), escapedFirst, isPicture); len(members) != 1 {
			t.Errorf("shifted by %d: none found, %v", shift, err)
		}
	}
}

func FuzzJSON(f *testing.F) {
	f.Add(filled(book))
	f.Add(filled(`{"a\n":[1e3,null,"data:image/svg+xml,%3Csvg"]}` + "\n" + `"@\n"`))
	f.Fuzz(func(t *testing.T, data []byte) {
		IsJSON(data, isPicture)
		members, _, err := JSON(t.Context(), data, isPicture)
		if json.Valid(data) && err != nil && !errors.Is(err, fault.TooLarge) {
			t.Errorf("valid JSON was refused: %v", err)
		}
		listed(members)
	})
}

func FuzzBase64(f *testing.F) {
	f.Add(filled("b'@'"))
	f.Add(filled("data:image/png;base64,@%3D"))
	f.Add([]byte("\xff\xfed\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		IsBase64(data, isPicture)
		content(Base64(data))
		if want, err := base64.StdEncoding.DecodeString(string(data)); err == nil {
			if got, err := decode(data); !bytes.Equal(got, want) || err != nil {
				t.Errorf("got %x, %v; want %x", got, err, want)
			}
		}
	})
}
