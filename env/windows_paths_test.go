package env

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

var testWindows = syntax{windows: true, remote: true, hostname: "Desk"}

func TestWindowsForm(t *testing.T) {
	for want, spellings := range map[string][]string{
		`C:\pics\a.png`: {
			`a.png`, `.\x\..\a.png`, `c:/pics/a.png`, `C:a.png`, `\pics\a.png`, `/C:/pics/a.png`, `C:\..\pics\\a.png`,
			`\\?\C:\pics\a.png`, `\\.\c:\pics\a.png`, `//?/C:/pics/a.png`, `\??\C:\pics\a.png`, `C:\pics.\a.png. .`,
			`\\localhost\c$\pics\a.png`, `\\?\unc\DESK\C$\pics\a.png`, `\\127.0.0.9\C$\pics\a.png`,
			`\\0--1.ipv6-literal.net\C$\pics\a.png`, `a.png::$data`, `\pics::$INDEX_ALLOCATION\a.png`,
			`\pics:$I30:$INDEX_ALLOCATION\a.png`, `file:///C:/pics/a%2Epng`, `FILE://C:/pics/a.png`,
			`file://localhost/C:/pics/a.png`, `file:/c:\pics\a.png`, `file://localhost/c$/pics/a.png`,
		},
		`C:\pics`:  {`.`, `C:`, `C:\pics\`},
		`C:\`:      {`\`, `..\..`, `/c:`, `\\?\C:\`},
		`D:\a.png`: {`d:a.png`},
		`\\nas\pub\a.png`: {
			`//nas/pub/a.png`, `\\nas\pub\..\a.png`, `\\?\UNC\nas\pub\a.png`, `\\nas.\\pub.\a.png`,
			`file://nas/pub/a.png`, `file:////nas/pub/a.png`,
		},
	} {
		for _, given := range spellings {
			if got, err := testWindows.comparable(`C:\pics`, testWindows.expand("", given)); got != want {
				t.Errorf("%s became %s (%v), want %s", given, got, err, want)
			}
		}
	}
}

func TestWindowsPathsWithoutAForm(t *testing.T) {
	for want, spellings := range map[error][]string{
		errStream: {`a.png:x`, `a.png:x:$DATA`, `C:\D:\a.png`, `\\.\C:\..\D:\a.png`},
		errDevice: {
			`NUL`, `con.png`, `x\COM1 .png`, `CONIN$`, `\\.\C:`, `\\.\PhysicalDrive0`, `\\.\pipe\x`, `\\nas\pipe\x`,
			`\\?\Volume{1-2}\a.png`, `\\?\GLOBALROOT\Device\HarddiskVolume1\a.png`,
		},
		errNoShare:  {`\\nas`, `\\*\pub\a.png`, `\\nas\..\a.png`},
		errOwnShare: {`\\localhost\Users\a.png`, `\\desk\ADMIN$\a.png`},
		errDots:     {`...\a.png`, `.. \a.png`, `\\?\C:\a.png.`},
		errBadName:  {`a.p<`, `sec*\a.png`},
		errShort:    {`SECRET~1\a.png`, `AB12CD~1.PNG`},
	} {
		for _, given := range spellings {
			if got, err := testWindows.comparable(`C:\pics`, given); !errors.Is(err, want) {
				t.Errorf("%s became %s (%v), want: %v", given, got, err, want)
			}
		}
	}
}

func TestWindowsRootsIgnoreOnlyCase(t *testing.T) {
	for p, want := range map[string]bool{
		`C:\CAFÉS\a.png`: true, `C:\cafés`: true, `C:\cafés2\a.png`: false, `D:\cafés\a.png`: false,
		"C:\\caf\u00e9\u017f\\a.png": false, "C:\\cafe\u0301s\\a.png": false, `\\nas\C$\cafés\a.png`: false,
	} {
		if _, got := testWindows.below(`C:\cafés`, p); got != want {
			t.Errorf("%s is inside: %v", p, got)
		}
	}
}

func FuzzPathForm(f *testing.F) {
	for _, seed := range []string{
		`\\?\UNC\nas\pub\..\a.`, `c:a\..\..\b::$DATA`, `/C:/x/.. /y`, `\\localhost\c$\a`, `\??\C:\a`, "file:///a%20b",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, given string) {
		for base, s := range map[string]syntax{"/pics": posix, `C:\pics`: testWindows} {
			_, _ = s.denials(base, base, given[:min(len(given), 200)]) // it must not panic
			formed, err := s.form(base, s.expand(base, given))
			if err != nil {
				continue
			}
			if again, err := s.form("", formed); again != formed || !s.isAbs(formed) {
				t.Errorf("%q became %q, and then %q (%v)", given, formed, again, err)
			}
			if names := strings.Split(s.toSlash(formed), "/"); slices.Contains(names, "..") {
				t.Errorf("%q became %q", given, formed)
			}
		}
	})
}
