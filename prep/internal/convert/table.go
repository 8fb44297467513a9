// Package convert has installed programs decode what the binary cannot. They
// get bytes under a fixed name in a folder of their own, never a user's path.
package convert

import (
	"os"
	"runtime"

	"viewimage/env/child"
)

// Program is one converter. All that differs between programs is here.
type Program struct {
	Names   []string // commands or paths; it goes by the first that is found
	Package string   // what to install
	Formats []string

	newestIn string // a pattern for more paths, which differ by a version number
	tryEach  bool   // its names are different programs, so that one may succeed where another fails

	needs child.Limits    // beyond its folder and the memory that every program gets
	reads func() []string // more folders that it reads

	files     func(Job) map[string][]byte // what it finds in its folder; by default "in.FORMAT"
	arguments func(Job) []string          // the input is also on stdin
	variables func() []string             // that it gets besides the usual ones
	output    string                      // the file that it writes
	prints    bool                        // it writes to stdout, which then goes to that file

	neverRefuses bool            // it succeeds whatever the file holds, so a failure is the machine's
	noOutput     func(Job) error // what it means if it succeeds and writes nothing
}

// Job is one conversion.
type Job struct {
	Format string
	Data   []byte

	Extension   string // of an Office file
	Filter      string // that LibreOffice must read it with
	Target      string // the extension of the format to save it in, which ends the name of the output
	WholeSheets bool   // each sheet is one page of the PDF

	Languages []string // that Tesseract reads the picture in; with none, it lists those that it has
	PageMode  int      // how it looks for text, as its --psm
	Settings  []string // of Tesseract, each NAME=VALUE

	folder string // the absolute path of where the program runs
}

// Formats that ask for more than their first word.
const (
	Web         = "web pages, and svg with HTML or modern CSS"
	JXLToNetpbm = "jxl to netpbm"
)

// Programs are in the order of preference.
var Programs = []Program{
	{ // It is run by StartBrowser.
		Names: browserNames(runtime.GOOS), Package: "Chrome, Chromium or Edge", Formats: []string{Web},
		tryEach: true, needs: child.Limits{Fonts: true, OwnSandbox: true}, neverRefuses: true,
	},
	{
		Names: []string{"resvg"}, Package: "resvg", Formats: []string{"svg"},
		needs: child.Limits{Fonts: true}, arguments: resvgArguments, output: "out.png",
	},
	{ // It reads stdin, since then it has no folder to load files from.
		Names: []string{"rsvg-convert"}, Package: "librsvg (Debian: librsvg2-bin)", Formats: []string{"svg"},
		needs: child.Limits{Fonts: true}, arguments: fixed("--format", "png", "--output", "out.png"), output: "out.png",
	},
	djxl("libjxl (Debian: libjxl-tools)", "jxl", "out.png"),
	// Only the one that suits the file's channels succeeds.
	djxl("", JXLToNetpbm, "out.pam"),
	djxl("", JXLToNetpbm, "out.ppm"),
	djxl("", JXLToNetpbm, "out.pgm"),
	{
		Names: []string{"heif-convert", "heif-dec"}, Package: "libheif (Debian: libheif-examples)",
		Formats: []string{"heic"}, arguments: fixed("in.heic", "out.png"), output: "out.png",
	},
	{
		Names: []string{"avifdec"}, Package: "libavif (Debian: libavif-bin)", Formats: []string{"avif"},
		arguments: fixed("--depth", "8", "in.avif", "out.png"), output: "out.png",
	},
	{
		Names: []string{"djpeg"}, Package: "libjpeg-turbo (Debian: libjpeg-turbo-progs)", Formats: []string{"jpeg"},
		arguments: fixed("-pnm", "-outfile", "out.pnm", "in.jpeg"), output: "out.pnm",
	},
	{
		Names: []string{"tiffcp"}, Package: "libtiff (Debian: libtiff-tools)", Formats: []string{"tiff"},
		arguments: fixed("-c", "packbits", "in.tiff", "out.tiff"), output: "out.tiff",
	},
	{
		Names: libreOfficeNames(runtime.GOOS), newestIn: "/opt/libreoffice*/program/soffice", Formats: []string{Office},
		Package: "LibreOffice (Debian: libreoffice; macOS: brew install --cask libreoffice)",
		needs:   child.Limits{Fonts: true, SocketInTmp: true},
		files:   libreOfficeFiles, arguments: libreOfficeArguments, output: libreOfficeOutput, noOutput: notOpened,
	},
	{
		Names: tesseractNames(runtime.GOOS), Formats: []string{OCR},
		Package: "Tesseract (Debian: apt install tesseract-ocr; macOS: brew install tesseract; " +
			"Windows: winget install UB-Mannheim.TesseractOCR)",
		reads: tessdata, variables: tesseractVariables,
		files: tesseractFiles, arguments: tesseractArguments, output: "out.txt", prints: true, neverRefuses: true,
	},
	// These two are run by Media.
	{Names: []string{"ffmpeg"}, Package: "FFmpeg (Debian and Homebrew: ffmpeg)", Formats: []string{VideoFrames}},
	{Names: []string{"ffprobe"}, Package: "FFmpeg (Debian and Homebrew: ffmpeg)", Formats: []string{VideoTimes}},
}

func djxl(install, format, output string) Program {
	return Program{
		Names: []string{"djxl"}, Package: install, Formats: []string{format},
		arguments: fixed("in.jxl", output), output: output,
	}
}

// memoryLimit is for one run of a program, with all that it starts. docs/formats.md has what large files need.
const memoryLimit = 4 << 30

// limits describes a run that may write in these folders.
func (p Program) limits(folders ...string) child.Limits {
	limits := p.needs
	if p.reads != nil {
		limits.Read = p.reads()
	}
	limits.Write, limits.Memory = folders, memoryLimit
	return limits
}

// Protection says what this machine holds the installed program to.
func (p Program) Protection() child.Protection { return child.Holds(p.Path(), p.limits()) }

func fixed(arguments ...string) func(Job) []string { return func(Job) []string { return arguments } }

// resvgArguments name fonts that Linux has. resvg's defaults are Microsoft's,
// and it leaves out text whose font it lacks.
func resvgArguments(Job) []string {
	arguments := []string{"in.svg", "out.png"}
	if _, err := os.Stat("/usr/share/fonts"); err != nil {
		return arguments
	}
	return append([]string{
		"--font-family", "DejaVu Serif", "--serif-family", "DejaVu Serif",
		"--sans-serif-family", "DejaVu Sans", "--monospace-family", "DejaVu Sans Mono",
	}, arguments...)
}
