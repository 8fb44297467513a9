package web

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"viewimage/prep/internal/testkit"
)

func TestMarkdownIsTheSameHoweverItWasSaved(t *testing.T) {
	const text = "---\ntitle: Café\n---\n# Café\n\n> [!TIP]\n> One\n> two\n\n- a\n- b\n"
	body := func(file string) string {
		_, body, _ := strings.Cut(string(testkit.Must(asHTML(markdown, []byte(file)))), "<body")
		return strings.ReplaceAll(body, "\r", "")
	}
	want := body(text)
	for _, part := range []string{"language-yaml", "<h1>Café", `data-alert="TIP"`} {
		if !strings.Contains(want, part) {
			t.Errorf("got %s, want %s in it", want, part)
		}
	}
	for name, file := range map[string]string{
		"a mark":  "\ufeff" + text,
		"CRLF":    strings.ReplaceAll(text, "\n", "\r\n"),
		"UTF-16":  testkit.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)),
		"no last": strings.TrimSuffix(text, "\n"),
	} {
		if got := body(file); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestARuleAtTheTopIsNoFrontMatter(t *testing.T) {
	if got := testkit.Must(markdownBody([]byte("---\n\nWords\n\n---\n"))); strings.Count(got, "<hr") != 2 {
		t.Errorf("got %s, want two rules", got)
	}
}

func TestMathematicsStaysAsItIsTyped(t *testing.T) {
	for typed, want := range map[string]string{
		`$2*x*y$, $\{1\}$ $$a\,b$$`:    `<p><code>$2*x*y$</code>, <code>$\{1\}$</code> <code>$$a\,b$$</code></p>`,
		"So\n$$\na \\\\\n+ b\n$$\n*c*": "<p>So</p>\n<pre><code>$$\na \\\\\n+ b\n$$\n</code></pre>\n<p><em>c</em></p>",
		"**$5** or **$6**, $7 to $8":   "<p><strong>$5</strong> or <strong>$6</strong>, $7 to $8</p>",
		"$5 for `$` and $x<y$":         "<p>$5 for <code>$</code> and <code>$x&lt;y$</code></p>",
		"$`a*b*c`$.":                   "<p><code>$`a*b*c`$</code>.</p>",
		"Cost ($) is *high*, pay ($)":  "<p>Cost ($) is <em>high</em>, pay ($)</p>",
		"**$10** or **9$**":            "<p><strong>$10</strong> or <strong>9$</strong></p>",
		"$$$ is *dear*":                "<p>$$$ is <em>dear</em></p>",
		"$$ is *fair*\n\nand *cheap*":  "<pre><code>$$ is *fair*\n</code></pre>\n<p>and <em>cheap</em></p>",
	} {
		if got := strings.TrimSpace(testkit.Must(markdownBody([]byte(typed)))); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func FuzzMathematics(f *testing.F) {
	f.Add("- $$\n  a*b*\n  $$ c\n> $x$ $$y$$ $5")
	f.Fuzz(func(t *testing.T, text string) {
		plain := strings.Map(func(r rune) rune { return rune("$$ \n\tx*\\"[r%8]) }, text)
		for _, typed := range []string{text, plain} {
			body := testkit.Must(markdownBody([]byte(typed)))
			if got, want := strings.Count(body, "$"), strings.Count(typed, "$"); typed == plain && got != want {
				t.Errorf("%q: got %d dollar signs, want %d", typed, got, want)
			}
		}
	})
}
