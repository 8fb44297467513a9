package env

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/pkg/sftp"
)

// everyFile is a disk on which each path is a file that holds its own name, so only the policy can refuse a read.
type everyFile struct{}

func (everyFile) Fileread(r *sftp.Request) (io.ReaderAt, error) {
	return strings.NewReader(r.Filepath), nil
}

func (everyFile) Filelist(r *sftp.Request) (sftp.ListerAt, error) {
	if r.Method == "List" {
		return nil, fs.ErrNotExist
	}
	info, err := fs.Stat(fstest.MapFS{"file": {Data: []byte(r.Filepath)}}, "file")
	return oneEntry{info}, err
}

type oneEntry struct{ fs.FileInfo }

func (e oneEntry) ListAt(into []fs.FileInfo, _ int64) (int, error) {
	into[0] = e.FileInfo
	return 1, io.EOF
}

// standIn is a remote whose sessions start in the given folder.
func standIn(start, cwd string, rules Rules) Config {
	argv := []string{os.Args[0], standInRole, start}
	return Config{SFTP: argv, Cwd: cwd, Rules: []Rules{rules}}
}

const standInRole = "serve-as-stand-in"

// TestMain lets the tests run their own binary as an SFTP server.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != standInRole {
		os.Exit(m.Run())
	}
	pipes := struct {
		io.Reader
		io.WriteCloser
	}{os.Stdin, os.Stdout}
	handlers := sftp.Handlers{FileGet: everyFile{}, FileList: everyFile{}}
	_ = sftp.NewRequestServer(pipes, handlers, sftp.WithStartDirectory(os.Args[2])).Serve() // it ends with its input
}

// readAsGiven tries a path as it is and then respelled, as the handler does.
func readAsGiven(t *testing.T, e *Environment, given string) (content string, err error) {
	read := func(p string) (string, error) {
		resolved, err := e.Resolve(t.Context(), p)
		if err != nil {
			return "", err
		}
		data, err := readFile(t.Context(), e, resolved, 1<<20)
		return string(data), err
	}
	if content, err = read(given); err == nil {
		return content, nil
	}
	if respelled, impossible := e.Respell(t.Context(), given); impossible == nil && respelled != given {
		return read(respelled)
	}
	return "", err
}

func pick(r *rand.Rand, options ...string) string { return options[r.IntN(len(options))] }

