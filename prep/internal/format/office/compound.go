package office

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"io"

	"github.com/richardlehane/mscfb"

	"viewimage/env/fault"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/memo"
)

// ErrOtherCompound is a compound file of no Office program.
var ErrOtherCompound = errors.New("it is no Office file")

// LibreOffice would take a password only from a window or a macro.
var errPasswordUnusable = fault.MustConvert.Errorf("it has a password, and `password` opens only PDF, docx, pptx " +
	"and xlsx files. Open it with `soffice FILE`, and save a copy without one")

// IsCompound reports whether a file is in Microsoft's compound format, as old Office files and installers are.
func IsCompound(head []byte) bool {
	return bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"))
}

// topStreams are those of a compound file itself, and not of the objects that are embedded in it.
func topStreams(file io.ReaderAt) (map[string]*mscfb.File, error) {
	compound, err := mscfb.New(file)
	if err != nil {
		return nil, fault.Damaged.Errorf("its list of streams is malformed or missing")
	}
	streams := map[string]*mscfb.File{}
	for _, stream := range compound.File {
		if len(stream.Path) == 0 {
			streams[stream.Name] = stream
		}
	}
	return streams, nil
}

// Compound finds the Office file that a compound file is, or that it holds under a password.
func (o Opener) Compound(ctx context.Context, blob document.Blob, password string) (File, error) {
	streams, err := topStreams(blob)
	switch {
	case err != nil:
		return File{}, err
	case streams["EncryptedPackage"] != nil && streams["EncryptionInfo"] == nil:
		return File{}, fault.Refused.Errorf("it is protected by rights management, which only Office can open")
	case streams["EncryptedPackage"] != nil:
		return o.decrypted(ctx, blob, password)
	case isFromWord95(streams["WordDocument"]):
		return File{}, fault.MustConvert.Errorf("it is from Word 95 or earlier. " +
			"If you trust it, convert it with `soffice --headless --convert-to docx FILE`")
	case streams["WordDocument"] != nil:
		return File{Kind: doc97, Blob: blob}, nil
	case streams["PowerPoint Document"] != nil:
		return File{Kind: ppt97, Blob: blob}, nil
	case streams["Workbook"] != nil, streams["Book"] != nil:
		return File{Kind: xls97, Blob: blob}, nil
	}
	return File{}, ErrOtherCompound
}

func isFromWord95(stream *mscfb.File) bool {
	var mark [2]byte
	if stream != nil {
		_, _ = stream.ReadAt(mark[:], 0) // one that is too short has none
	}
	return string(mark[:]) == "\xdc\xa5"
}

// decrypted is kept under its password. All that is made of it is kept under the hash of what that password gave.
func (o Opener) decrypted(ctx context.Context, blob document.Blob, password string) (File, error) {
	type lock struct{ version, password string }
	plain, err := memo.Do(ctx, o.Kept, lock{cmp.Or(blob.Version(), rand.Text()), password},
		func() (document.Blob, int64, error) {
			data, err := decrypt(ctx, blob, password)
			return document.InMemory(data), int64(len(data)), err
		})
	if err != nil {
		return File{}, err
	}
	zipped, err := archive.Open(ctx, plain)
	if err != nil {
		return File{}, err
	}
	kind, known := Recognise(zipped)
	if !known {
		return File{}, fault.Refused.Errorf("what it holds is no docx, pptx or xlsx file")
	}
	return File{kind, plain, zipped}, nil
}

func decrypt(ctx context.Context, blob document.Blob, password string) ([]byte, error) {
	const builtIn = "VelvetSweatshop" // Excel encrypts with this what anyone may read, and asks for nothing
	if err := admit.Costly(ctx); err != nil {
		return nil, err
	}
	data, err := blob.Bytes()
	if err != nil {
		return nil, err
	}
	streams, err := topStreams(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	whole := func(name string) []byte { // a stream that is cut short fails to decrypt
		content, _ := io.ReadAll(io.LimitReader(streams[name], int64(len(data))))
		return content
	}
	info, encrypted := whole("EncryptionInfo"), whole("EncryptedPackage")
	for _, attempt := range []string{password, builtIn} {
		if plain, err := decryptPackage(info, encrypted, attempt); err != nil || archive.Is(plain) {
			return plain, err
		}
	}
	if password == "" {
		return nil, fault.Locked.Errorf("it needs a password")
	}
	return nil, fault.Locked.Errorf("the password is wrong")
}

// hasOldPassword reports whether a doc, ppt or xls file is encrypted.
func hasOldPassword(data []byte) bool {
	streams, _ := topStreams(bytes.NewReader(data)) // any other file has none
	number := func(name string, at int64) uint16 {
		var field [2]byte
		if stream := streams[name]; stream != nil {
			_, _ = stream.ReadAt(field[:], at) // past its end, the number is 0
		}
		return binary.LittleEndian.Uint16(field[:])
	}
	const (
		wordFlagsAt, wordEncrypted   = 10, 0x100  // FibBase in [MS-DOC]
		slidesMarkAt, slidesLocked   = 12, 0xc4df // CurrentUserAtom in [MS-PPT]
		secondRecordAt, passwordType = 20, 0x2f   // FilePass in [MS-XLS]
	)
	return number("WordDocument", wordFlagsAt)&wordEncrypted != 0 ||
		number("Current User", slidesMarkAt) == slidesLocked || number("Workbook", secondRecordAt) == passwordType
}
