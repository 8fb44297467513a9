package worker

import (
	"bytes"
	"context"
	"errors"
	"image"
	"io"
	"testing"

	"viewimage/env/fault"
	"viewimage/prep/internal/format/heif"
	"viewimage/prep/internal/testkit"
)

func firstTile(t *testing.T, fixture string) (tile heif.Tile) {
	t.Helper()
	keep := func(_ context.Context, tiles []heif.Tile, _ func([]byte)) error {
		tile = tiles[0]
		return errors.ErrUnsupported
	}
	page := testkit.Must(testkit.Must(heif.Open(testkit.Fixture(fixture), keep)).Page(t.Context(), 0))
	_, _ = testkit.PagePixels(t.Context(), page)
	return tile
}

func TestAnAbandonedAnswerDoesNotReachTheNextCall(t *testing.T) {
	testkit.Heavy(t)
	pool, tiles := NewPool(), []heif.Tile{firstTile(t, "quarters.avif")}
	defer pool.Close()
	decode := func() (pix []byte) {
		if err := pool.Tiles(t.Context(), tiles, func(row []byte) { pix = append(pix, row...) }); err != nil {
			t.Fatal(err)
		}
		return pix
	}
	want := decode()
	func() {
		defer func() { _ = recover() }()
		_ = pool.Tiles(t.Context(), tiles, func([]byte) { panic("a fault in the sink") })
	}()
	if got := decode(); !bytes.Equal(got, want) {
		t.Error("the pixels differ")
	}
}

func TestAnAnswerThatLacksTilesIsRefused(t *testing.T) {
	for _, test := range []struct {
		answer response
		want   error
	}{{response{}, errProtocol}, {response{Failure: &failure{fault.Damaged, "cut"}}, nil}} {
		var wire bytes.Buffer
		if err := newPipe(nil, &wire).sendResponse(test.answer); err != nil {
			t.Fatal(err)
		}
		e := exchange{awaited: []heif.Tile{{Size: image.Pt(1, 1)}}}
		if _, err := e.run(newPipe(&wire, io.Discard), request{Tiles: e.awaited}); !errors.Is(err, test.want) {
			t.Errorf("got %v, want %v", err, test.want)
		}
	}
}
