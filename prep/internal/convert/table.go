// Package convert has installed programs decode what the binary cannot. They
// get bytes under a fixed name in a folder of their own, never a user's path.
package convert

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
)

// Program is one converter.
type Program struct {
	Names   []string // it goes by the first that is found
	Package string   // what to install
	Formats []string

	// arguments make it turn the file "in.FORMAT", which is also on stdin, into "out.*".
	arguments func(Job) []string
}

// Job is one conversion.
type Job struct {
	Format string
	Data   []byte
	Region image.Rectangle // of an SVG, which only a browser can crop
	Size   image.Point     // to draw that at

	Extension string // of an Office file
	Filter    string // that LibreOffice must read it with

	folder string // the absolute path of where the program runs
}

// Formats that ask for more than their first word.
const (
	WebSVG      = "svg with HTML or modern CSS"
	JXLToNetpbm = "jxl to netpbm"
)

// Programs are in the order of preference.
var Programs = []Program{
	{browserNames(runtime.GOOS), "Chrome, Chromium or Edge", []string{WebSVG}, browserArguments},
	{[]string{"resvg"}, "resvg", []string{"svg"}, resvgArguments},
	// It reads stdin, since then it has no folder to load files from.
	{
		[]string{"rsvg-convert"}, "librsvg (Debian: librsvg2-bin)", []string{"svg"},
		fixed("--format", "png", "--output", "out.png"),
	},
	{[]string{"djxl"}, "libjxl (Debian: libjxl-tools)", []string{"jxl"}, fixed("in.jxl", "out.png")},
	// Only the one that suits the file's channels succeeds.
	{[]string{"djxl"}, "", []string{JXLToNetpbm}, fixed("in.jxl", "out.pam")},
	{[]string{"djxl"}, "", []string{JXLToNetpbm}, fixed("in.jxl", "out.ppm")},
	{[]string{"djxl"}, "", []string{JXLToNetpbm}, fixed("in.jxl", "out.pgm")},
	{
		[]string{"heif-convert", "heif-dec"}, "libheif (Debian: libheif-examples)", []string{"heic"},
		fixed("in.heic", "out.png"),
	},
	{
		[]string{"avifdec"}, "libavif (Debian: libavif-bin)", []string{"avif"},
		fixed("--depth", "8", "in.avif", "out.png"),
	},
	{
		[]string{"djpeg"}, "libjpeg-turbo (Debian: libjpeg-turbo-progs)", []string{"jpeg"},
		fixed("-pnm", "-outfile", "out.pnm", "in.jpeg"),
	},
	{
		[]string{"tiffcp"}, "libtiff (Debian: libtiff-tools)", []string{"tiff"},
		fixed("-c", "packbits", "in.tiff", "out.tiff"),
	},
	{
		libreOfficeNames(runtime.GOOS), "LibreOffice (Debian: libreoffice; macOS: brew install --cask libreoffice)",
		[]string{Office}, libreOfficeArguments,
	},
	// These two are run by Media.
	{[]string{"ffmpeg"}, "FFmpeg (Debian and Homebrew: ffmpeg)", []string{VideoFrames}, nil},
	{[]string{"ffprobe"}, "FFmpeg (Debian and Homebrew: ffmpeg)", []string{VideoTimes}, nil},
}

func (p Program) isBrowser() bool { return slices.Contains(p.Formats, WebSVG) }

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

// Path is where the program is installed, or "".
func (p Program) Path() string {
	if paths := p.paths(); len(paths) > 0 {
		return paths[0]
	}
	return ""
}

// paths are the installed programs to try. Only browsers differ enough for a second one to be worth it.
func (p Program) paths() []string {
	var paths []string
	for _, name := range p.Names {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		paths = append(paths, path)
		if !p.isBrowser() {
			break
		}
	}
	return paths
}

// Missing is the error for a format that no installed program converts.
type Missing struct{ Format string }

func (m Missing) Error() string {
	var choices []string
	for _, p := range Programs {
		if slices.Contains(p.Formats, m.Format) {
			choices = append(choices, fmt.Sprintf("`%s` from %s", p.Names[0], p.Package))
		}
	}
	return strings.Join(choices, ", or ")
}
