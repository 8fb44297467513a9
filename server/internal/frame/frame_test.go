package frame

import (
	"bytes"
	"errors"
	"io"
	"testing"
)

// Whatever came before it, a sound line arrives whole.
func FuzzNext(f *testing.F) {
	for _, seed := range []string{
		"", "{", "{\n  \"a\": [\n  ]\n}", "[\n1", "\xef\xbb\xbf{\r\n", string(bytes.Repeat([]byte("x"), 100)),
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, before []byte) {
		const sound = `{"id":1}`
		r := NewReader(bytes.NewReader(append(before, "\n"+sound...)), 64)
		var last []byte
		for {
			message, err := r.Next()
			if errors.Is(err, io.EOF) {
				break
			}
			if err == nil && len(message) > 64 {
				t.Fatalf("a message of %d bytes passed the limit", len(message))
			}
			last = message
		}
		if string(last) != sound {
			t.Errorf("the last message is %q", last)
		}
	})
}
