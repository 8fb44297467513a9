package raster

// MaxMemory bounds the memory of a bitmap that must be held whole.
const MaxMemory = 512 << 20
