package raster

import "math"

// HalfFloat reads an IEEE 754 binary16: a sign, five bits of exponent with a bias of 15, and ten of fraction.
func HalfFloat(bits uint16) float64 {
	exponent, fraction := int(bits>>10&31), float64(bits&1023)/1024
	var magnitude float64
	switch {
	case exponent == 0: // subnormal
		magnitude = math.Ldexp(fraction, -14)
	case exponent < 31:
		magnitude = math.Ldexp(1+fraction, exponent-15)
	case fraction == 0:
		magnitude = math.Inf(1)
	default:
		return math.NaN()
	}
	if bits>>15 == 1 {
		return -magnitude
	}
	return magnitude
}
