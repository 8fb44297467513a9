package colour

import (
	"errors"
	"math"
)

// fromD50 gives linear sRGB from the XYZ of ICC profiles and of Lab.
var fromD50 = matrix{
	{3.1338561, -1.6168667, -0.4906146},
	{-0.9787684, 1.9161415, 0.0334540},
	{0.0719453, -0.2289914, 1.4052427},
}

var fromD65 = matrix{
	{3.2404542, -1.5371385, -0.4985314},
	{-0.9692660, 1.8760108, 0.0415560},
	{0.0556434, -0.2040259, 1.0572252},
}

// gamuts give linear sRGB, by H.273's number for the primaries. Viewers take
// those of standard-definition video to be sRGB.
var gamuts = func() map[uint8]matrix {
	same := matrix{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	p3 := matrix{{1.2249, -0.2249, 0}, {-0.0421, 1.0421, 0}, {-0.0196, -0.0786, 1.0982}}
	bt2020 := matrix{{1.6605, -0.5876, -0.0729}, {-0.1246, 1.1329, -0.0083}, {-0.0182, -0.1006, 1.1188}}
	return map[uint8]matrix{0: same, 1: same, 2: same, 5: same, 6: same, 7: same, 9: bt2020, 11: p3, 12: p3}
}()

const perceptualQuantiser, hybridLogGamma = 16, 18

// curves give linear light, by H.273's number for the transfer. Viewers show
// all others, those of BT.709 too, as sRGB.
var curves = map[uint8]func(float64) float64{
	4: func(v float64) float64 { return math.Pow(v, 2.2) },
	5: func(v float64) float64 { return math.Pow(v, 2.8) },
	8: func(v float64) float64 { return v },
	// Both put diffuse white at 203 cd/m², as BT.2408 does. The constants are those of BT.2100, tables 4 and 5.
	perceptualQuantiser: func(v float64) float64 {
		p := math.Pow(v, 1/78.84375)
		candelas := math.Pow(max(p-0.8359375, 0)/(18.8515625-18.6875*p), 1/0.1593017578125) * 10000
		return shoulder(candelas / 203)
	},
	hybridLogGamma: func(v float64) float64 {
		scene := v * v / 3
		if v > 0.5 {
			scene = (math.Exp((v-0.55991073)/0.17883277) + 0.28466892) / 12
		}
		return shoulder(math.Pow(scene, 1.2) * 1000 / 203)
	},
}

// shoulder squeezes all that is above half of white into what is left.
func shoulder(light float64) float64 {
	if light <= 0.5 {
		return light
	}
	return 1 - 0.25/light
}

// fromCodes takes the numbers of ITU-T H.273. It returns nil for sRGB.
func fromCodes(primaries, transfer uint8) (*Transform, error) {
	gamut, known := gamuts[primaries]
	curve := curves[transfer]
	switch {
	case !known:
		return nil, errors.New("its primaries are unknown")
	case curve == nil && gamut == gamuts[1]:
		return nil, nil
	case curve == nil:
		curve = decodeSRGB
	}
	t := fromMatrix(func(v vector) vector { return gamut.times(vector{curve(v[0]), curve(v[1]), curve(v[2])}) })
	if t != nil {
		t.HDR = transfer == perceptualQuantiser || transfer == hybridLogGamma
	}
	return t, nil
}

// decodeSRGB gives the linear light of a sample, by IEC 61966-2-1.
func decodeSRGB(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

func encodeSRGB(light float64) float64 {
	if light <= 0.0031308 {
		return light * 12.92
	}
	return 1.055*math.Pow(light, 1/2.4) - 0.055
}

// FromLab converts CIE L*a*b* under D50 or D65, with L from 0 to 100.
func FromLab(l, a, b float64, isD65 bool) (rgb [3]byte) {
	white, toRGB := vector{0.96422, 1, 0.82521}, &fromD50
	if isD65 {
		white, toRGB = vector{0.95047, 1, 1.08883}, &fromD65
	}
	cube := func(f float64) float64 {
		if f > 6.0/29 {
			return f * f * f
		}
		return (f - 4.0/29) * 108 / 841
	}
	y := (l + 16) / 116
	for c, light := range toRGB.times(vector{white[0] * cube(y+a/500), cube(y), white[2] * cube(y-b/200)}) {
		rgb[c] = encoding()[zero+int(min(max(light, 0), 1)*one+0.5)]
	}
	return rgb
}
