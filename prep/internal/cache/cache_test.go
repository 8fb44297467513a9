package cache

import (
	"testing"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format"
)

func TestResultsKeepToTheirLimit(t *testing.T) {
	c, made := NewResults[string, int](3000), 0
	for _, key := range []string{"a", "b", "a", "c", "a", "b"} {
		if _, ok := c.Get(key); !ok {
			made++
			c.Add(key, made, 1400)
		}
	}
	if made != 4 || c.used > 3000 {
		t.Errorf("made %d values and kept %d bytes, want 4 and at most 3000", made, c.used)
	}
}

func TestADocumentServesOneCallOnTheSameContent(t *testing.T) {
	var c Documents
	blob := func(content string) document.Blob { return document.InMemory([]byte(content)) }
	doc := &document.Document{WorthKeeping: 1}
	c.Put(blob("old"), format.Access{}, doc)
	c.Put(blob("cheap"), format.Access{}, &document.Document{})
	c.Put(blob("huge"), format.Access{}, &document.Document{WorthKeeping: maxDocumentBytes})
	if c.Take(blob("new"), format.Access{}) != nil || c.Take(blob("old"), format.Access{MaxPixels: 8}) != nil {
		t.Error("it served other content, or other limits")
	}
	if c.Take(blob("cheap"), format.Access{}) != nil || c.Take(blob("huge"), format.Access{}) != nil {
		t.Error("it kept what it should not")
	}
	if c.Take(blob("old"), format.Access{}) != doc || c.Take(blob("old"), format.Access{}) != nil {
		t.Error("want the document once")
	}
}

func TestASharedDocumentServesCallsAtOnce(t *testing.T) {
	var kept Documents
	blob, doc := document.InMemory([]byte("a")), &document.Document{WorthKeeping: 1, Shared: true}
	kept.Put(blob, format.Access{MaxPixels: 1}, doc)
	for i := range 6 {
		if got := kept.Take(blob, format.Access{MaxPixels: 1}); got != doc {
			t.Fatalf("call %d got %v, want the kept document", i+1, got)
		}
	}
	if kept.Put(blob, format.Access{MaxPixels: 1}, doc); len(kept.kept) != 1 {
		t.Errorf("%d documents are kept, want 1", len(kept.kept))
	}
}
