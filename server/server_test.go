package server

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
)

func exchangeAll(t *testing.T, input string) string {
	var out bytes.Buffer
	s := New(Settings{})
	if err := s.Serve(t.Context(), strings.NewReader(input+"\n"+`{"jsonrpc":"2.0","id":"last","method":"ping"}`),
		&out); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(out.String(), `"id":"last","result":{}`) {
		t.Errorf("the server did not go on: %s", &out)
	}
	return out.String()
}

func TestPanicCostsOneRequest(t *testing.T) {
	methods["panic"] = method{serve: func(*Server, *request) (any, error) { panic("oops") }, concurrent: true}
	defer delete(methods, "panic")
	if out := exchangeAll(t, `{"jsonrpc":"2.0","id":1,"method":"panic"}`); !strings.Contains(out,
		`"id":1,"error":{"code":-32603`) {
		t.Error(out)
	}
}

func FuzzServe(f *testing.F) {
	f.Add(`{"jsonrpc":"2.0","id":1.5,"method":"initialize","params":{"protocolVersion":"2025-03-26"}}`)
	f.Add(`[{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}},{"result":null},3]`)
	f.Add(`{"jsonrpc":"2.0","id":"a","method":"tools/call","params":{"name":"view_image","_meta":{"callId":1e999}}}`)
	f.Fuzz(func(t *testing.T, input string) {
		for line := range strings.Lines(exchangeAll(t, input)) {
			if !json.Valid([]byte(line)) {
				t.Errorf("not JSON: %q", line)
			}
		}
	})
}
