package child

import (
	"fmt"
	"strings"
	"testing"
)

func TestMessageKeepsAValidEnd(t *testing.T) {
	var m Message
	fmt.Fprint(&m, "start", strings.Repeat("é", maxMessage))
	fmt.Fprint(&m, "end\r\n")
	if want := "…" + strings.Repeat("é", (maxMessage-len("end\r\n"))/2) + "end"; m.String() != want {
		t.Errorf("got %q", m.String())
	}
}
