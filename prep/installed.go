package prep

import (
	"strings"

	"viewimage/env/child"
	"viewimage/prep/internal/codec/kernel"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/format/pdf"
)

// Converter is an optional program.
type Converter struct {
	Name    string
	Use     string // the formats that it is for
	Package string // what to install
	Path    string // "" if it is not found

	Protection child.Protection // what holds it on this machine
}

// Converters looks for each optional program.
func Converters() []Converter {
	var all []Converter
	for _, p := range convert.Programs {
		if p.Package != "" { // the others are more ways to run one of these
			use := strings.Join(p.Formats, ", ")
			all = append(all, Converter{p.Names[0], use, p.Package, p.Path(), p.Protection()})
		}
	}
	return all
}

// SweepCopies removes the temporary copies that a killed server left behind.
func SweepCopies() { convert.Sweep() }

// Kernels says which inner loops are in use on this machine.
func Kernels() string { return kernel.Name() }

// CheckPDFCache describes the folder that keeps the compiled PDF library. An error means that the folder cannot be
// used. PDFs still open then, but the first one after each pause takes several seconds.
func CheckPDFCache() (state string, err error) { return pdf.CheckCache() }
