package prep

import (
	"strings"

	"viewimage/prep/internal/codec/kernel"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/worker"
)

// Converter is an optional program.
type Converter struct {
	Name    string
	Use     string // the formats that it is for
	Package string // what to install
	Path    string // "" if it is not found
}

// Converters looks for each optional program.
func Converters() []Converter {
	var all []Converter
	for _, p := range convert.Programs {
		if p.Package != "" { // the others are more ways to run one of these
			all = append(all, Converter{p.Names[0], strings.Join(p.Formats, ", "), p.Package, p.Path()})
		}
	}
	return all
}

// Kernels says which inner loops are in use on this machine.
func Kernels() string { return kernel.Name() }

// CheckPDFCache describes the folder that keeps the compiled PDF library. An error means that the folder cannot be
// used. PDFs still open then, but the first one after each pause takes several seconds.
func CheckPDFCache() (state string, err error) { return worker.CheckCache() }
