package tiles

import (
	"bytes"
	"testing"

	"viewimage/prep/internal/format/heif"
	"viewimage/prep/internal/testkit"

	"viewimage/prep/internal/worker"
)

func TestMain(m *testing.M) {
	worker.TakeOver(HEVC, AV1)
	m.Run()
}

func TestAnAbandonedAnswerDoesNotReachTheNextCall(t *testing.T) {
	testkit.Heavy(t)
	pool, tiles := worker.NewPool(), []heif.Tile{firstTile(t, testkit.Fixture("quarters.avif"))}
	defer pool.Close()
	decode := func() (pix []byte) {
		if err := Codec(pool)(t.Context(), tiles, func(row []byte) { pix = append(pix, row...) }); err != nil {
			t.Fatal(err)
		}
		return pix
	}
	want := decode()
	func() {
		defer func() { _ = recover() }()
		_ = Codec(pool)(t.Context(), tiles, func([]byte) { panic("a fault in the sink") })
	}()
	if got := decode(); !bytes.Equal(got, want) {
		t.Error("the pixels differ")
	}
}
