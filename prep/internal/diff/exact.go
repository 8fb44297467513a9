package diff

import "image"

// exactChanges are the boxes that Find would give if nothing had changed in the ignored parts.
func exactChanges(before, after Picture, rules Rules) (changes []Change) {
	for _, box := range findOutside(before.Pixels, after.Pixels, rules.Threshold, rules.Ignore).Boxes {
		changes = append(changes, Change{
			Kind:   Changed,
			Before: box.Intersect(image.Rectangle{Max: before.Pixels.Size()}),
			After:  box.Intersect(image.Rectangle{Max: after.Pixels.Size()}),
		})
	}
	return changes
}
