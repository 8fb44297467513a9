package levels

import "slices"

// Report says how values became colours, and what values lie in a picture that looks blank.
type Report struct {
	Stretch   *Stretch
	PerPage   bool    // pages of a sheet were stretched, but not alike, so Stretch is nil
	Labels    []Label // in the order of their values
	NonFinite int64   // pixels that hold NaN or an infinity, and are shown magenta
	Blank     *Values
}

// Stretch is a range of values that is shown from black to white.
type Stretch struct {
	Min, Max        float64
	Least, Greatest float64 // of the page's finite values
	Inverted        bool    // it is shown from white to black, as the file asks
}

// Label is a value that has its own colour.
type Label struct {
	Value  []float64 // one number, or red, green and blue
	Colour [3]byte
	Pixels int64
}

// Join gives the report of a sheet from those of its cells, of which any may be nil.
func Join(cells []*Report) *Report {
	var joined Report
	var stretches []Stretch
	for _, cell := range cells {
		if cell == nil {
			continue
		}
		joined.NonFinite += cell.NonFinite
		if cell.Stretch != nil {
			stretches = append(stretches, *cell.Stretch)
		}
		for _, l := range cell.Labels {
			joined.addLabel(l)
		}
	}
	for _, s := range stretches {
		if joined.Stretch == nil {
			joined.Stretch = &s
		}
		all := joined.Stretch
		differs := s.Min != all.Min || s.Max != all.Max || s.Inverted != all.Inverted
		if differs || len(stretches) < len(cells) {
			joined.Stretch, joined.PerPage = nil, true
			break
		}
		all.Least, all.Greatest = min(all.Least, s.Least), max(all.Greatest, s.Greatest)
	}
	if len(stretches) == 0 && joined.Labels == nil && joined.NonFinite == 0 {
		return nil
	}
	return &joined
}

func (r *Report) addLabel(l Label) {
	at, found := slices.BinarySearchFunc(r.Labels, l, func(a, b Label) int {
		if order := slices.Compare(a.Value, b.Value); order != 0 {
			return order
		}
		return slices.Compare(a.Colour[:], b.Colour[:])
	})
	if found {
		r.Labels[at].Pixels += l.Pixels
	} else {
		r.Labels = slices.Insert(r.Labels, at, l)
	}
}
