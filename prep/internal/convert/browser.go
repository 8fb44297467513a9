package convert

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"viewimage/env/child"
	"viewimage/env/child/scratch"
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

// Browsers are the installed ones, in the order in which to try them.
func Browsers() []string { return programFor(Web).paths() }

// Browser is one that runs, and speaks the DevTools protocol on two pipes. It opens no port.
type Browser struct {
	Commands io.WriteCloser
	Answers  io.ReadCloser

	cmd     *child.Cmd
	path    string
	said    child.Message
	folders []*scratch.Folder // its own, and maybe a temporary one with a shorter path
}

// StartBrowser starts one of [Browsers], which runs until ctx ends. Call [Browser.Wait] to tidy up after it.
func StartBrowser(ctx context.Context, path string) (_ *Browser, err error) {
	b := &Browser{path: path}
	if b.folders, err = browserFolders(path); err != nil {
		return nil, err
	}
	folder, temporary := b.folders[0].Path, b.folders[len(b.folders)-1].Path
	b.cmd = child.Confined(ctx, programFor(Web).limits(folder, temporary), browserCommand(path, folder)...)
	b.cmd.Dir, b.cmd.Stderr = folder, &b.said
	b.cmd.Env = append(b.cmd.Environ(), "TMPDIR="+temporary, "CHROME_CONFIG_HOME="+folder)
	if err := writePreferences(folder); err != nil {
		b.tidy()
		return nil, folderFault(filepath.Dir(folder), err)
	}
	if err := b.start(); err != nil {
		b.tidy()
		return nil, startFault(path, err)
	}
	return b, nil
}

func (b *Browser) start() error {
	theirCommands, commands, err := os.Pipe()
	if err != nil {
		return err
	}
	defer theirCommands.Close()
	b.Commands = commands
	answers, theirAnswers, err := os.Pipe()
	if err != nil {
		return err
	}
	defer theirAnswers.Close()
	b.Answers = answers
	passPipes(b.cmd.Cmd, theirCommands, theirAnswers)
	return b.cmd.Start()
}

// Wait says why the browser ended, which is never nil.
func (b *Browser) Wait() error {
	defer b.tidy()
	if errors.Is(b.cmd.Wait(), child.ErrMemory) {
		return overMemory(filepath.Base(b.path))
	}
	if err := checkRoom(b.cmd.Dir, b.said.String()); err != nil {
		return folderFault(filepath.Dir(b.cmd.Dir), err)
	}
	if b.cmd.ProcessState.Success() {
		return programFault(b.path, "ended without a picture")
	}
	return exitFault(b.path, programFor(Web), b.cmd.ProcessState, b.said.String())
}

func (b *Browser) tidy() {
	for _, pipe := range []io.Closer{b.Commands, b.Answers} {
		if pipe != nil {
			_ = pipe.Close()
		}
	}
	for _, folder := range b.folders {
		folder.Remove()
	}
}

func browserFolders(path string) ([]*scratch.Folder, error) {
	folder, err := makeFolder(confinedFolder(path))
	if err != nil {
		return nil, err
	}
	if tooLongForSocket(folder.Path) {
		// Where /tmp is closed to us, the browser may still manage with the long name.
		if short, err := makeFolder(shortFolder); err == nil {
			return []*scratch.Folder{folder, short}, nil
		}
	}
	return []*scratch.Folder{folder}, nil
}

const profile = "profile"

// writePreferences blocks the addresses for which a browser would start the user's mail program without asking. No flag
// does that, and they never become requests.
func writePreferences(folder string) error {
	const preferences = `{"policy": {"url_blocklist": ["mailto:*", "news:*", "snews:*"]}}`
	folder = filepath.Join(folder, profile, "Default")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "Preferences"), []byte(preferences), 0o600)
}

// browserCommand holds an absolute path, since builds for Windows take no other.
func browserCommand(path, folder string) []string {
	command := []string{
		path, "--headless", "--remote-debugging-pipe", "--user-data-dir=" + filepath.Join(folder, profile),
		"--no-startup-window", "--no-first-run", "--no-default-browser-check", "--use-mock-keychain",
		"--password-store=basic", "--disable-gpu", "--disable-dev-shm-usage", "--mute-audio",
		"--disable-extensions", "--disable-component-extensions-with-background-pages", "--disable-breakpad",

		// No address resolves, not even a number, and WebRTC may send only through a proxy, of which there is none.
		"--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server", "--disable-quic",
		"--webrtc-ip-handling-policy=disable_non_proxied_udp",
		"--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
		"--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--disable-features=WebRtcHideLocalIpsWithMdns,MediaRouter,Translate,OptimizationHints,BackForwardCache," +
			// Each context has a window, whose unseen toolbar and spare process would cost more than the page.
			"InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup," +
			"PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
		"--block-new-web-contents", "--deny-permission-prompts",

		// Every tab is drawn as if it were in front, and alike on every screen.
		"--disable-renderer-backgrounding", "--disable-background-timer-throttling",
		"--disable-backgrounding-occluded-windows", "--hide-scrollbars", "--force-color-profile=srgb",
		"--force-device-scale-factor=1", "--disable-lcd-text", "--disable-partial-raster",
		// It has a mouse.
		"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
	}
	if os.Geteuid() == 0 {
		command = append(command, "--no-sandbox") // as root, it cannot start with its sandbox
	}
	return command
}
