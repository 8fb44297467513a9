package env_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"path/filepath"

	"viewimage/env"
)

func ExampleEnvironment_Open() {
	ctx := context.Background()
	folder, _ := filepath.Abs("../testdata")
	e := env.New(env.Config{ID: "local", Cwd: folder})
	defer e.Close()

	path, err := e.Resolve(ctx, "pages.pdf")
	if err != nil {
		log.Print(err)
		return
	}
	blob, err := e.Open(ctx, path)
	if err != nil {
		log.Print(err)
		return
	}
	defer blob.Close()
	magic := make([]byte, 4)
	_, err = blob.ReadAt(magic, 0)
	fmt.Println(string(magic), err)
	// Output: %PDF <nil>
}

func ExampleRules() {
	folder, _ := filepath.Abs("../testdata")
	e := env.New(env.Config{Cwd: folder, Rules: []env.Rules{{Roots: []string{"."}, Deny: []string{"*.pdf"}}}})
	defer e.Close()

	for _, name := range []string{"quarters.png", "pages.pdf", "../go.mod"} {
		_, err := e.Read(context.Background(), filepath.Join(folder, name), 1<<20)
		fmt.Println(name, "denied:", errors.Is(err, env.ErrDenied))
	}
	// Output:
	// quarters.png denied: false
	// pages.pdf denied: true
	// ../go.mod denied: true
}
