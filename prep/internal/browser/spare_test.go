package browser

import (
	"context"
	"testing"
	"time"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/testkit"
)

func TestASpareTabIsUsedOnceAndNotIfItHasCrashed(t *testing.T) {
	testkit.NeedPrograms(t, "chromium")
	pool := NewPool()
	defer pool.Close()
	serve := func(context.Context, string) *File { return &File{"text/html", []byte("Hello")} }
	open := func() *Tab {
		return testkit.Must(pool.Open(t.Context(), Page{Path: "/", Serve: serve, Viewport: document.UsualViewport}))
	}
	first := open()
	awaitSpare := func() *Tab {
		for range 3000 {
			if spare := first.process.spare.Load(); spare != nil {
				return spare.tab
			}
			time.Sleep(10 * time.Millisecond)
		}
		t.Fatal("got no spare tab, want one once the browser is idle")
		return nil
	}

	spare := awaitSpare()
	if second := open(); second != spare || second.context == first.context {
		t.Errorf("got the tab %s in the context %s, want the spare %s in a context other than %s",
			second.host, second.context, spare.host, first.context)
	}
	crashed := awaitSpare()
	crashed.hear("Inspector.targetCrashed", nil)
	if third := open(); third == crashed || !spare.IsOpen() {
		t.Errorf("got the tab %s, want neither the crashed %s nor the used %s", third.host, crashed.host, spare.host)
	}
}
