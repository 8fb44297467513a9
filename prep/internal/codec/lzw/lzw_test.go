package lzw

import (
	"bytes"
	stdlzw "compress/lzw"
	"errors"
	"io"
	"math/rand/v2"
	"testing"
	"testing/iotest"

	tifflzw "golang.org/x/image/tiff/lzw"
)

// randomStream has valid codes, of which a share are the newest string, so that strings grow long. The table is
// cleared after every run of codes, and stays full if the run is longer than it.
func randomStream(r *rand.Rand, dialect Dialect, literalWidth, codes, run int, newest float64) (stream []byte) {
	clearCode, early := 1<<literalWidth, int(dialect)
	at, width, next := 0, literalWidth+1, clearCode+1
	put := func(code int) {
		for i := range width {
			if at%8 == 0 {
				stream = append(stream, 0)
			}
			if dialect == TIFF {
				stream[at/8] |= byte(code>>(width-1-i)&1) << (7 - at%8)
			} else {
				stream[at/8] |= byte(code>>i&1) << (at % 8)
			}
			at++
		}
	}
	for i := range codes {
		if i%run == 0 {
			put(clearCode)
			width, next = literalWidth+1, clearCode+1
		}
		code := min(next, tableSize-1-early)
		if r.Float64() >= newest {
			code = r.IntN(code + 1)
		}
		if code&^1 == clearCode {
			code = r.IntN(clearCode)
		}
		put(code)
		if next++; next+early == 1<<width && width < maxWidth {
			width++
		}
	}
	put(clearCode + 1)
	return stream
}

// agree compares r with a library, which may give up on a stream sooner only by not using the last code of TIFF.
func agree(t *testing.T, r *Reader, stream []byte, dialect Dialect, literalWidth int) error {
	t.Helper()
	library := stdlzw.NewReader(bytes.NewReader(stream), stdlzw.LSB, literalWidth)
	if dialect == TIFF {
		library = tifflzw.NewReader(bytes.NewReader(stream), tifflzw.MSB, literalWidth)
	}
	want, wantErr := io.ReadAll(library)
	r.Reset(iotest.HalfReader(bytes.NewReader(stream)), dialect, literalWidth)
	got, err := io.ReadAll(r)
	cut := errors.Is(wantErr, io.ErrUnexpectedEOF)
	if dialect == TIFF && wantErr != nil && !cut && r.next >= tableSize-1 && bytes.HasPrefix(got, want) {
		return err
	}
	if !bytes.Equal(got, want) || (err == nil) != (wantErr == nil) || errors.Is(err, io.ErrUnexpectedEOF) != cut {
		t.Fatalf("dialect %d, width %d: %d bytes and %v, want %d and %v",
			dialect, literalWidth, len(got), err, len(want), wantErr)
	}
	return err
}

func TestAgainstLibraries(t *testing.T) {
	random, r := rand.New(rand.NewPCG(1, 2)), new(Reader)
	for i := range 140 {
		dialect, literalWidth := Dialect(i%2), 2+i%7
		stream := randomStream(random, dialect, literalWidth, random.IntN(9000), 1+random.IntN(6000), random.Float64())
		if err := agree(t, r, stream, dialect, literalWidth); err != nil {
			t.Fatal(err)
		}
		if agree(t, r, stream[:random.IntN(len(stream))], dialect, literalWidth) == nil {
			t.Fatal("a cut stream gave no error")
		}
		stream[random.IntN(len(stream))] ^= 1 << random.IntN(8)
		_ = agree(t, r, stream, dialect, literalWidth)
	}
}

func TestLongestStrings(t *testing.T) {
	stream := randomStream(rand.New(rand.NewPCG(3, 4)), GIF, 2, 4200, 4200, 1)
	if err := agree(t, new(Reader), stream, GIF, 2); err != nil {
		t.Error(err)
	}
}

func FuzzRead(f *testing.F) {
	for _, dialect := range []Dialect{GIF, TIFF} {
		f.Add(randomStream(rand.New(rand.NewPCG(5, 6)), dialect, 8, 600, 400, 0.3), uint8(dialect), uint8(6))
	}
	f.Fuzz(func(t *testing.T, stream []byte, dialect, literalWidth uint8) {
		_ = agree(t, new(Reader), stream, Dialect(dialect%2), 2+int(literalWidth%7))
	})
}
