// Package convert has installed programs decode what the binary cannot. They
// get bytes under a fixed name in a folder of their own, never a user's path.
package convert

import (
	"fmt"
	"image"
	"os"
	"os/exec"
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
}

// Formats that ask for more than their first word.
const (
	WebSVG      = "svg with HTML or modern CSS"
	JXLToNetpbm = "jxl to netpbm"
)

// Programs are in the order of preference.
var Programs = []Program{
	// It reads stdin, since then it has no folder to load files from. It comes
	// before resvg because it finds a stand-in for any font.
	{
		[]string{"rsvg-convert"}, "librsvg (Debian: librsvg2-bin)", []string{"svg"},
		fixed("--format", "png", "--output", "out.png"),
	},
	{[]string{"resvg"}, "resvg", []string{"svg"}, resvgArguments},
	{browsers, "Chrome, Chromium or Edge", []string{"svg", WebSVG}, browserArguments},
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
}

var browsers = []string{
	"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
	"microsoft-edge", "brave-browser",
	"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	"/Applications/Chromium.app/Contents/MacOS/Chromium",
	"/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
	"/Applications/Brave Browser.app/Contents/MacOS/Brave Browser",
	`C:\Program Files\Google\Chrome\Application\chrome.exe`,
	`C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe`,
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

const pageFile = "./page.html"

// browserPage loads the drawing as an image, where it runs no script and loads nothing.
func browserPage(j Job) []byte {
	const page = `<!doctype html><body style="margin:0"><img src="in.svg" ` +
		`style="display:block; transform-origin:0 0; transform:scale(%g,%g) translate(%dpx,%dpx)">`
	scaleX, scaleY := float64(j.Size.X)/float64(j.Region.Dx()), float64(j.Size.Y)/float64(j.Region.Dy())
	return fmt.Appendf(nil, page, scaleX, scaleY, -j.Region.Min.X, -j.Region.Min.Y)
}

func browserArguments(j Job) []string {
	// A window has a least size, and some versions take room for bars that they do not draw.
	window := fmt.Sprintf("--window-size=%d,%d", max(j.Size.X, 500), j.Size.Y+200)
	arguments := []string{
		"--headless", "--disable-gpu", "--user-data-dir=profile", "--no-first-run", "--no-default-browser-check",
		"--use-mock-keychain", "--password-store=basic",
		"--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--disable-quic", "--disable-extensions",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--hide-scrollbars", "--force-device-scale-factor=1", "--force-color-profile=srgb", "--disable-lcd-text",
		"--font-render-hinting=none", "--default-background-color=00000000",
		window, "--screenshot=out.png",
	}
	if os.Geteuid() == 0 {
		arguments = append(arguments, "--no-sandbox") // as root, it cannot start with its sandbox
	}
	return append(arguments, pageFile)
}

// Path is where the program is installed, or "".
func (p Program) Path() string {
	for _, name := range p.Names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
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
