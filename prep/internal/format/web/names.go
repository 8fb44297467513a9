package web

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// The formats.
const (
	html     = "html"
	markdown = "markdown"
	mermaid  = "mermaid"
)

var formats = map[string]string{"html": html, "htm": html, "md": markdown, "mmd": mermaid}

func extension(name string) string { return strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")) }

// Format is that of a page with this name, or "" if it is none. Bytes cannot tell, since a download's error page is
// HTML too, and any text is Markdown.
func Format(name string) string { return formats[extension(name)] }

// NamedBy reports whether a glob asks for pages by their extension, as *.html and *.{png,md} do.
func NamedBy(glob string) bool {
	extensions := strings.FieldsFunc(extension(glob), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(extensions, func(extension string) bool { return formats[extension] != "" })
}

// servedTypes are what pages are made of. Any other file might be a key or a secret. The system's table would not do,
// since it has all kinds of file, and differs between machines.
var servedTypes = map[string]string{
	"html": "text/html", "htm": "text/html", "css": "text/css", "js": "text/javascript", "mjs": "text/javascript",
	"wasm": "application/wasm", "json": "application/json", "csv": "text/csv",

	"woff": "font/woff", "woff2": "font/woff2", "ttf": "font/ttf", "otf": "font/otf",

	"png": "image/png", "apng": "image/apng", "jpg": "image/jpeg", "jpeg": "image/jpeg", "jfif": "image/jpeg",
	"gif": "image/gif", "webp": "image/webp", "avif": "image/avif", "bmp": "image/bmp", "ico": "image/x-icon",
	"svg": "image/svg+xml",

	"mp4": "video/mp4", "m4v": "video/mp4", "mov": "video/mp4", "webm": "video/webm", "ogv": "video/ogg",
	"mp3": "audio/mpeg", "m4a": "audio/mp4", "wav": "audio/wav", "ogg": "audio/ogg", "vtt": "text/vtt",
}

// mayUse reports whether a page may have a file of its project.
func mayUse(page, file string) bool {
	holdsPage := func(folder string) bool { return strings.HasPrefix(page, folder+"/") }
	for part := file; part != "."; part = path.Dir(part) {
		if strings.HasPrefix(path.Base(part), ".") && !holdsPage(part) {
			return false
		}
	}
	if kind := extension(file); kind == "json" || kind == "csv" { // these are settings and data, too
		return path.Dir(page) == "." || strings.HasPrefix(file, path.Dir(page)+"/")
	}
	return servedTypes[extension(file)] != ""
}
