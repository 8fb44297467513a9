package raster

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Bands calls work on all cores for each run of up to height of the rows. A
// panic in work is raised again in the caller, where it can be recovered.
func Bands(rows, height int, work func(top, bottom int)) {
	var (
		next    atomic.Int64
		workers sync.WaitGroup
		fault   atomic.Pointer[any]
	)
	for range min(runtime.GOMAXPROCS(0), (rows+height-1)/height) {
		workers.Go(func() {
			defer func() {
				if r := recover(); r != nil {
					fault.Store(&r)
				}
			}()
			for {
				top := int(next.Add(1)-1) * height
				if top >= rows {
					return
				}
				work(top, min(top+height, rows))
			}
		})
	}
	workers.Wait()
	if r := fault.Load(); r != nil {
		panic(*r)
	}
}

// Together runs jobs on all cores, as Bands does.
func Together(jobs ...func()) { Bands(len(jobs), 1, func(i, _ int) { jobs[i]() }) }
