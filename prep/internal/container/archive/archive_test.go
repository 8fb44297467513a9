package archive

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"
	"strings"
	"testing"

	"viewimage/env/fault"
	"viewimage/env/natural"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/container"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/testkit"
)

const picture = "picture!"

var known = container.Known{
	Name: func(name string) bool { return strings.HasSuffix(name, ".png") },
	Head: func(head []byte) bool { return bytes.HasPrefix(head, []byte(picture)) },
}

// zipOf stores the same content under each header, and states its true size and checksum unless the header has them.
func zipOf(headers ...zip.FileHeader) []byte {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for _, header := range headers {
		header.CompressedSize64 = uint64(len(picture))
		if header.UncompressedSize64 == 0 {
			header.UncompressedSize64 = header.CompressedSize64
		}
		if header.CRC32 == 0 {
			header.CRC32 = crc32.ChecksumIEEE([]byte(picture))
		}
		_, _ = testkit.Must(w.CreateRaw(&header)).Write([]byte(picture)) // a folder takes none
	}
	_ = w.Close()
	return file.Bytes()
}

// readAll returns the labels of a zip's pictures, and all that went wrong with them.
func readAll(ctx context.Context, data []byte) (labels []string, err error) {
	a, err := Open(ctx, document.InMemory(data))
	if err != nil {
		return nil, err
	}
	members, err := a.Pictures(ctx, known)
	for _, member := range members {
		_, openErr := member.Open(ctx)
		labels, err = append(labels, member.Label), errors.Join(err, openErr)
	}
	return labels, err
}

func TestPicturesAndTheirNames(t *testing.T) {
	const shiftJIS = "\x89\xe6.png"
	extra := binary.LittleEndian.AppendUint32([]byte("up\x0c\x00\x01"), crc32.ChecksumIEEE([]byte(shiftJIS)))
	headers := []zip.FileHeader{{Name: shiftJIS, Extra: append(extra, "画.png"...)}}
	for name := range strings.FieldsSeq(
		"10.png 2.png w-2/1.png a.txt __MACOSX/2.png x/._2.png d.png/ v1.0/hash caf\x82.png W\\1.png ../é.png") {
		headers = append(headers, zip.FileHeader{Name: name, NonUTF8: true})
	}
	labels, err := readAll(t.Context(), zipOf(headers...))
	want := []string{"../é.png", "2.png", "10.png", "café.png", "v1.0/hash", "W/1.png", "w-2/1.png", "画.png"}
	if err != nil || !slices.Equal(labels, want) {
		t.Errorf("got %q, %v", labels, err)
	}
}

func TestBadMembersAreNamed(t *testing.T) {
	for _, c := range []struct {
		header zip.FileHeader
		cause  string
	}{
		{zip.FileHeader{Name: "a.png", Flags: 1}, "encrypted"},
		{zip.FileHeader{Name: "hash", Flags: 1, Method: 99}, "encrypted"},
		{zip.FileHeader{Name: "a.png", Method: 12}, "bzip2"},
		{zip.FileHeader{Name: "a.png", Method: 77}, "unknown method 77"},
		{zip.FileHeader{Name: "a.png", Method: zip.Deflate}, "does not unpack"},
		{zip.FileHeader{Name: "a.png", CRC32: 1}, "checksum"},
		{zip.FileHeader{Name: "a.png", UncompressedSize64: 3}, "stated size"},
		{zip.FileHeader{Name: "a.png", UncompressedSize64: 30}, "stated size"},
		{zip.FileHeader{Name: "a.png", UncompressedSize64: 1 << 63}, "the limit is 256"},
	} {
		if _, err := readAll(t.Context(), zipOf(c.header)); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("want %q, got %v", c.cause, err)
		}
	}
}

func TestEveryCutIsCutShort(t *testing.T) {
	whole := zipOf(zip.FileHeader{Name: "a.png"})
	for size := 4; size < len(whole); size++ {
		if _, err := readAll(t.Context(), whole[:size]); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Fatalf("at %d bytes: %v", size, err)
		}
	}
}

