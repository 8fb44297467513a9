package tiles

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"sync"

	"github.com/samyfodil/wazy"
	"github.com/samyfodil/wazy/api"
	"github.com/samyfodil/wazy/imports/wasi_snapshot_preview1"

	"viewimage/env/fault"
	"viewimage/prep/internal/worker/codecache"
	"viewimage/prep/internal/worker/wasm"
)

// library is compiled code. The runtime is wazy, a fork of wazero whose code for these two is 1.6 to 2 times as fast.
type library struct {
	runtime wazy.Runtime
	code    wazy.CompiledModule
}

var (
	loadLibheif = sync.OnceValues(func() (library, error) { return load("heic", wasm.Libheif) })
	loadLibavif = sync.OnceValues(func() (library, error) { return load("avif", wasm.Libavif) })
)

func libraryFor(av1 bool) (library, error) {
	if av1 {
		return loadLibavif()
	}
	return loadLibheif()
}

func load(module string, packed []byte) (library, error) {
	l, err := codecache.Through(codecache.Key{Name: module, Modules: []string{module, "wazy"}},
		func(folder string) (library, error) { return compile(packed, folder) })
	if err != nil {
		cause := fmt.Sprintf("The decoder could not be loaded (%v). %s", err, codecache.Advice)
		return l, fault.Machine.Errorf("%s", cause)
	}
	return l, nil
}

func compile(packed []byte, cacheFolder string) (l library, err error) {
	config := wazy.NewRuntimeConfig()
	if cacheFolder != "" {
		store, err := wazy.NewCompilationCacheWithDir(cacheFolder)
		if err != nil {
			return l, err
		}
		config = config.WithCompilationCache(store)
	}
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return l, err
	}
	code, err := io.ReadAll(unpacker)
	if err != nil {
		return l, err
	}
	ctx := api.WithCompilationWorkers(context.Background(), codecache.Threads())
	l.runtime = wazy.NewRuntimeWithConfig(ctx, config)
	// The libraries import these, but are given no file and no output.
	if _, err := wasi_snapshot_preview1.Instantiate(ctx, l.runtime); err != nil {
		return l, err
	}
	l.code, err = l.runtime.CompileModule(ctx, code)
	return l, err
}
