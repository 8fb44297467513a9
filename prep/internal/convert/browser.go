package convert

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

const (
	pageFile       = "page.html"
	screenshotFile = "out.png"
)

// browserNames are the commands and the usual locations of Chromium's family, in the order of preference.
func browserNames(system string) []string {
	names := []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
		"microsoft-edge", "brave-browser",
	}
	switch system {
	case "darwin":
		for _, app := range []string{"Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser"} {
			names = append(names, "/Applications/"+app+".app/Contents/MacOS/"+app)
		}
	case "windows":
		for _, program := range []string{
			`Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`,
			`Microsoft\Edge\Application\msedge.exe`, `BraveSoftware\Brave-Browser\Application\brave.exe`,
		} {
			for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				if folder := os.Getenv(variable); folder != "" {
					names = append(names, folder+`\`+program)
				}
			}
		}
	default: // Snaps and flatpaks put these on PATH.
		names = append(names, "brave", "org.chromium.Chromium", "com.google.Chrome", "com.microsoft.Edge",
			"com.brave.Browser")
	}
	return names
}

func browserFiles(j Job) map[string][]byte {
	return map[string][]byte{"in.svg": j.Data, pageFile: browserPage(j)}
}

// isWholePNG looks for the last chunk, with its checksum.
func isWholePNG(data []byte) bool { return bytes.HasSuffix(data, []byte("IEND\xaeB`\x82")) }

// browserPage loads the drawing as an image, where it runs no script and loads nothing.
func browserPage(j Job) []byte {
	const page = `<!doctype html><body style="margin:0"><img src="in.svg" ` +
		`style="display:block; transform-origin:0 0; transform:scale(%g,%g) translate(%dpx,%dpx)">`
	scaleX, scaleY := float64(j.Size.X)/float64(j.Region.Dx()), float64(j.Size.Y)/float64(j.Region.Dy())
	return fmt.Appendf(nil, page, scaleX, scaleY, -j.Region.Min.X, -j.Region.Min.Y)
}

// browserArguments hold absolute paths, since builds for Windows take no others.
func browserArguments(j Job) []string {
	// A window has a least size, and some versions take room for bars that they do not draw.
	window := fmt.Sprintf("--window-size=%d,%d", max(j.Size.X, 500), j.Size.Y+200)
	arguments := []string{
		"--headless", "--disable-gpu", "--no-first-run", "--no-default-browser-check",
		"--use-mock-keychain", "--password-store=basic",
		"--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--disable-quic", "--disable-extensions", "--disable-dev-shm-usage",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--hide-scrollbars", "--force-device-scale-factor=1", "--force-color-profile=srgb", "--disable-lcd-text",
		"--font-render-hinting=none", "--default-background-color=00000000", window,
		"--user-data-dir=" + filepath.Join(j.folder, "profile"),
		"--screenshot=" + filepath.Join(j.folder, screenshotFile),
	}
	if os.Geteuid() == 0 {
		arguments = append(arguments, "--no-sandbox") // as root, it cannot start with its sandbox
	}
	return append(arguments, fileURL(filepath.Join(j.folder, pageFile)))
}

func fileURL(path string) string {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return address.String()
}
