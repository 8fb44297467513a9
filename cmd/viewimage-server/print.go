package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// stdout is where subcommands print. It remembers a failure, which decides the exit status.
var stdout = &checkedStdout{file: os.Stdout}

type checkedStdout struct {
	file *os.File
	err  error
}

func (s *checkedStdout) Write(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.file.Write(p)
	}
	return n, s.err
}

func printEach(prefix string, lines []string) {
	for _, line := range lines {
		fmt.Fprintln(stdout, prefix+printable(line))
	}
}

// printLines is printEach for texts whose line breaks and tabs are part of them.
func printLines(prefix string, texts []string) {
	for _, text := range texts {
		for line := range strings.SplitSeq(text, "\n") {
			pieces := strings.Split(line, "\t")
			for i, piece := range pieces {
				pieces[i] = printable(piece)
			}
			fmt.Fprintln(stdout, prefix+strings.Join(pieces, "\t"))
		}
	}
}

func printJSON(v any) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		return err
	}
	_, err := fmt.Fprint(stdout, escapeJSON(text.String()))
	return err
}

func isControl(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }

// escapeJSON escapes the controls that encoding/json leaves raw.
func escapeJSON(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r > ' ' && isControl(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// printable keeps a path or another program's message from driving the terminal.
func printable(text string) string {
	var out strings.Builder
	for _, r := range escapeRawBytes(text) {
		if isControl(r) {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// escapeRawBytes spells each byte that is not UTF-8 like \xe9. JSON can carry that, and env opens a path so spelled.
func escapeRawBytes(text string) string {
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&out, `\x%02x`, text[0])
		} else {
			out.WriteRune(r)
		}
		text = text[size:]
	}
	return out.String()
}
