package raster

// Calibration is a colour space given by plain numbers, as in PNG's gAMA and cHRM chunks.
type Calibration struct {
	// Gamma is the power that turned light into samples, such as 1/2.2. Zero means that there is no calibration.
	Gamma float64

	// The chromaticities are those of sRGB if all are zero.
	White, Red, Green, Blue Chromaticity
}

// Chromaticity is a colour without its brightness: the x and y of CIE 1931.
type Chromaticity struct{ X, Y float64 }
