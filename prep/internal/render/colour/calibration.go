package colour

import (
	"errors"
	"math"

	"viewimage/prep/internal/raster"
)

// srgb has the chromaticities of IEC 61966-2-1.
var srgb = raster.Calibration{
	White: raster.Chromaticity{X: 0.3127, Y: 0.3290},
	Red:   raster.Chromaticity{X: 0.64, Y: 0.33},
	Green: raster.Chromaticity{X: 0.30, Y: 0.60},
	Blue:  raster.Chromaticity{X: 0.15, Y: 0.06},
}

// bradford turns XYZ into the responses of the eye's three cones, which are what adapts to another white.
var bradford = matrix{{0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}}

// fromCalibration follows Chromium: a plain power curve, and the file's white shown as the screen's white.
func fromCalibration(c raster.Calibration) (*Transform, error) {
	if c == (raster.Calibration{Gamma: c.Gamma}) {
		c.White, c.Red, c.Green, c.Blue = srgb.White, srgb.Red, srgb.Green, srgb.Blue
	}
	if meansSRGB(c) {
		return nil, nil
	}
	gamut := toAdaptedCones(srgb).inverse().after(toAdaptedCones(c))
	if !gamut.finite() {
		return nil, errors.New("its chromaticities are invalid")
	}
	light := func(v float64) float64 { return math.Pow(v, 1/c.Gamma) }
	return fromMatrix(func(v vector) vector { return gamut.times(vector{light(v[0]), light(v[1]), light(v[2])}) }), nil
}

// meansSRGB tells the numbers that programs write to describe sRGB, whose curve no one power matches. The leeway for
// gamma is Chromium's.
func meansSRGB(c raster.Calibration) bool {
	near := func(a, b raster.Chromaticity) bool { return math.Hypot(a.X-b.X, a.Y-b.Y) < 0.002 }
	return math.Abs(c.Gamma*2.2-1) < 0.05 &&
		near(c.White, srgb.White) && near(c.Red, srgb.Red) && near(c.Green, srgb.Green) && near(c.Blue, srgb.Blue)
}

// toAdaptedCones turns linear RGB into cone responses, as shares of the responses to the space's own white.
func toAdaptedCones(c raster.Calibration) matrix {
	cones := func(p raster.Chromaticity) vector { return bradford.times(vector{p.X, p.Y, 1 - p.X - p.Y}) }
	primaries := matrix{cones(c.Red), cones(c.Green), cones(c.Blue)}.transposed()
	white := cones(c.White)
	strengths := primaries.inverse().times(white) // how much of each primary makes white
	for cone := range primaries {
		for primary := range strengths {
			primaries[cone][primary] *= strengths[primary] / white[cone]
		}
	}
	return primaries
}
