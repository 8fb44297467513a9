package diff

import "image"

// exactChanges are the boxes that Find would give if nothing had changed in the ignored parts.
func exactChanges(before, after Picture, rules Rules) (changes []Change) {
	found := Find(before.Pixels, after.Pixels, rules.Threshold)
	for _, ignored := range rules.Ignore {
		for y := max(ignored.Min.Y, 0); y < min(ignored.Max.Y, len(found.rows)); y++ {
			row := found.rows[y]
			clear(row[min(max(ignored.Min.X, 0), len(row)):min(max(ignored.Max.X, ignored.Min.X, 0), len(row))])
		}
	}
	cells := cells{side: firstCellSide}
	for run := range found.Runs {
		cells.add(run)
	}
	for _, box := range cells.boxes() {
		changes = append(changes, Change{
			Kind:   Changed,
			Before: box.Intersect(image.Rectangle{Max: before.Pixels.Size()}),
			After:  box.Intersect(image.Rectangle{Max: after.Pixels.Size()}),
		})
	}
	return changes
}
