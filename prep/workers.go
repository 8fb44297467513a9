package prep

import (
	"viewimage/prep/internal/format/heif/tiles"
	"viewimage/prep/internal/format/pdf"
	"viewimage/prep/internal/worker"
)

// TakeOverIfWorker does not return if a [Preparer] started this process to decode for it. A program that uses one
// calls it first, in main or TestMain.
func TakeOverIfWorker() { worker.TakeOver(pdf.Module, tiles.HEVC, tiles.AV1) }

// CompileAhead does in the background what the first PDF on this machine would have to wait for.
func (p *Preparer) CompileAhead() { pdf.CompileAhead(p.workers) }
