package fault

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"testing"
)

func TestTheInnermostKindAndSubjectStay(t *testing.T) {
	member := Subject{Format: "png"}.Wrap(Unreadable.Wrap(fs.ErrPermission))
	err := Subject{Path: "/a.zip", Format: "zip"}.Wrap(Damaged.Wrap(fmt.Errorf("a member: %w", member)))
	got, want := Of(err), Subject{Path: "/a.zip", Format: "png"}
	if got.Kind != Unreadable || got.Subject != want || got.Error() != "a member: permission denied" {
		t.Errorf("got %q, %+v and %q, want unreadable, %+v and the whole message", got.Kind, got.Subject, got, want)
	}
	if !errors.Is(err, Unreadable) || !errors.Is(err, fs.ErrPermission) || errors.Is(err, Damaged) {
		t.Error("errors.Is does not follow the chain")
	}
}

func TestOnlyAnEarlyEndHasAKindOfItsOwn(t *testing.T) {
	for err, want := range map[error]Kind{io.ErrUnexpectedEOF: CutShort, fs.ErrClosed: Unknown} {
		if got := Of(err).Kind; got != want {
			t.Errorf("%v is %q, want %q", err, got, want)
		}
	}
}
