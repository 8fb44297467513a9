package handler

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// repaired undoes what hosts do to arguments: some send every value as a string, and some fill the unused ones with
// zeros. It comes before the hooks, so that they judge what will be done. A real mistake passes unchanged, to get its
// error later.
func repaired(arguments json.RawMessage, t reflect.Type) json.RawMessage {
	given := parseFields(unquoted(arguments))
	if given == nil {
		return arguments
	}
	meant := maps.Clone(given)
	for name, field := range argumentTypes(t) {
		if given[name] == nil {
			continue
		}
		meant[name] = asType(given[name], field.Type)
		optional := field.Type.Kind() == reflect.Pointer || strings.Contains(field.Tag.Get("json"), "omitempty")
		if optional && isFiller(meant[name], field.Type) {
			delete(meant, name)
		}
	}
	if maps.EqualFunc(given, meant, func(a, b json.RawMessage) bool { return bytes.Equal(a, b) }) {
		return unquoted(arguments)
	}
	return encode(meant)
}

// unquoted is the JSON in a string, or else value as it is.
func unquoted(value json.RawMessage) json.RawMessage {
	var text string
	if json.Unmarshal(value, &text) == nil && json.Valid([]byte(text)) {
		return json.RawMessage(strings.TrimSpace(text))
	}
	return value
}

// asType reads a number, boolean, object or list that has arrived as a string, at any depth.
func asType(value json.RawMessage, t reflect.Type) json.RawMessage {
	if t.Kind() == reflect.Pointer {
		return asType(value, t.Elem())
	}
	meant := unquoted(value)
	var number *float64
	var list []json.RawMessage
	switch kind := t.Kind(); {
	case kind == reflect.String:
	case string(meant) == "null":
		return meant
	case kind == reflect.Bool && json.Unmarshal(meant, new(bool)) == nil:
		return meant
	case (kind == reflect.Int || kind == reflect.Float64) && json.Unmarshal(meant, &number) == nil:
		return encode(number) // in JSON Schema, 1.0 is an integer
	case kind == reflect.Slice && json.Unmarshal(meant, &list) == nil:
		for i := range list {
			list[i] = asType(list[i], t.Elem())
		}
		return encode(list)
	case kind == reflect.Struct && parseFields(meant) != nil:
		object := parseFields(meant)
		for name, field := range jsonFields(t) {
			if object[name] != nil {
				object[name] = asType(object[name], field.Type)
			}
		}
		return encode(object)
	}
	return value
}

// isFiller reports whether the value of an optional argument only stands in for none.
func isFiller(value json.RawMessage, t reflect.Type) bool {
	isPointer := t.Kind() == reflect.Pointer
	if isPointer {
		t = t.Elem()
	}
	switch text := string(value); {
	case text == `""`, text == "[]":
		return true
	case t.Kind() == reflect.Int, t.Kind() == reflect.Float64 && !isPointer: // a pointer to a number tells 0 from none
		return text == "0"
	case t.Kind() == reflect.Struct && text[0] == '{':
		isSet := func(v json.RawMessage) bool { return string(v) != "0" && string(v) != "null" }
		return !slices.ContainsFunc(slices.Collect(maps.Values(parseFields(value))), isSet)
	}
	return false
}
