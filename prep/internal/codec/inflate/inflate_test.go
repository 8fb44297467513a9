package inflate

import (
	"bytes"
	"compress/flate"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
)

const limit = 1 << 20

// readAll decodes both with the kernel, if there is one, and without it. They must agree.
func readAll(t *testing.T, data []byte, step int) ([]byte, error) {
	t.Helper()
	pieces := slices.Collect(slices.Chunk(data, 1+len(data)/7))
	plain := New(pieces...)
	plain.useKernel = false
	want, wantErr := drain(plain, step)
	got, err := drain(New(pieces...), step)
	sound := errors.Is(err, io.EOF) || errors.Is(wantErr, io.EOF)
	if sound && len(want) < limit-step && (!errors.Is(err, wantErr) || !bytes.Equal(got, want)) {
		t.Errorf("the kernel differs from its twin: %v, %v", err, wantErr)
	}
	return got, err
}

func drain(s *Stream, step int) (out []byte, err error) {
	buffer := make([]byte, step+Overhead)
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
		got, err := readAll(t, packed, 1+len(plain)/500+r.IntN(1<<r.IntN(17)))
		if !errors.Is(err, io.EOF) || !bytes.Equal(got, plain) {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if _, err := readAll(t, packed[:r.IntN(len(packed))], 1<<16); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Fatalf("seed %d, cut short: %v", seed, err)
		}
	}
}

func TestStreamsLongerThanTheWindow(t *testing.T) {
	r, plain := rand.New(rand.NewPCG(1, 1)), make([]byte, 5*windowBytes)
	for i := range plain {
		plain[i] = byte(r.IntN(1 << (1 + i/5000%8)))
	}
	for _, level := range []int{flate.HuffmanOnly, flate.NoCompression, flate.BestSpeed, flate.DefaultCompression} {
		var packed bytes.Buffer
		w, _ := flate.NewWriter(&packed, level)
		_, _ = w.Write(plain)
		_ = w.Close()
		if got, err := readAll(t, packed.Bytes(), 200_000); !errors.Is(err, io.EOF) || !bytes.Equal(got, plain) {
			t.Errorf("level %d: %v", level, err)
		}
		if _, err := readAll(t, packed.Bytes()[:packed.Len()-9], 200_000); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("level %d, cut short: %v", level, err)
		}
	}
}

func TestAMatchFromBeforeTheStartIsRefused(t *testing.T) {
	dictionary := []byte("a phrase that only the dictionary has")
	var packed bytes.Buffer
	w, _ := flate.NewWriterDict(&packed, flate.BestCompression, dictionary)
	_, _ = w.Write(bytes.Repeat(dictionary, 20))
	_ = w.Close()
	if _, err := readAll(t, append(packed.Bytes(), make([]byte, 100)...), 1000); !errors.Is(err, ErrCorrupt) {
		t.Errorf("got %v", err)
	}
}

func FuzzInflate(f *testing.F) {
	for seed := range uint64(20) {
		_, packed := sample(rand.New(rand.NewPCG(seed, 0)), 600)
		f.Add(packed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		got, err := readAll(t, data, 4000)
		want, wantErr := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(data)), limit))
		if wantErr == nil && len(want) < limit && (!errors.Is(err, io.EOF) || !bytes.Equal(got, want)) {
			t.Errorf("it differs from the standard library: %v", err)
		}
	})
}
