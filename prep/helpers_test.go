package prep

import (
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"

	"viewimage/prep/internal/testkit"
)

var testOptions = Options{Budget: Budget{2048, 2500, 32}, MaxBytes: 3_700_000, MaxPixels: 1 << 28}

func must[T any](v T, err error) T { return testkit.Must(v, err) }

func fixture(name string) []byte { return testkit.Fixture(name) }

func prepare(data []byte) (*Image, error) {
	return New(0).Prepare(context.Background(), data, testOptions)
}

func pixels(m *Image) *image.NRGBA { return testkit.Decoded(m.Data) }

func fault(err error) Fault {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Fault
	}
	return ""
}

func pngChunk(name, body string) []byte {
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), name+body...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}
