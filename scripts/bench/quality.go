package main

import (
	"bytes"
	"image"
	"math"
	"os"
	"path/filepath"

	"github.com/disintegration/imaging"

	"viewimage/handler"
)

// shrunk is a full decode of a file, and a Lanczos resize to the size that was sent.
func shrunk(path string, info *handler.Info) *image.NRGBA {
	whole := must(imaging.Open(path, imaging.AutoOrientation(true)))
	return imaging.Resize(whole, info.Sent.Width, info.Sent.Height, imaging.Lanczos)
}

// inSRGB has libvips decode a file and apply its profile. It returns the path of a PNG.
func inSRGB(path, work string) string {
	converted := filepath.Join(work, "srgb.png")
	run("vips", "icc_transform", path, converted+"[compression=1]", "srgb", "--embedded")
	return converted
}

// psnr compares colours, not code values: a peer may leave a photo's profile to the viewer.
func psnr(picture []byte, reference *image.NRGBA, work string) float64 {
	if bytes.Contains(picture[:min(len(picture), 1<<16)], []byte("ICC_PROFILE")) {
		tagged := filepath.Join(work, "tagged.jpg")
		must(tagged, os.WriteFile(tagged, picture, 0o600))
		picture = must(os.ReadFile(inSRGB(tagged, work)))
	}
	size := reference.Rect.Size()
	decoded := must(imaging.Decode(bytes.NewReader(picture)))
	m := imaging.Resize(decoded, size.X, size.Y, imaging.Lanczos) // a peer may round a side the other way
	var squares float64
	for i := range m.Pix {
		if gap := float64(m.Pix[i]) - float64(reference.Pix[i]); i%4 < 3 {
			squares += gap * gap
		}
	}
	return 10 * math.Log10(255*255*float64(len(m.Pix)/4*3)/squares)
}
