// Package unlink copies an Office or OpenDocument file without anything that could make LibreOffice read another file.
//
// The copy holds only XML that we wrote and pictures of known kinds. A member is judged by its content, and one set of
// rules applies to all XML whatever its namespace, because a file chooses its own names, prefixes and content types.
package unlink

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/format/office/opc"
)

const (
	maxMembers   = 20000
	maxBytes     = 256 << 20 // of all members together, unpacked
	maxPartBytes = 64 << 20
)

// ErrUnsure is a file that cannot be proved free of links.
var ErrUnsure = errors.New("it cannot be checked for links to other files")

// ErrEncrypted is an OpenDocument file that has a password.
var ErrEncrypted = errors.New("it is encrypted")

func unsure(why string) error { return fmt.Errorf("%w, because %s", ErrUnsure, why) }

// cleaner holds the state of one copy.
type cleaner struct {
	zipped   *archive.Archive
	replaced map[string][]byte
	members  map[string]bool
	part     string // the name of the member in hand
	room     int64  // bytes that may still be unpacked
	nesting  int    // of pictures inside XML inside pictures
	removed  bool   // something that might have shown is gone
	caveats  caveat.Set

	zeroIsResult bool // the writer of a workbook that asks to be calculated may save a 0 for no result
	formats      *cellFormats
	styleFonts   map[string]string
}

// Copy returns the zip without its outward links, and how its print may differ from the original. The members that
// replaced names have that content instead, which is checked like any other.
func Copy(
	ctx context.Context, zipped *archive.Archive, replaced map[string][]byte,
) (data []byte, caveats caveat.Set, err error) {
	files := zipped.Files
	members, err := memberNames(files)
	if err != nil {
		return nil, nil, err
	}
	c := &cleaner{zipped: zipped, replaced: replaced, members: members, room: maxBytes}
	workbook := workbookPart(zipped)
	c.zeroIsResult = workbook != nil && !calculatesOnLoad().Match(workbook)
	if err := c.checkEncryption(ctx); err != nil {
		return nil, nil, err
	}
	if c.formats, err = c.readFormats(ctx, workbook); err != nil {
		return nil, nil, err
	}
	if c.styleFonts, err = c.readStyleFonts(ctx); err != nil {
		return nil, nil, err
	}
	if at := slices.Index(files, zipped.Find(stylesPart)); at >= 0 { // the sheets add to it
		files = slices.Concat(files[:at], files[at+1:], files[at:at+1])
	}
	var out bytes.Buffer
	copied := zip.NewWriter(&out)
	for _, file := range files {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		if !members[file.Name] {
			continue
		}
		content, err := c.member(ctx, file)
		if err != nil {
			return nil, nil, err
		}
		if err := store(copied, file.Name, content); err != nil {
			return nil, nil, err
		}
	}
	err = copied.Close()
	c.caveats.AddIf(c.removed, caveat.LinksRemoved)
	return out.Bytes(), c.caveats, err
}

// readPart gives nil for one that is missing or empty.
func (c *cleaner) readPart(ctx context.Context, name string) (*opc.Node, error) {
	part := c.zipped.Find(name)
	if part == nil {
		return nil, nil
	}
	data, err := c.unpack(ctx, part)
	if err != nil || len(data) == 0 {
		return nil, err
	}
	root, err := parse(data)
	if err != nil {
		return nil, err
	}
	return (*opc.Node)(root), nil
}

// memberNames refuses names that two readers could take differently. It leaves out folders.
func memberNames(files []*zip.File) (map[string]bool, error) {
	if len(files) > maxMembers {
		return nil, unsure(fmt.Sprintf("it has over %d parts", maxMembers))
	}
	names, folded := map[string]bool{}, map[string]bool{}
	for _, file := range files {
		name := file.Name
		switch {
		case strings.HasSuffix(name, "/"):
			continue
		case !fs.ValidPath(name), strings.ContainsAny(name, "\\:\x00"), strings.Contains(strings.ToLower(name), "%2e"):
			return nil, unsure("a part has a name that leads out of it")
		case folded[strings.ToLower(name)]:
			return nil, unsure("two parts have the same name")
		}
		names[name], folded[strings.ToLower(name)] = true, true
	}
	return names, nil
}

