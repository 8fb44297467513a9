package svg

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strings"
	"testing"

	"viewimage/env/fault"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/testkit"
)

// chain defines elements e1 to en by a format, which gets the number of each and of the one before.
func chain(n int, format string) string {
	var body strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&body, format, i, i-1)
	}
	return `<defs><rect id="e0" width="9" height="9"/>` + body.String() + `</defs>`
}

func TestBombsMeetALimit(t *testing.T) {
	testkit.Heavy(t)
	for name, test := range map[string]struct{ body, limit string }{
		"nesting": {strings.Repeat("<g>", 6000) + strings.Repeat("</g>", 6000), "1000 deep"},
		"a chain": {chain(3000, `<use id="e%d" href="#e%d"/>`) + `<use href="#e3000"/>`, "1000 deep"},
		"uses": {
			chain(40, `<g id="e%d"><use href="#e%[2]d"/><use href="#e%[2]d"/></g>`) + `<use href="#e40"/>`, "repeats",
		},
		"markers": {
			chain(20, `<marker id="e%d"><path d="M0 0h1h1h1h1" marker-mid="url(#e%d)"/></marker>`) +
				`<path d="M0 0h9" marker-end="url(#e20)"/>`, "repeats",
		},
		"masks": {
			chain(40, `<mask id="e%d">`+strings.Repeat(`<rect `+full+` mask="url(#e%[2]d)"/>`, 2)+`</mask>`) +
				`<rect ` + full + ` mask="url(#e40)"/>`, "repeats",
		},
	} {
		_, err := draw(t.Context(), file(test.body))
		if !errors.Is(err, fault.TooLarge) || !strings.Contains(err.Error(), test.limit) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestUsesThatMultiplyAreRefusedBeforeTheyAreBuilt(t *testing.T) {
	defs := chain(9, `<g id="e%d">`+strings.Repeat(`<use href="#e%[2]d"/>`, 10)+`</g>`)
	for name, body := range map[string]string{
		"one use":   `<use href="#e9"/>`,
		"many uses": strings.Repeat(`<use href="#e4"/>`, 100),
		"in a mask": `<mask id="m"><use href="#e9"/></mask><rect ` + full + ` mask="url(#m)"/>`,
		"in a pattern": `<pattern id="p" width="1" height="1"><use href="#e9"/></pattern>` +
			`<rect width="9" height="9" fill="url(#p)"/>`,
	} {
		var err error
		allocations := testing.AllocsPerRun(1, func() { _, err = sceneOf(t.Context(), file(defs+body)) })
		if !errors.Is(err, fault.TooLarge) || allocations > 10_000 {
			t.Errorf("%s: got %v after %v allocations, want the limit within 10000", name, err, allocations)
		}
	}
}

func TestHugeFilterRegionCostsOnlyWhatIsSeen(t *testing.T) {
	m := testkit.Must(draw(t.Context(), file(`<filter id="f" x="-1e6" y="-1e6" width="2e6" height="2e6">
		<feFlood flood-color="blue"/></filter><rect width="9" height="9" filter="url(#f)"/>`)))
	if got := letters(m); got != "bbbb bbbb bbbb bbbb" {
		t.Error(got)
	}
}

func TestProgramsGetNoFilterThatReachesFarBeyondTheView(t *testing.T) {
	const vast = `filterUnits="userSpaceOnUse" x="-1e4" y="-1e4" width="2e4" height="2e4"`
	for _, test := range []struct {
		region, primitive, transform string
		want                         bool
	}{
		{vast, `<feGaussianBlur stdDeviation="3000"/>`, "", true},
		{vast, `<feMorphology radius="0 500"/>`, "", true},
		{vast, `<feDisplacementMap scale="-900"/>`, "", true},
		{vast, `<feGaussianBlur stdDeviation="1"/>`, "scale(100)", true},
		{vast, `<feGaussianBlur stdDeviation="1"/>`, "", false},
		{vast, "", "", false},
		{"", `<feGaussianBlur stdDeviation="3000"/>`, "", false},
	} {
		s := testkit.Must(sceneOf(t.Context(), file(fmt.Sprintf(`<filter id="f" %s><feTurbulence/>%s</filter>
<g transform="%s"><rect width="9" height="9" filter="url(#f)"/></g>`,
			test.region, test.primitive, test.transform))))
		view := raster.Want{Region: image.Rectangle{Max: s.Size}, Size: image.Pt(1024, 1024)}
		if got := (installed{scene: s}).wouldStrain(view); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestEachStageStopsOnACancel(t *testing.T) {
	source := file(strings.Repeat(cell, 5000))
	s := testkit.Must(sceneOf(t.Context(), source))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := sceneOf(ctx, source); !errors.Is(err, context.Canceled) {
		t.Errorf("building: %v", err)
	}
	if _, err := drawRegion(ctx, s, image.Rect(0, 0, 40, 40), s.Size); !errors.Is(err, context.Canceled) {
		t.Errorf("painting: %v", err)
	}
}
