package compare

// Limits are the ways in which a comparison may have missed a change. The summary tells of each.
type Limits struct {
	DeepUnknown  bool // samples of over 8 bits could be compared only in 8
	Clipped      bool // and some that were, lay outside what 8 bits can show
	Rounded      bool // integers too large for a float64 were equal only as far as it holds them
	InSRGB       bool // colours were compared only once they were converted
	Lossy        bool // compression was allowed for
	Redrawn      bool // and so was another renderer
	Flowed       bool // words that are the same stand on other lines or pages
	Pushed       bool // words beside an edit were compared only by their ink and shape
	Renumbered   bool // figures in margins were taken for page numbers
	PartsUndrawn bool // two files that are not the same have parts that no picture shows
	LooksSkipped bool // some pages could be compared only by their words
	WordsSkipped bool // some documents, only by their looks
}

// with has the limits of both. It names no field, so that it cannot compile without a new one.
func (l Limits) with(o Limits) Limits {
	return Limits{
		l.DeepUnknown || o.DeepUnknown, l.Clipped || o.Clipped, l.Rounded || o.Rounded, l.InSRGB || o.InSRGB,
		l.Lossy || o.Lossy, l.Redrawn || o.Redrawn, l.Flowed || o.Flowed, l.Pushed || o.Pushed,
		l.Renumbered || o.Renumbered, l.PartsUndrawn || o.PartsUndrawn, l.LooksSkipped || o.LooksSkipped,
		l.WordsSkipped || o.WordsSkipped,
	}
}
