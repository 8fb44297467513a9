package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var topRows = object{"region": object{"x": 0, "y": 0, "width": 16, "height": 4}}

func TestATIFFWithAWrongChecksumIsDamaged(t *testing.T) {
	c, path := start(t), shared(t, "field/damaged.tif")
	c.view(path).wantFailure(t, "TIFF file is damaged")
	c.inspect(path, topRows).wantFailure(t, "TIFF file is damaged")
}

func TestDamageBelowARegionOfATIFFIsTold(t *testing.T) {
	needPrograms(t, "convert", "tiffcp")
	c, dir := start(t), tempDir(t)
	const colour, fax = "-type TrueColor", "-threshold 50% -type Bilevel -depth 1"
	for compression, kind := range map[string]string{
		"zip": colour, "lzw": colour, "packbits": colour, "zstd": colour, "jpeg": colour,
		"g3": fax, "g4": fax,
	} {
		t.Run(compression, func(t *testing.T) {
			plain, path := filepath.Join(dir, "plain.tif"), filepath.Join(dir, compression+".tif")
			output(t, exec.Command("convert", append(strings.Fields("logo: -compress none "+kind), plain)...))
			output(t, exec.Command("tiffcp", "-c", compression, "-r", "480", plain, path))
			wantNoDamage(t, "the sound file", c.inspect(path, topRows))
			data := must(os.ReadFile(path))
			for i := range 200 {
				data[len(data)/2+i] = byte(255 - i*i)
			}
			c.inspect(write(t, path+".bad", data), topRows).wantFailure(t, "is damaged")
		})
	}
}
