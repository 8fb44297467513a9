// Package embedded finds the pictures that are written into text: in JSON, in a Jupyter notebook, or as a data URL or
// base64 alone. It decodes a picture only when its member is opened.
package embedded

import (
	"bytes"
	"context"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"viewimage/prep/internal/container"
	"viewimage/prep/internal/document"
)

// IsPicture reports whether bytes, of which there are at most container.HeadBytes, are the start of a picture.
type IsPicture func(head []byte) bool

const (
	space      = " \t\r\n"
	sniffBytes = 64 << 10
)

// inUTF8 is a text without its byte order mark, which PowerShell writes, with UTF-16.
func inUTF8(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // it replaces what it cannot read
	return text
}

func firstBytes(data []byte, n int) []byte { return data[:min(len(data), n)] }

// IsBase64 reports whether a file starts as one picture does in base64 or as a data URL.
func IsBase64(head []byte, isPicture IsPicture) bool {
	return holdsPicture(unwrapped(firstBytes(head, sniffBytes)), isPicture)
}

// Base64 is the picture of a file for which IsBase64 holds.
func Base64(data []byte) container.File {
	return member("", func() ([]byte, error) { return decode(unwrapped(data)) })
}

// unwrapped is a file's text without the quotes of a string in JavaScript, Python or a shell.
func unwrapped(data []byte) []byte {
	text := bytes.Trim(inUTF8(data), space)
	if bytes.HasPrefix(text, []byte("b'")) {
		text = text[1:]
	}
	if len(text) > 0 && bytes.ContainsAny(text[:1], "\"'`") {
		return bytes.Trim(bytes.TrimSuffix(text[1:], text[:1]), space)
	}
	return text
}

func member(label string, content func() ([]byte, error)) container.File {
	open := func(context.Context) (document.Blob, error) {
		data, err := content()
		if err != nil {
			return nil, err
		}
		return document.InMemory(data), nil
	}
	return container.File{Label: label, Open: open}
}