// repeated is a zip whose directory lists its one member many times. Its zip64 end record states what it is told to.
func repeated(times int, statedEntries, statedBytes uint64) []byte {
	one := zipOf(zip.FileHeader{Name: "a.png"})
	start := bytes.Index(one, []byte("PK\x01\x02"))
	file := slices.Concat(one[:start], bytes.Repeat(one[start:len(one)-endBytes], times))
	order, end64 := binary.LittleEndian, uint64(len(file))
	file = append(file, end64Signature+strings.Repeat("\x00", 20)...)
	for _, n := range []uint64{statedEntries, statedEntries, statedBytes, uint64(start)} {
		file = order.AppendUint64(file, n)
	}
	file = order.AppendUint64(append(file, locatorSignature+"\x00\x00\x00\x00"...), end64)
	return append(file, "\x01\x00\x00\x00"+endSignature+"\x00\x00\x00\x00"+strings.Repeat("\xff", 12)+"\x00\x00"...)
}

func TestDirectoriesPastTheLimits(t *testing.T) {
	const entryBytes, million = 51, 1_000_000
	if labels, err := readAll(t.Context(), repeated(1, 1, entryBytes)); len(labels) != 1 || err != nil {
		t.Fatalf("an honest zip64: %q, %v", labels, err)
	}
	for want, file := range map[error][]byte{
		errTooManyEntries: repeated(million, million, million*entryBytes),
		errLargeDirectory: repeated(million, million%65536, million*entryBytes),
	} {
		var err error
		allocations := testing.AllocsPerRun(1, func() { _, err = Open(t.Context(), document.InMemory(file)) })
		if !errors.Is(err, want) || allocations > 50 {
			t.Errorf("want %q, got %v after %.0f allocations", want, err, allocations)
		}
	}
	if _, err := readAll(t.Context(), repeated(million, 1, entryBytes)); !errors.Is(err, errLargeDirectory) {
		t.Errorf("when both the count and the size lie: %v", err)
	}
	_, err := readAll(t.Context(), repeated(3, 3, 3*entryBytes))
	if err != nil {
		t.Errorf("members that together are smaller than the file: %v", err)
	}
}

func TestOverlappingMembersAreRefused(t *testing.T) {
	file := repeated(3, 3, 3*51)
	file = bytes.ReplaceAll(file, []byte("\x08\x00\x00\x00\x08\x00"), []byte("\xc8\x00\x00\x00\xc8\x00"))
	if _, err := readAll(t.Context(), file); err == nil || !strings.Contains(err.Error(), "overlap") {
		t.Errorf("got %v", err)
	}
}

type scheduler struct{ costly bool }

func (s *scheduler) Costly()       { s.costly = true }
func (*scheduler) Waiting() func() { return func() {} }

func TestGrowthIsCostlyAndBoundedForTheCall(t *testing.T) {
	large := zip.FileHeader{Name: "a.png", UncompressedSize64: 200 << 20}
	a := testkit.Must(Open(t.Context(), document.InMemory(zipOf(zip.FileHeader{Name: "small.png"}, large, large))))
	var s scheduler
	ctx := admit.With(t.Context(), &s)
	if data, err := a.Read(ctx, a.Find("small.png")); string(data) != picture || err != nil || s.costly {
		t.Errorf("a small member: %q, %v, costly %v", data, err, s.costly)
	}
	if err := errors.Join(a.admit(ctx, a.Files[1]), a.admit(ctx, a.Files[1])); err != nil || !s.costly {
		t.Errorf("a large member, twice: %v, costly %v", err, s.costly)
	}
	if err := a.admit(ctx, a.Files[2]); !errors.Is(err, fault.TooLarge) {
		t.Errorf("a second large member: %v", err)
	}
}

func FuzzZip(f *testing.F) {
	f.Add(zipOf(zip.FileHeader{Name: "1.png", Extra: []byte("up\x06\x00\x01crc!a")}, zip.FileHeader{Name: "hash"}))
	f.Add(repeated(2, 2, 102))
	f.Fuzz(func(t *testing.T, data []byte) {
		byKey := func(a, b string) int { return strings.Compare(natural.Key(a), natural.Key(b)) }
		if labels, _ := readAll(t.Context(), data); !slices.IsSortedFunc(labels, byKey) {
			t.Errorf("out of order: %q", labels)
		}
	})
}
