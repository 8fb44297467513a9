package sheets

import (
	"bytes"
	"cmp"
	"context"
	"strings"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/opc"
)

// hasControls reports whether a sheet's old drawing has more than the frames of notes, which are not worth parsing.
func (l *loader) hasControls(ctx context.Context, related opc.Relationships) bool {
	drawing, _ := l.Read(ctx, related.Part("vmlDrawing")) // most sheets have none
	return bytes.Count(drawing, []byte("ObjectType=")) > bytes.Count(drawing, []byte(`ObjectType="Note"`))
}

var ticks = map[string]string{"1": "☒", "Checked": "☒", "2": "partly checked", "Mixed": "partly checked"}

func (d *overlay) controls(related opc.Relationships) {
	drawing := d.source.Part(related.Part("vmlDrawing")).Root
	var states []string
	if drawing.Find("Checked") == nil {
		states = d.statesKeptApart(related)
	}
	for shape := range drawing.Below("shape") {
		var pieces []string
		for line := range shape.Below("div") {
			pieces = append(pieces, strings.Fields(line.Content())...)
		}
		label, data := strings.Join(pieces, " "), shape.Child("ClientData")
		switch data.Attr("ObjectType") {
		case "Checkbox", "Radio":
			state := strings.TrimSpace(data.Child("Checked").Content())
			if len(states) > 0 {
				state, states = states[0], states[1:]
			}
			d.add(d.source.Words(cmp.Or(ticks[state], "☐"), &block.Mark{Role: block.Field, Name: label}))
		case "Button", "Label", "GBox":
			d.add(d.source.Words(label, nil))
		case "Note", "":
		default:
			d.source.Caveats.Add(caveat.ControlsLost)
		}
	}
}

// statesKeptApart gives those of the boxes and buttons in turn. LibreOffice writes them only in parts of their own.
func (d *overlay) statesKeptApart(related opc.Relationships) (states []string) {
	for _, r := range related.All {
		if r.Type != "ctrlProp" {
			continue
		}
		properties := d.source.Part(r.Target).Root
		if kind := properties.Attr("objectType"); kind == "CheckBox" || kind == "Radio" {
			states = append(states, properties.Attr("checked"))
		}
	}
	return states
}