// respellForWindows spells a path such as C:\a\b in another way that Windows takes for the same file.
func respellForWindows(r *rand.Rand, p string) string {
	drive, names := pick(r, p[:1], strings.ToLower(p[:1])), strings.Split(p[3:], `\`)
	start := pick(r, `@:\`, `@:/`, `/@:/`, `\`, `/`, `\\?\@:\`, `\\.\@:\`, `//?/@:/`, `\??\@:\`, `file:///@:/`,
		`\\localhost\@$\`, `\\?\UNC\127.0.0.1\@$\`, `@:\..\`, `@:`+strings.Repeat(`..\`, 20))
	spelled := strings.ReplaceAll(start, "@", drive)
	for i, name := range names {
		spelled += pick(r, "", "", "", `.\`, `x\..\`) + pick(r, name, strings.ToUpper(name))
		if !strings.Contains(start, `?\`) {
			spelled += pick(r, "", "", "", ".", ". .")
		}
		if i == len(names)-1 {
			return spelled + pick(r, "", "", "::$DATA")
		}
		spelled += pick(r, "", "", "", "", "::$INDEX_ALLOCATION") + pick(r, `\`, `/`, `\\`)
	}
	return spelled
}

// checkRespellings is given a Windows folder with open\a.png and "secret files"\s.png, and that one's short name.
func checkRespellings(t *testing.T, top, short string, configure func(Rules) Config) {
	r := rand.New(rand.NewPCG(1, 2))
	secret := top + `\secret files`
	policies := []Rules{
		{Deny: []string{"SECRET FILES."}}, {Deny: []string{`**\secret files\*.png`}}, {Deny: []string{`.\secret*`}},
		{Deny: []string{`{D:\x,` + secret + `}\*`}}, {Roots: []string{"OPEN"}},
	}
	for range 6 {
		policies = append(policies, Rules{Deny: []string{respellForWindows(r, secret)}},
			Rules{Deny: []string{respellForWindows(r, secret+`\*.png`)}},
			Rules{Roots: []string{respellForWindows(r, top+`\open`)}})
	}
	for _, rules := range policies {
		e := New(configure(rules))
		t.Cleanup(e.Close)
		denied := []string{
			`secret files\s.png`, top[:2] + `secret files\s.png`, `open\..\secret files\s.png`,
			`\\?\GLOBALROOT\Device\HarddiskVolume1` + secret[2:] + `\s.png`, `\\?\Volume{1-2}` + secret[2:] + `\s.png`,
			short + `\s.png\gone.png`,
		}
		for range 12 {
			denied = append(denied, respellForWindows(r, pick(r, secret, secret, short)+`\s.png`))
			allowed := respellForWindows(r, top+`\open\a.png`)
			content, err := readAsGiven(t, e, allowed)
			if want := "/" + forwardSlashes(top) + "/open/a.png"; !strings.EqualFold(content, want) {
				t.Fatalf("under %q, %s gave %q (%v)", rules, allowed, content, err)
			}
		}
		for _, given := range denied {
			if content, err := readAsGiven(t, e, given); !errors.Is(err, ErrDenied) && !errors.Is(err, errStream) {
				t.Fatalf("under %q, %s gave %q (%v)", rules, given, content, err)
			}
		}
	}
}

func TestNoSpellingPassesOnAWindowsRemote(t *testing.T) {
	checkRespellings(t, `C:\pics`, `C:\pics\SECRET~1`, func(rules Rules) Config {
		return standIn("/C:/Users/me", "/C:/pics", rules)
	})
}

func TestWindowsRemote(t *testing.T) {
	e := New(standIn("/C:/Users/me", "", Rules{Deny: []string{`~\secret`}}))
	defer e.Close()
	if content, err := readAsGiven(t, e, `shots\xe9.png`); content != "/C:/Users/me/shots/xe9.png" {
		t.Errorf("read %q (%v)", content, err)
	}
	if _, err := readAsGiven(t, e, `\\alias\c$\users\me\secret\s.png`); !errors.Is(err, ErrDenied) {
		t.Errorf("an administrative share under another name gave: %v", err)
	}
	free := New(standIn("/C:/Users/me", "", Rules{}))
	defer free.Close()
	if content, err := readAsGiven(t, free, `C:\PROGRA~1\a.png`); content != "/C:/PROGRA~1/a.png" {
		t.Errorf("with no policy, read %q (%v)", content, err)
	}
}

func wantUnclear(t *testing.T, config Config, rule string) {
	t.Helper()
	e := New(config)
	defer e.Close()
	want := "`" + rule + "` cannot be understood"
	_, readErr := readAsGiven(t, e, "a.png")
	for _, err := range []error{readErr, e.Check(t.Context())} {
		if err == nil || errors.Is(err, ErrDenied) || !strings.Contains(err.Error(), want) {
			t.Errorf("the rule %s gave: %v", rule, err)
		}
	}
}

func TestUnclearRuleRefusesReads(t *testing.T) {
	t.Setenv("HOME", "")
	t.Setenv("USERPROFILE", "")
	cwd := t.TempDir()
	for _, rule := range []string{
		"https://example.com/x", "file:secret", "file:///%USERPROFILE%/x", "~", "~/x", "~bob", "~bob/x", "$HOME/x",
		"${HOME}/x", "/home/$USER/x", "$env:TEMP/x", "%APPDATA%/x", `"secret"`, "'/x'", " secret", "secret ", "!open",
		"*.key,*.pem", "*.key *.pem", "Read(./a.png)",
	} {
		wantUnclear(t, Config{Cwd: cwd, Rules: []Rules{{Deny: []string{rule}}}}, rule)
		wantUnclear(t, Config{Cwd: cwd, Rules: []Rules{{Roots: []string{cwd, rule}}}}, rule)
	}
	wantUnclear(t, Config{Cwd: "${workspaceFolder}", Rules: []Rules{{Deny: []string{"x/y"}}}}, "x/y")
	for _, rule := range []string{
		`C:\x`, "c:/x", `\\nas\x`, `docs\secret`, "file:///C:/x", "file://nas/x", "{/x,~b/y}",
	} {
		wantUnclear(t, standIn("/home/me", "", Rules{Deny: []string{rule}}), rule)
	}
	for _, rule := range []string{`\\?\Volume{1-2}\x`, `?:\x`, `C:\SECRET~1`, `**\SECRET~1`, "a.png:x", `C:\x\nul`} {
		wantUnclear(t, standIn("/C:/Users/me", "", Rules{Deny: []string{rule}}), rule)
	}
}

func TestOddRulesThatAreMeant(t *testing.T) {
	cwd := filepath.Join(t.TempDir(), "$ODD")
	if err := os.Mkdir(cwd, 0o700); err != nil {
		t.Fatal(err)
	}
	for glob, denied := range map[string]string{
		"$RECYCLE.BIN": "$Recycle.Bin/a.png", "app/$id": "app/$id/a.png", "[$]HOME": "$HOME/a.png", "~$*": "~$a.png",
		"a%20b": "a%20b", "it's": "it's/a.png", "{*.key,*.pem}": "a.pem", "*~": "a.png~",
	} {
		e := New(Config{Cwd: cwd, Rules: []Rules{{Roots: []string{cwd}, Deny: []string{glob}}}})
		if _, err := readAsGiven(t, e, denied); !errors.Is(err, ErrDenied) {
			t.Errorf("under %s, %s gave: %v", glob, denied, err)
		}
		if err := e.Check(t.Context()); err != nil {
			t.Errorf("under %s: %v", glob, err)
		}
	}
}

type opener interface {
	Open(context.Context, string) (*Blob, error)
}

func readFile(ctx context.Context, e opener, path string, limit int64) ([]byte, error) {
	blob, err := e.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer blob.Close()
	return blob.ReadAll(limit)
}
