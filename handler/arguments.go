package handler

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"viewimage/env"
)

// common are the arguments that every tool checks, even when its schema hides
// them. Pointers tell an empty string from an absent one.
type common struct {
	Detail        *string `json:"detail"`
	EnvironmentID *string `json:"environment_id"`
}

// parse fills in a tool's arguments, settles the detail and picks the environment.
func parse[T any](c *call, required ...string) (args T, environment *env.Environment, err error) {
	var shared common
	fields, err := c.knownFields(slices.Concat(jsonNames[T](), jsonNames[common]()))
	if err != nil {
		return args, nil, badArguments(err)
	}
	for _, name := range required {
		if fields[name] == nil {
			return args, nil, badArguments(fmt.Errorf("missing field `%s`", name))
		}
	}
	known, _ := json.Marshal(fields) // they have just been parsed
	if err := json.Unmarshal(known, &args); err != nil {
		return args, nil, badArguments(err)
	}
	if err := json.Unmarshal(known, &shared); err != nil {
		return args, nil, badArguments(err)
	}
	requested := high
	if shared.Detail != nil {
		if requested = *shared.Detail; requested != high && requested != original {
			return args, nil, badDetail(requested)
		}
	}
	c.detail = c.settings.detail(requested)
	environment, err = c.environment(shared.EnvironmentID)
	return args, environment, err
}

// knownFields drops null and unknown arguments. Names must match exactly:
// encoding/json would take "Path" for "path", behind the back of a hook.
func (c *call) knownFields(names []string) (map[string]json.RawMessage, error) {
	var fields map[string]json.RawMessage
	if len(c.Arguments) > 0 && json.Unmarshal(c.Arguments, &fields) != nil {
		return nil, errors.New("the arguments must be a JSON object")
	}
	var unknown []string
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if bytes.Equal(fields[name], []byte("null")) {
			delete(fields, name)
		} else if !slices.Contains(names, name) {
			delete(fields, name)
			unknown = append(unknown, name)
		} else if number := new(float64); json.Unmarshal(fields[name], number) == nil {
			fields[name] = encode(number) // in JSON Schema, 1.0 is an integer
		}
	}
	if len(unknown) > 0 {
		c.notes = append(c.notes, "ignored unknown arguments: "+escaped(clip(strings.Join(unknown, ", "), 200)))
	}
	return fields, nil
}

func jsonNames[T any]() []string {
	var names []string
	for field := range reflect.TypeFor[T]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		names = append(names, name)
	}
	return names
}

var jsonKinds = map[reflect.Kind]string{
	reflect.String: "a string", reflect.Int: "a whole number", reflect.Float64: "a number",
	reflect.Bool: "true or false", reflect.Slice: "an array", reflect.Struct: "an object",
}

func badArguments(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("`%s` must be %s, got %s", wrong.Field, jsonKinds[wrong.Type.Kind()], clip(wrong.Value, 100))
	}
	return rejected("failed to parse function arguments: "+err.Error(), "")
}
