package web

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"fmt"
	escaping "html"
	"strings"

	extensions "github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	rendering "github.com/yuin/goldmark/v2/renderer/html"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"viewimage/env/fault"
	"viewimage/env/lazy"
)

var (
	//go:embed markdown.css
	styles string
	//go:embed diagrams.js
	diagramsScript string

	frontMatter = lazy.Regexp(`\A---\r?\n((?:[\w"'#-].*\n)(?:.*\n)*?)---\r?\n`)
	alert       = lazy.Regexp(`(?i)<blockquote>\n<p>\[!(note|tip|important|warning|caution)\](?:\n|</p>\n<p>)`)
)

// maxMarkdown bounds the time of a conversion, which cannot be cancelled.
const maxMarkdown = 2 << 20

const diagramStart = `<pre><code class="language-mermaid">`

// frame lets only our own scripts run, as GitHub runs none of a file's. They come before anything that the file could
// leave unclosed.
const frame = `<!doctype html><meta name="viewport" content="width=device-width">` +
	`<meta http-equiv="Content-Security-Policy" content="script-src 'nonce-%s'; frame-src 'none'">` +
	`<style>%s</style>%s<body class="%s">%s`

// asHTML makes a page of Markdown or Mermaid.
func asHTML(format string, data []byte) ([]byte, error) {
	if len(data) > maxMarkdown {
		return nil, fault.TooLarge.Errorf(
			"it has %d bytes, and %s may have %d; split it",
			len(data),
			format,
			maxMarkdown,
		)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, err
	}
	body := diagramStart + escaping.EscapeString(string(text)) + "</code></pre>"
	if format == markdown {
		if body, err = markdownBody(text); err != nil {
			return nil, err
		}
	}
	nonce, scripts := fmt.Sprintf("%x", sha256.Sum256(text)), "" // a file cannot hold its own hash
	if strings.Contains(body, diagramStart) {
		scripts = fmt.Sprintf(`<script nonce="%s" src="%s"></script><script nonce="%[1]s" type="module">%[3]s</script>`,
			nonce, mermaidAddress, diagramsScript)
	}
	return fmt.Appendf(nil, frame, nonce, styles, scripts, format, body), nil
}

func markdownBody(text []byte) (string, error) {
	text = frontMatter().ReplaceAll(text, []byte("````yaml\n$1````\n"))
	gitHubs := parser.WithExtensions(extensions.NewGFMParser(), extensions.NewFootnoteParser())
	tree := parser.New(append(mathsAsCode(), gitHubs)...).Parse(text)
	renderer := rendering.New(
		rendering.WithExtensions(extensions.NewGFMHTMLRenderer(), extensions.NewFootnoteHTMLRenderer()),
		rendering.WithUnsafe(), // a README centres its logo with HTML
	)
	var body bytes.Buffer
	if err := renderer.Render(&body, text, tree); err != nil {
		return "", err
	}
	return alert().ReplaceAllString(body.String(), `<blockquote data-alert="$1"><p class="kind">$1</p><p>`), nil
}