func (c *cleaner) checkEncryption(ctx context.Context) error {
	manifest := c.zipped.Find("META-INF/manifest.xml")
	if manifest == nil {
		return nil
	}
	data, err := c.unpack(ctx, manifest)
	if err != nil {
		return err
	}
	root, err := parse(data)
	if err != nil {
		return err
	}
	for n := range root.All() {
		if n.Name == "encryption-data" {
			return ErrEncrypted
		}
	}
	return nil
}

// ContentTypes lists the media types in an OOXML file's [Content_Types].xml, if that can be parsed.
func ContentTypes(data []byte) (types []string) {
	root, err := parse(data)
	if err != nil {
		return nil
	}
	for _, entry := range root.Children {
		types = append(types, attribute(entry, "ContentType"))
	}
	return types
}

// recordings are left unread, because they are large and a page shows only their poster.
var recordings = set(".mp4 .m4v .mov .wmv .avi .webm .mkv .mpg .mp3 .m4a .wav .wma .ogg")

func (c *cleaner) member(ctx context.Context, file *zip.File) ([]byte, error) {
	c.part = file.Name
	extension := strings.ToLower(path.Ext(file.Name))
	if recordings[extension] {
		return nil, nil
	}
	if c.formats != nil && file.Name == stylesPart {
		return c.xml(c.formats.part())
	}
	data, err := c.unpack(ctx, file)
	if err != nil || len(data) == 0 {
		return nil, err
	}
	switch {
	case path.Base(file.Name) == "mimetype" && mediaType().Match(data):
		return data, nil
	case extension == ".xml", extension == ".rels":
		return c.xml(data)
	}
	content, err := c.content(data)
	if extension == ".bin" && errors.Is(err, errNotXML) { // an add-in's own data
		return nil, nil
	}
	folder := path.Base(path.Dir(file.Name))
	// A .wdp file is the original of a picture that is also there with its effects applied.
	if content == nil && (folder == "media" || folder == "Pictures") && extension != ".wdp" {
		c.removed = true
	}
	return content, err
}

func (c *cleaner) unpack(ctx context.Context, file *zip.File) ([]byte, error) {
	if data, ok := c.replaced[file.Name]; ok {
		return c.read(bytes.NewReader(data))
	}
	if file.UncompressedSize64 > uint64(min(c.room, maxPartBytes)) {
		return nil, errTooLarge
	}
	c.room -= int64(file.UncompressedSize64)
	return c.zipped.Read(ctx, file)
}

var (
	errUnreadable = unsure("a picture cannot be unpacked")
	errTooLarge   = unsure(fmt.Sprintf("it unpacks to over %d MiB, or a part to over %d",
		maxBytes>>20, maxPartBytes>>20))
)

func (c *cleaner) read(r io.Reader) ([]byte, error) {
	limit := min(c.room, maxPartBytes)
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(data)) > limit {
		return nil, errTooLarge
	}
	if err != nil {
		return nil, errUnreadable
	}
	c.room -= int64(len(data))
	return data, nil
}

// store gives the sizes in the header, since LibreOffice takes a trailing descriptor only after deflated data.
func store(w *zip.Writer, name string, content []byte) error {
	const version, utf8Name, january1980 = 20, 0x800, 0x21
	size := uint64(len(content))
	member, err := w.CreateRaw(&zip.FileHeader{
		Name: name, CreatorVersion: version, ReaderVersion: version, Flags: utf8Name,
		ModifiedDate: january1980, // CreateRaw does not read Modified
		CRC32:        crc32.ChecksumIEEE(content), CompressedSize64: size, UncompressedSize64: size,
	})
	if err != nil {
		return err
	}
	_, err = member.Write(content)
	return err
}
