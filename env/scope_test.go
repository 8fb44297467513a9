package env

import (
	"strings"
	"testing"
)

func TestRootsIgnoreCaseOnlyWhereTheDiskDoes(t *testing.T) {
	ignoring, minding := syntax{sameFile: strings.EqualFold}, syntax{sameFile: func(a, b string) bool { return a == b }}
	if rest, ok := ignoring.below("/Users/me/Project", "/users/me/project/A.png"); !ok || rest != "A.png" {
		t.Errorf("on a disk that ignores case, got %q and %v, want A.png and true", rest, ok)
	}
	if _, ok := minding.below("/Users/me/Project", "/Users/me/project/A.png"); ok {
		t.Error("on a disk that minds case, another folder counts as the root")
	}
}

func TestAWindowsRootAsClaudeCodeSpellsIt(t *testing.T) {
	if got := testWindows.from("", testWindows.expand("", `file://d:\dev`)); got != `D:\dev` {
		t.Errorf(`got %q, want D:\dev`, got)
	}
}
