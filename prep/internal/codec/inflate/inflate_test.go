package inflate

import (
	"bytes"
	"compress/flate"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"testing"
)

const limit = 1 << 20

func readAll(data []byte, step int) (out []byte, err error) {
	s, buffer := New(data[:len(data)/2], data[len(data)/2:]), make([]byte, step+Overhead)
	for err == nil && len(out) < limit {
		var piece []byte
		piece, err = s.Next(context.Background(), buffer, step)
		out = append(out, piece...)
	}
	return out, err
}

// sample has runs of every period, far matches, and rare bytes with long codes.
func sample(r *rand.Rand, size int) (plain, packed []byte) {
	for len(plain) < size {
		plain = append(plain, byte(r.ExpFloat64()*12))
		if distance := 1 + r.IntN(min(len(plain), 1<<r.IntN(16))); r.IntN(8) == 0 {
			for range r.IntN(1 << r.IntN(10)) {
				plain = append(plain, plain[len(plain)-distance])
			}
		}
	}
	var out bytes.Buffer
	w, _ := flate.NewWriter(&out, r.IntN(12)-2)
	_, _ = w.Write(plain)
	_ = w.Close()
	return plain, out.Bytes()
}

func TestAgainstTheStandardLibrary(t *testing.T) {
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 0))
		plain, packed := sample(r, r.IntN(1<<r.IntN(19)))
		got, err := readAll(packed, 1+len(plain)/500+r.IntN(1<<r.IntN(17)))
		if !errors.Is(err, io.EOF) || !bytes.Equal(got, plain) {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if _, err := readAll(packed[:r.IntN(len(packed))], 1<<16); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Fatalf("seed %d, cut short: %v", seed, err)
		}
	}
}

func FuzzInflate(f *testing.F) {
	for seed := range uint64(20) {
		_, packed := sample(rand.New(rand.NewPCG(seed, 0)), 600)
		f.Add(packed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		got, err := readAll(data, 4000)
		want, wantErr := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(data)), limit))
		if wantErr == nil && len(want) < limit && (!errors.Is(err, io.EOF) || !bytes.Equal(got, want)) {
			t.Errorf("it differs from the standard library: %v", err)
		}
	})
}
