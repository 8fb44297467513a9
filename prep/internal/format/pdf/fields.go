package pdf

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// The flags of a field (ISO 32000, 12.7.4).
const (
	passwordField = 1 << 13
	radioButton   = 1 << 15
	pushButton    = 1 << 16
)

// holder is the widget, or the nearest field above it, that has a key.
func holder(field object, key string) object {
	for range longestChain {
		if !field.exists() || field.get(key).exists() {
			break
		}
		field = field.get("Parent")
	}
	return field
}

// fieldName joins those of the fields above a widget with dots.
func fieldName(field object) string {
	var parts []string
	for i := 0; i < longestChain && field.exists(); i, field = i+1, field.get("Parent") {
		if part := field.textAt("T"); part != "" {
			parts = append(parts, part)
		}
	}
	slices.Reverse(parts)
	return strings.Join(parts, ".")
}

// fieldValue is what a person sees in a widget.
func fieldValue(widget object) string {
	flags, valued := int(holder(widget, "Ff").get("Ff").number(0)), holder(widget, "V")
	switch kind := holder(widget, "FT").textAt("FT"); {
	case kind == "Btn":
		return buttonValue(widget, flags, valued.textAt("V"))
	case kind == "Ch":
		return choices(valued, holder(widget, "Opt").get("Opt"))
	case kind == "Sig" && valued.get("V").exists():
		return strings.TrimSpace("signed " + valued.get("V").textAt("Name"))
	case kind == "Sig":
		return "not signed"
	case flags&passwordField != 0 && valued.textAt("V") != "":
		return "****"
	}
	return withDrawnValue(widget, valued.textAt("V"))
}

func buttonValue(widget object, flags int, value string) string {
	state := widget.textAt("AS")
	if state == "" && (flags&radioButton == 0 || widget.get("AP").get("N").get(value).exists()) {
		state = value
	}
	switch {
	case flags&pushButton != 0:
		return widget.get("MK").textAt("CA")
	case state == "" || state == "Off":
		return "unchecked"
	case flags&radioButton == 0:
		return "checked"
	}
	if index, err := strconv.Atoi(state); err == nil {
		state = cmp.Or(holder(widget, "Opt").get("Opt").at(index).decoded(), state)
	}
	return "checked (" + state + ")"
}

// choices gives the chosen options as they are shown, which may differ from the values that are stored.
func choices(valued, options object) string {
	var chosen []string
	for item := range valued.get("V").items {
		chosen = append(chosen, item.decoded())
	}
	if chosen == nil {
		chosen = []string{valued.textAt("V")}
	}
	shown := map[string]string{}
	for option := range options.items {
		shown[option.at(0).decoded()] = option.at(1).decoded()
	}
	for i, value := range chosen {
		chosen[i] = cmp.Or(shown[value], value)
	}
	return strings.Join(chosen, ", ")
}
