package worker

import (
	"context"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// compileThreads is low because each thread adds to the compile's memory.
const compileThreads = 2

// loadPDFium takes the compiled library from the cache, or else compiles it. No fault of the cache makes it fail.
func loadPDFium() (pdfium.Pool, error) {
	instances, err := loadThroughCache()
	if err != nil {
		instances, err = compile(nil)
	}
	if err != nil {
		return nil, &failure{machineFault, fmt.Sprintf("The PDF library could not be loaded (%v). "+
			"Free some memory, check that this system lets programs run the code they compile, and try again.", err)}
	}
	// From here on the heap is a few large buffers. Collecting them often costs little, and keeps the peak low.
	debug.SetGCPercent(40)
	return instances, nil
}

func loadThroughCache() (pdfium.Pool, error) {
	cache, err := findCache()
	if err != nil {
		return nil, err
	}
	if cache.sound() {
		return compileIn(cache)
	}
	unlock, err := cache.lock()
	if err != nil {
		return nil, err
	}
	if cache.sound() { // another process has filled it meanwhile
		unlock()
		return compileIn(cache)
	}
	defer unlock()
	if err := cache.clear(); err != nil {
		return nil, err
	}
	instances, err := compileIn(cache)
	if err == nil {
		cache.recordChecksum()
	}
	debug.FreeOSMemory()
	return instances, err
}

func compileIn(cache compileCache) (pdfium.Pool, error) {
	store, err := wazero.NewCompilationCacheWithDir(cache.codeFolder())
	if err != nil {
		return nil, err
	}
	instances, err := compile(store)
	if err != nil {
		// On a full disk wazero fails after it has compiled. It still has the code in memory, and finds it there.
		return compile(store)
	}
	return instances, nil
}

// compile lets the library see the system's fonts, and no other file. The store may be nil.
func compile(store wazero.CompilationCache) (pdfium.Pool, error) {
	const features = api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling
	config := wazero.NewRuntimeConfig().WithCoreFeatures(features)
	if store != nil {
		config = config.WithCompilationCache(store)
	}
	return webassembly.Init(webassembly.Config{
		Context:       experimental.WithCompilationWorkers(context.Background(), compileThreads),
		MaxTotal:      maxDocuments,
		RuntimeConfig: config,
		FSConfig:      fontMounts(),
		Stdout:        io.Discard,
		Stderr:        io.Discard,
	})
}
