package main

import (
	"fmt"
	"os"
	"testing"
)

func TestOfficeFileWithLinksNeedsTheSandbox(t *testing.T) {
	needLibreOffice(t)
	for _, name := range []string{"whole", "neither"} {
		s := machines[name].site(t)
		s.needKernel()
		check(t, os.Symlink(needProgram(t, "soffice"), s.programs+"/soffice"))
		mark := write(t, s.home+"/mark.png", []byte(officeSwatch(officeMark)))
		const linked = `{\rtf1 Hello {\field{\*\fldinst INCLUDEPICTURE "file://%s" \\d}{\fldrslt}}\par}`
		r := s.start().view(write(t, s.root+"/a.rtf", fmt.Appendf(nil, linked, mark)))
		if s.noLandlock && s.noNamespaces {
			r.wantFailure(t, "no sandbox", "soffice --headless --convert-to docx FILE")
		} else if m := r.picture(t); showsColour(m, officeMark) || inkIn(m).Empty() {
			t.Errorf("want its word and not the linked picture: %s", r.notes())
		}
	}
}
