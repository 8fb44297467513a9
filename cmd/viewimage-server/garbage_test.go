package main

import (
	"io"
	"strings"
	"testing"
)

func TestGarbageIsCollectedOnlyAfterAWholeLongReply(t *testing.T) {
	var out strings.Builder
	w := &collectingWriter{out: &out, due: make(chan struct{}, 1)}
	picture, want := strings.Repeat("A", longReply), ""
	for i, step := range []struct {
		text string
		due  int
	}{{"{}\n", 0}, {picture, 0}, {"}\n", 1}, {picture + "\n", 1}} { // the last must not wait for the collector
		must(io.WriteString(w, step.text))
		want += step.text
		if len(w.due) != step.due || out.String() != want {
			t.Errorf("after write %d: %d collections are due, and %d bytes came out", i, len(w.due), out.Len())
		}
	}
}
