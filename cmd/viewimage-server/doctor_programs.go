package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"viewimage/env/child"
	"viewimage/env/fault"
	"viewimage/prep"
)

// checkPrograms lists the converters, and then what holds them, once for all that are held alike.
func (r *report) checkPrograms() {
	fmt.Fprintln(stdout, "\nConverters (optional)")
	var protections []child.Protection
	names := map[child.Protection][]string{}
	for _, c := range prep.Converters() {
		if c.Path == "" {
			r.line("missing", "%s: install `%s` from %s", c.Use, c.Name, c.Package)
			continue
		}
		r.line("ok", "%s: %s", c.Use, c.Path)
		if names[c.Protection] == nil {
			protections = append(protections, c.Protection)
		}
		names[c.Protection] = append(names[c.Protection], c.Name)
	}
	if len(protections) > 0 {
		fmt.Fprintln(stdout, "\nSandbox of the converters")
	}
	for _, p := range protections {
		r.describeProtection(strings.Join(names[p], ", "), p)
	}
}

func (r *report) describeProtection(programs string, p child.Protection) {
	limits := map[bool][]string{}
	for _, limit := range []struct {
		holds bool
		name  string
	}{
		{p.Files, "files"}, {p.Network, "network and sockets"}, {p.Memory, "memory"}, {true, "time"},
	} {
		limits[limit.holds] = append(limits[limit.holds], limit.name)
	}
	verdict, detail := "ok", "limited: "+strings.Join(limits[true], ", ")
	if open := limits[false]; open != nil {
		verdict, detail = "partial", detail+"; not limited: "+strings.Join(open, ", ")
	}
	r.line(verdict, "%s (%s)", programs, p.Means)
	r.line("", "%s", detail)
}

func (r *report) checkLanguages(ctx context.Context, wanted []string) {
	installed, err := prep.OCRLanguages(ctx)
	if errors.Is(err, fault.NoProgram) { // the converters have said so
		return
	}
	fmt.Fprintln(stdout, "\nLanguages of OCR")
	if err != nil {
		r.line("FAIL", "%v", err)
		return
	}
	r.line("ok", "%s", strings.Join(installed, ", "))
	for _, language := range wanted {
		if !slices.Contains(installed, language) {
			r.line("FAIL", "%s is missing: apt install tesseract-ocr-%[1]s, or brew install tesseract-lang", language)
		}
	}
}
