package compare

import (
	"image"
	"slices"

	"viewimage/prep/internal/diff"
)

// areVideoFrames holds for frames that keep traces of earlier ones. That noise lies only where something has changed
// before, so no sample of the whole finds it.
func (c *comparison) areVideoFrames(sides [2]drawn) bool {
	isFrame := func(side int) bool { return sides[side].page.Photo && c.Documents[side].Timeline != nil }
	return isFrame(Before) && isFrame(After)
}

// withoutGrain leaves out the changes whose pixels differ only faintly, and as much one way as the other.
func withoutGrain(changes []diff.Change, sides [2]drawn) []diff.Change {
	return slices.DeleteFunc(slices.Clone(changes), func(change diff.Change) bool {
		return change.Kind == diff.Changed && change.Before == change.After && isGrain(change.After, sides)
	})
}

func isGrain(box image.Rectangle, sides [2]drawn) bool {
	const faint = 24
	box = box.Intersect(whole(sides[Before].pixels)).Intersect(whole(sides[After].pixels))
	var rows [2][]byte
	var net, gross [4]int
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for side, d := range sides {
			if rows[side] == nil {
				rows[side] = make([]byte, 4*d.pixels.Size().X)
			}
			d.pixels.RGBARow(rows[side], y)
		}
		for i := 4 * box.Min.X; i < 4*box.Max.X; i++ {
			gap := apart(rows[Before][i], rows[After][i])
			if gap > faint {
				return false
			}
			net[i%4], gross[i%4] = net[i%4]+int(rows[After][i])-int(rows[Before][i]), gross[i%4]+gap
		}
	}
	for channel, sum := range net {
		if 2*max(sum, -sum) > gross[channel] {
			return false
		}
	}
	return true
}
