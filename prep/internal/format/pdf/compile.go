package pdf

import (
	"context"
	"io"
	"runtime/debug"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"viewimage/env/fault"
	"viewimage/prep/internal/worker"
	"viewimage/prep/internal/worker/codecache"
	"viewimage/prep/internal/worker/wasm"
)

// pdfiumCode is made by wazero, which compiles it a sixth sooner than wazy does. The first PDF waits for that.
var pdfiumCode = codecache.Key{Name: "pdfium-reader", Modules: []string{"go-pdfium", "wazero"}}

// CheckCache describes the cache of PDFium's compiled code. It fails if every new worker will have to compile.
func CheckCache() (state string, err error) { return codecache.Check(pdfiumCode, "PDF") }

// CompileAhead fills an empty cache in the background, so that the first PDF need not wait for the compiler.
func CompileAhead(workers *worker.Pool) { workers.LoadAhead(Module.Name, pdfiumCode.Unfilled) }

// load takes the compiled library from the cache, or else compiles it.
func (o *openDocuments) load() (err error) {
	// The compiler keeps most of what it allocates, so collecting would cost a sixth of its time and free little.
	debug.SetGCPercent(-1)
	// Afterwards the heap is a few large buffers. Collecting them often costs little, and keeps the peak low.
	defer debug.SetGCPercent(40)
	if o.instances, err = codecache.Through(pdfiumCode, compileIn); err != nil {
		return fault.Machine.Errorf("The PDF library could not be loaded (%w). %s", err, codecache.Advice)
	}
	return nil
}

func compileIn(cacheFolder string) (pdfium.Pool, error) {
	if cacheFolder == "" {
		return compile(nil)
	}
	store, err := wazero.NewCompilationCacheWithDir(cacheFolder)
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
	// The code that saves a file is never run, and would take nearly half of the compile's time.
	code, err := wasm.Without(wasm.PDFium, "FPDF_Save")
	if err != nil {
		return nil, err
	}
	return webassembly.Init(webassembly.Config{
		WASM:          code,
		Context:       experimental.WithCompilationWorkers(context.Background(), codecache.Threads()),
		MaxTotal:      maxDocuments,
		RuntimeConfig: config,
		FSConfig:      fontMounts(),
		Stdout:        io.Discard,
		Stderr:        io.Discard,
	})
}
