package main

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/disintegration/imaging"

	"viewimage/handler"
	"viewimage/schema"
)

// row is one job that the server and a peer both do.
type row struct {
	name      string
	call      call
	cold      bool // the server starts afresh for each request
	peer      peer
	makeInput func()                           // may be nil
	vary      func(turn int) call              // if not nil, it prepares each turn, untimed
	reference func(*handler.Info) *image.NRGBA // nil if there is no one right picture
}

// peer is told what the server sent, so that both make the same picture.
type peer struct {
	name  string
	start func(*handler.Info) contender
}

func folderRows(folder string) (rows []row) {
	for _, entry := range must(os.ReadDir(folder)) {
		path := must(filepath.Abs(filepath.Join(folder, entry.Name())))
		if _, err := imaging.FormatFromFilename(path); err == nil {
			rows = append(rows, sharpRow(entry.Name(), path, path))
		}
		if entry.Name() == *original {
			r := sharpRow(entry.Name()+", original", path, path)
			r.call.Arguments.Detail = "original"
			rows = append(rows, r)
		}
	}
	return rows
}

// sharpRow judges quality against the master that the file was made from.
func sharpRow(name, path, master string) row {
	start := func(info *handler.Info) contender {
		told := view(path)
		told.Arguments.Width, told.Arguments.Height = info.Sent.Width, info.Sent.Height
		told.Arguments.MIME, told.Arguments.Untouched = info.Sent.MIME, info.Sent.Width == info.Source.Width
		return startWarm(exec.Command("node", "scripts/peers/sharp-server.js"), told)
	}
	reference := func(info *handler.Info) *image.NRGBA { return shrunk(master, info) }
	return row{name: name, call: view(path), peer: peer{"sharp", start}, reference: reference}
}

func formatRows(public, work string) []row {
	public = must(filepath.Abs(public))
	copied := func(name, master, target string) row {
		master, target = filepath.Join(public, "bench", master), filepath.Join(work, target)
		path, _, _ := strings.Cut(target, "[")
		r := sharpRow(name, path, master)
		r.makeInput = func() { run("vips", "copy", master, target) }
		return r
	}
	const photo, screen = "nikon-d90.jpg", "screen-4k.png"
	pdf := filepath.Join(public, "corpus/pdf/multicolumn.pdf")
	return append([]row{
		copied("photo as progressive JPEG", photo, "photo.jpg[interlace,Q=90]"),
		copied("photo as PNG", photo, "photo.png"),
		copied("photo as LZW TIFF", photo, "photo.tif[compression=lzw]"),
		copied("photo as lossy WebP", photo, "photo.webp[Q=85]"),
		copied("photo as AVIF", photo, "photo.avif"),
		copied("4K screenshot as GIF", screen, "screen.gif"),
		copied("4K screenshot as lossless WebP", screen, "screen.webp[lossless]"),
		heicRow(filepath.Join(public, "corpus/heic/pug.heic"), work),
		drawingRow("PDF page, warm", pdf, work, mutool, false),
		drawingRow("PDF page, new process and empty cache", pdf, work, pdftoppm, true),
		drawingRow("Graphviz SVG", filepath.Join(public, "corpus/svg/graphviz-unix.svg"), work, rsvgConvert, false),
		comparisonRow(filepath.Join(public, "bench", screen), work),
	}, webRows(work)...)
}

func heicRow(path, work string) row {
	start := func(info *handler.Info) contender {
		output, size := filepath.Join(work, "out.jpg"), fmt.Sprintf("%dx%d!", info.Sent.Width, info.Sent.Height)
		return startProgram(output, 0, "vipsthumbnail", path, "--size", size, "-o", output+"[Q=85]")
	}
	reference := func(info *handler.Info) *image.NRGBA { return shrunk(inSRGB(path, work), info) }
	return row{name: "iPhone HEIC", call: view(path), peer: peer{"vipsthumbnail", start}, reference: reference}
}

// drawer is the command that draws a file's first page at a size, into a PNG.
type drawer func(path, width, height, output string) []string

func mutool(path, width, height, output string) []string {
	return []string{"mutool", "draw", "-q", "-f", "-w", width, "-h", height, "-o", output, path, "1"}
}

func pdftoppm(path, width, height, output string) []string {
	stem := strings.TrimSuffix(output, ".png")
	return []string{"pdftoppm", "-png", "-singlefile", "-scale-to-x", width, "-scale-to-y", height, path, stem}
}

func rsvgConvert(path, width, height, output string) []string {
	return []string{"rsvg-convert", "-b", "#404040", "-w", width, "-h", height, "-o", output, path} // our background
}

// drawingRow judges quality against the peer's own drawing at three times the size, which favours the peer.
func drawingRow(name, path, work string, draw drawer, cold bool) row {
	output := filepath.Join(work, "out.png")
	command := func(info *handler.Info, scale int) []string {
		return draw(path, fmt.Sprint(scale*info.Sent.Width), fmt.Sprint(scale*info.Sent.Height), output)
	}
	start := func(info *handler.Info) contender { return startProgram(output, 0, command(info, 1)...) }
	reference := func(info *handler.Info) *image.NRGBA {
		run(command(info, 3)...)
		return shrunk(output, info)
	}
	program := draw(path, "", "", output)[0]
	return row{name: name, call: view(path), cold: cold, peer: peer{program, start}, reference: reference}
}

// comparisonRow has each make a picture of the difference.
func comparisonRow(screenshot, work string) row {
	before, after := filepath.Join(work, "before.png"), filepath.Join(work, "after.png")
	makeInput := func() {
		page, change := must(imaging.Open(screenshot)), imaging.New(60, 20, color.NRGBA{200, 40, 40, 255})
		must(page, imaging.Save(page, before))
		must(page, imaging.Save(imaging.Paste(page, change, page.Bounds().Max.Div(2)), after))
	}
	start := func(*handler.Info) contender {
		const pixelsDiffer = 22
		platform := "linux-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
		odiff, output := "scripts/peers/node_modules/@odiff/"+platform+"/odiff", filepath.Join(work, "out.png")
		return startProgram(output, pixelsDiffer, odiff, before, after, output)
	}
	return row{
		name: "comparison of two 4K screenshots", peer: peer{"odiff", start}, makeInput: makeInput,
		call: call{schema.CompareImages, arguments{Before: before, After: after}},
	}
}
