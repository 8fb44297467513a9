package tiff

import (
	"context"
	"io"
	"runtime"
	"sync"
)

const (
	batchBytes  = 128 << 10 // of rows that pass from one core to another at once
	aheadBytes  = 4 << 20   // the most that a worker decompresses before its turn
	maxWorkers  = 4         // the caller could not keep up with more
	sharedBytes = 32 << 20  // a page gets fewer workers if they would hold more than this
)

// plan shares the decompressing among workers. They take turns at stretches of rows, each a whole number of tiles high.
type plan struct {
	workers   int
	stretch   int // rows
	batchRows int
	batches   int   // to a worker
	memory    int64 // that all workers hold
}

func (l *layout) plan() plan {
	rowBytes := max(l.bytesAcross(int64(l.rowBytes()+readAhead)), 1)
	p := plan{batchRows: max(min(int(batchBytes/rowBytes), l.size.Y), 1)}
	p.stretch = l.tile.Y * max(p.batchRows/l.tile.Y, 1)
	// With room for a whole stretch, a worker need not wait for the one before it.
	rowsAhead := min(p.stretch, l.size.Y, int(aheadBytes/rowBytes))
	p.batches = 2 + rowsAhead/p.batchRows
	each := l.bytesAcross(l.tileMemory()) + int64(p.batches*p.batchRows)*min(rowBytes, 1<<40)
	stretches := (l.size.Y + p.stretch - 1) / p.stretch
	p.workers = max(min(runtime.GOMAXPROCS(0), maxWorkers, stretches, int(sharedBytes/max(each, 1))), 1)
	p.memory = int64(p.workers) * each
	return p
}

// worker decompresses its stretches into batches. A batch has some rows, and a row has that of each tile across.
type worker struct {
	free, full chan []byte
	err        error // why full was closed early
	fault      any   // a panic, to be raised again in the caller
}

// decompressAhead gives visit each row from top, which is the first of a tile, up to bottom. The row has that of each
// tile that it crosses, with its predictor undone, and has readAhead.
func (l *layout) decompressAhead(ctx context.Context, top, bottom int, visit func(y int, row []byte)) error {
	p := l.plan()
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()
	workers := make([]worker, p.workers)
	for i := range workers {
		w := &workers[i]
		w.free, w.full = make(chan []byte, p.batches), make(chan []byte, p.batches)
		for range p.batches {
			w.free <- nil // made when it is first needed
		}
		running.Go(func() {
			defer close(w.full)
			defer func() { w.fault = recover() }()
			w.err = w.run(ctx, l, p, top+i*p.stretch, bottom)
		})
	}
	stride := l.across * len(l.planes()) * l.rowBytes()
	for y := top; y < bottom; {
		w := &workers[(y-top)/p.stretch%p.workers]
		batch, ok := <-w.full
		if !ok {
			if w.fault != nil {
				panic(w.fault)
			}
			return w.err
		}
		for rest := batch; len(rest) > 0; rest, y = rest[stride:], y+1 {
			visit(y, rest[:stride])
		}
		w.free <- batch
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// run decompresses the stretch that starts at row top, and those of its later turns.
func (w *worker) run(ctx context.Context, l *layout, p plan, top, bottom int) error {
	tiles := l.newTileRows()
	stride := len(tiles.readers) * l.rowBytes()
	for ; top < bottom; top += p.workers * p.stretch {
		for y, end := top, min(top+p.stretch, bottom); y < end; {
			var batch []byte
			select {
			case batch = <-w.free:
			case <-ctx.Done():
				return ctx.Err()
			}
			if batch == nil {
				batch = make([]byte, p.batchRows*stride+readAhead)
			}
			batch = batch[:min(p.batchRows, end-y)*stride]
			for rest := batch; len(rest) > 0; rest, y = rest[stride:], y+1 {
				if err := tiles.read(ctx, y, rest); err != nil {
					return err
				}
				if (y+1)%l.tile.Y == 0 || y+1 == bottom {
					if err := tiles.finish(ctx, y); err != nil {
						return err
					}
				}
			}
			w.full <- batch
		}
	}
	return nil
}

// tileRows reads the tiles that lie side by side, of each plane.
type tileRows struct {
	*layout
	readers       []io.Reader
	stored        []byte // a tile's row before its predictor is undone
	undoPredictor func(plain, stored []byte)
}

func (l *layout) newTileRows() *tileRows {
	return &tileRows{
		layout: l, readers: make([]io.Reader, l.across*len(l.planes())),
		stored: make([]byte, l.rowBytes(), l.rowBytes()+readAhead), undoPredictor: l.predictorUndoer(),
	}
}

// read fills dst with row y of each tile. That is either the first row of the tiles, or follows the last one read.
func (t *tileRows) read(ctx context.Context, y int, dst []byte) (err error) {
	for i := range t.readers {
		if y%t.tile.Y == 0 {
			if err := ctx.Err(); err != nil {
				return err
			}
			// Tiles are listed from left to right, then from top to bottom, and then plane by plane.
			index := (t.planes()[i/t.across]*t.down+y/t.tile.Y)*t.across + i%t.across
			if t.readers[i], err = t.openTile(ctx, index, y, t.readers[i]); err != nil {
				return err
			}
		}
		if err := t.readRow(t.readers[i]); err != nil {
			return err
		}
		t.undoPredictor(dst[i*len(t.stored):][:len(t.stored)], t.stored)
	}
	return nil
}
