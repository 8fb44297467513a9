package open

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"viewimage/env/child"
	"viewimage/env/fault"
)

// ClipboardPath names the picture on the clipboard.
const ClipboardPath = "clipboard:"

// clipboardReader is a system's own program for its clipboard.
type clipboardReader struct {
	program, install string
	listTypes        []string // the arguments that list what is on offer; paste is then given one of those types
	paste            []string
	whenEmpty        []string                     // it fails with one of these if there is no picture
	decode           func([]byte) ([]byte, error) // for a program that prints the picture as text
}

var (
	waylandClipboard = clipboardReader{
		program: "wl-paste", install: "install the package wl-clipboard",
		listTypes: []string{"--list-types"}, paste: []string{"--no-newline", "--type"},
		whenEmpty: []string{"Nothing is copied", "No selection"},
	}
	x11Clipboard = clipboardReader{
		program: "xclip", install: "install the package xclip",
		listTypes: []string{"-selection", "clipboard", "-out", "-target", "TARGETS"},
		paste:     []string{"-selection", "clipboard", "-out", "-target"},
		whenEmpty: []string{"not available", "no owner"},
	}
	macClipboard = clipboardReader{
		program: "osascript", install: "add /usr/bin to PATH",
		paste: []string{"-e", "the clipboard as «class PNGf»"}, whenEmpty: []string{"(-1700)"},
		decode: func(text []byte) ([]byte, error) {
			digits := bytes.TrimPrefix(bytes.TrimSpace(text), []byte("«data PNGf"))
			return hex.AppendDecode(nil, bytes.TrimSuffix(digits, []byte("»")))
		},
	}
	windowsClipboard = clipboardReader{
		program: "powershell", install: "add the folder of Windows PowerShell to PATH",
		paste:  []string{"-NoProfile", "-NonInteractive", "-STA", "-Command", pasteInPowerShell},
		decode: func(text []byte) ([]byte, error) { return base64.StdEncoding.AppendDecode(nil, text) },
	}
)

// pasteInPowerShell prefers a PNG that is on offer, since the plain bitmap has no transparency.
const pasteInPowerShell = `$ErrorActionPreference = 'Stop'; ` +
	`Add-Type -AssemblyName System.Windows.Forms, System.Drawing; ` +
	`$png = [Windows.Forms.Clipboard]::GetData('PNG'); ` +
	`if ($png -isnot [IO.MemoryStream]) { $png = New-Object IO.MemoryStream; ` +
	`$image = [Windows.Forms.Clipboard]::GetImage(); ` +
	`if ($image) { $image.Save($png, [Drawing.Imaging.ImageFormat]::Png) } }; ` +
	`[Console]::Out.Write([Convert]::ToBase64String($png.ToArray()))`

// ClipboardProgram returns the path of the program that reads the clipboard here. Its error says what to do.
func ClipboardProgram() (string, error) {
	reader, err := findClipboardReader()
	return reader.program, err
}

func findClipboardReader() (clipboardReader, error) {
	var readers []clipboardReader
	switch runtime.GOOS {
	case "darwin":
		readers = append(readers, macClipboard)
	case "windows":
		readers = append(readers, windowsClipboard)
	default:
		if os.Getenv("WAYLAND_DISPLAY") != "" {
			readers = append(readers, waylandClipboard)
		}
		if os.Getenv("DISPLAY") != "" {
			readers = append(readers, x11Clipboard)
		}
	}
	if len(readers) == 0 {
		return clipboardReader{}, errors.New("neither DISPLAY nor WAYLAND_DISPLAY is set; " +
			"the host must pass them to the server")
	}
	for _, reader := range readers {
		if path, err := exec.LookPath(reader.program); err == nil {
			reader.program = path
			return reader, nil
		}
	}
	return clipboardReader{}, fmt.Errorf("the program `%s` is missing; %s", readers[0].program, readers[0].install)
}

// The clipboard's own errors.
var (
	ErrClipboard      = errors.New("unable to read the clipboard")
	ErrEmptyClipboard = errors.New("the clipboard holds no picture")
)

func (o *Opener) openClipboard(ctx context.Context, f *File) error {
	if err := o.Clipboard(f); err != nil {
		return err
	}
	data, err := readClipboard(ctx, o.MaxFileBytes)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, errClipboardTooLarge):
		return fault.TooLarge.Errorf("the clipboard's picture has over %d bytes (--max-file-bytes)", o.MaxFileBytes)
	case err != nil:
		return fmt.Errorf("%w: %w", ErrClipboard, err)
	case len(data) == 0:
		return ErrEmptyClipboard
	}
	if err := o.Attempt.AdmitFile(int64(len(data))); err != nil {
		return err
	}
	return o.openBytes(f, data)
}

var errClipboardTooLarge = errors.New("the clipboard holds too much")

// readClipboard returns nothing if there is no picture. It never asks for text, which may be a password.
func readClipboard(ctx context.Context, limit int64) ([]byte, error) {
	reader, err := findClipboardReader()
	if err != nil {
		return nil, err
	}
	if reader.decode != nil {
		const wrapping = 64
		text, err := reader.run(ctx, max(limit, 2*limit+wrapping), reader.paste...)
		if err != nil {
			return nil, err
		}
		return reader.decode(text)
	}
	const maxTypeList = 1 << 20
	offered, err := reader.run(ctx, maxTypeList, reader.listTypes...)
	types := strings.Fields(string(offered))
	types = slices.DeleteFunc(types, func(t string) bool { return !strings.HasPrefix(t, "image/") })
	if err != nil || len(types) == 0 {
		return nil, err
	}
	best := types[max(slices.Index(types, "image/png"), 0)]
	return reader.run(ctx, limit, append(slices.Clone(reader.paste), best)...)
}

func (r clipboardReader) run(ctx context.Context, limit int64, args ...string) ([]byte, error) {
	var message child.Message
	out := child.Output{Limit: limit}
	cmd := child.Command(ctx, append([]string{r.program}, args...)...)
	cmd.Stdout, cmd.Stderr = &out, &message
	err := cmd.Run()
	said := message.String()
	switch {
	case out.Full:
		return nil, errClipboardTooLarge
	case err == nil:
		return out.Data, nil
	case slices.ContainsFunc(r.whenEmpty, func(words string) bool { return strings.Contains(said, words) }):
		return nil, nil
	}
	return nil, fmt.Errorf("%s failed: %s", r.program, cmp.Or(said, err.Error()))
}
