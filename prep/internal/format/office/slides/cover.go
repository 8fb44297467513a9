package slides

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/format/office/compose"
	"viewimage/prep/internal/format/office/drawing"
	"viewimage/prep/internal/format/office/opc"
)

// isOpaque reports whether a shape surely hides all that lies under its box.
func (s *slide) isOpaque(one *shape) bool {
	properties := one.node.Child("spPr")
	if !one.isPlaced || one.isHidden || properties.Child("prstGeom").Attr("prst") != "rect" {
		return false
	}
	fill := drawing.Fill(properties)
	if one.node.Is("pic") {
		fill = one.node.Child("blipFill")
	}
	if !fill.Is("blipFill") {
		return s.theme.Filled(fill).Known()
	}
	for effect := range fill.Child("blip").Elements {
		if strings.HasPrefix(effect.Name, "alpha") && effect.Int("amt", 100_000) < 100_000 || effect.Is("clrChange") {
			return false
		}
	}
	for _, side := range []string{"l", "t", "r", "b"} { // either may leave a margin clear
		if fill.Child("srcRect").Int(side, 0) < 0 || fill.Child("stretch", "fillRect").Int(side, 0) > 0 {
			return false
		}
	}
	return fill.Child("stretch") != nil && properties.Find("softEdge") == nil && properties.Child("scene3d") == nil &&
		s.isOpaquePicture(one.part.ByID(fill.Child("blip").Attr("embed")).Target)
}

// isOpaquePicture holds for a JPEG, and for a PNG that cannot have a clear pixel.
func (d *deck) isOpaquePicture(name string) bool {
	const colourTypeAt, withAlpha = 25, 4
	if _, known := d.opaque[name]; !known && d.file.File(name) != nil {
		head, _ := archive.Head(d.file.File(name), 64<<10) // what cannot be read covers nothing
		chunks, _, hasPixels := bytes.Cut(head, []byte("IDAT"))
		d.opaque[name] = bytes.HasPrefix(head, []byte("\xff\xd8\xff")) ||
			bytes.HasPrefix(head, []byte("\x89PNG")) && hasPixels && len(chunks) > colourTypeAt &&
				chunks[colourTypeAt]&withAlpha == 0 && !bytes.Contains(chunks, []byte("tRNS"))
	}
	return d.opaque[name]
}

// mayBeCovered reports whether something is drawn over the place of a shape's text, or that runs off the slide.
func (s *slide) mayBeCovered(one *shape) bool {
	reach := s.reach(one)
	if one.box.Empty() { // its place is not known
		return false
	}
	if len(s.drawn) > mostCompared || !s.bounds.Empty() && !likelyReach(one, reach).In(s.bounds) {
		return true
	}
	return slices.ContainsFunc(s.drawn[one.depth+1:], func(over *shape) bool {
		_, isFilled := s.fillOf(over)
		isLine := over.node.Child("spPr", "custGeom") != nil || over.box.Empty() ||
			over.node.Child("spPr", "prstGeom").Attr("prst") == "line"
		return (isFilled || isLine) && !over.isHidden && over.box.Inset(-1).Overlaps(reach.Inset(1))
	})
}

func isAnimated(slide *opc.Node) bool { return slide.Child("timing").Find("spTgt") != nil }

// Animated tells for each slide whether its shapes come, go or move, so that a print shows only one of its states.
func Animated(ctx context.Context, zipped *archive.Archive) (animated []bool, _ error) {
	file, err := opc.Open(ctx, zipped)
	if err != nil {
		return nil, err
	}
	source := compose.NewSource(ctx, file)
	main := source.Part(file.Main)
	for id := range main.Root.Child("sldIdLst").Named("sldId") {
		animated = append(animated, isAnimated(source.Part(main.ByID(id.RelationshipID()).Target).Root))
	}
	return animated, source.Err
}
