package prep_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"os"

	"viewimage/prep"
)

var options = prep.Options{
	Budget:   prep.Budget{Side: 2048, Patches: 2500, PatchSide: 32},
	MaxBytes: 1 << 20, MaxPixels: 1 << 28,
}

func ExamplePreparer_Prepare() {
	data, err := os.ReadFile("../testdata/hello.png")
	if err != nil {
		log.Fatal(err)
	}
	p := prep.New(0)
	defer p.Close()
	m, err := p.Prepare(context.Background(), data, options)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(m.Source.Size, "became", m.Size, "as", m.MIME)
	// Output: (2304,864) became (2048,768) as image/png
}

func ExamplePreparer_Inspect() {
	data, err := os.ReadFile("../testdata/quarters.png")
	if err != nil {
		log.Fatal(err)
	}
	p := prep.New(0)
	defer p.Close()
	m, err := p.Inspect(context.Background(), data, options, prep.Inspection{Points: []image.Point{{40, 10}}})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(m.Samples[0].Colour)
	// Output: {0 255 0 255}
}
