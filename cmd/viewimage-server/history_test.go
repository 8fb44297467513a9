package main

import (
	"encoding/base64"
	"encoding/json"
	"strings"
	"testing"
)

func TestHistory(t *testing.T) {
	t.Parallel()
	item := func(data []byte, detail any) object {
		return object{
			"type": "input_image", "image_url": "data:text/plain;base64," + base64.StdEncoding.EncodeToString(data),
			"detail": detail,
		}
	}
	wide := fixture("hello.png")
	items := []any{
		object{"type": "message", "role": "user", "extra": json.RawMessage("12345678901234567890"), "content": []any{
			object{"type": "input_text", "text": "look"}, item(wide, "original"), item(wide, nil),
		}},
		object{"type": "reasoning", "content": []any{object{"type": "input_image", "image_url": "untouched"}}},
		object{"type": "function_call_output", "call_id": "c1", "output": "only text"},
		object{"type": "custom_tool_call_output", "call_id": "c2", "output": []any{
			item(wide, "low"), item([]byte("junk"), "high"), object{
				"type": "input_image", "image_url": "https://localhost/a.png",
			}, item(wide, "auto"),
		}},
	}
	prepare := func(args ...string) string {
		return steady(t, start(t, args...).request("history/prepare", object{"items": items}).Line)
	}
	wantParts(t, prepare("--notices", "on"),
		`{"detail":"original","image_url":"data:image/png;base64,<png 2304x864>","type":"input_image"}`,
		`<png 2048x768>`,
		`"extra":12345678901234567890`, `"untouched"`, `"output":"only text"`,
		`Image 2 of 2 in the preceding user message was resized from 2304x864 to 2048x768 pixels.`,
		`Image 4 of 4 in the preceding tool output`,
		`detail 'low' is not supported; use 'high', 'original', or 'auto'`, "it could not be processed",
		"remote image URLs are not supported",
		`{"message_role":"user","effective_detail":"original","source_width":2304,"source_height":864,`+
			`"prepared_width":2304,"prepared_height":864}`,
		`{"item_id":"c2","effective_detail":"high","source_width":2304,"source_height":864,"prepared_width":2048,`+
			`"prepared_height":768}`)
	if strings.Contains(prepare(), "developer") {
		t.Error("a notice came unasked")
	}
	if got := strings.Count(prepare("--unified-budget"), "<png 2304x864>"); got != 4 {
		t.Errorf("the unified budget kept %d images whole, want 4", got)
	}
	for flag, stale := range map[string]string{
		"--unified-budget": `"detail":"low"`, "--original-detail=false": `"detail":"original"`,
		"--responses-lite": `"detail"`,
	} {
		if strings.Contains(prepare(flag), stale) {
			t.Errorf("%s left %s", flag, stale)
		}
	}
	wantParts(t, prepare("--max-pixels", "1000"), "exceeded the supported size limit")
	wantParts(t, start(t).request("history/prepare", object{}).Line, "-32602")
}
