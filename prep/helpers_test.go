package prep

import (
	"context"
	"encoding/binary"
	"hash/crc32"
	"image"

	"viewimage/env/fault"
	"viewimage/prep/internal/testkit"
)

var testOptions = Options{
	Limits:    Limits{Budget: Budget{Side: 2048, Patches: 2500, PatchSide: 32}, MaxBytes: 3_700_000},
	MaxPixels: 1 << 28,
}

func must[T any](v T, err error) T { return testkit.Must(v, err) }

func fixture(name string) []byte { return testkit.Fixture(name) }

func prepare(data []byte) (*Image, error) {
	return New(0).Inspect(context.Background(), InMemory(data), testOptions, Inspection{})
}

func pixels(m *Image) *image.NRGBA { return testkit.Decoded(m.Data) }

func pngChunk(name, body string) []byte {
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), name+body...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

func isKind(err error, kind fault.Kind) bool { return err != nil && fault.Of(err).Kind == kind }
