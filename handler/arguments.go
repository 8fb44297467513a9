package handler

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"viewimage/env"
	"viewimage/handler/internal/open"
	"viewimage/handler/internal/wording"
)

// common are the arguments that every tool checks, even when its schema hides them.
type common struct {
	Detail        *string `json:"detail"`
	EnvironmentID *string `json:"environment_id"`
}

// hostArguments are what hosts add to every call for their own use. The model did not send them, so they get no note.
var hostArguments = []string{"wait_for_previous"}

// parse fills in a tool's arguments, settles the detail and picks the environment.
func parse[T any](c *call, required ...string) (args T, environment *env.Environment, err error) {
	var shared common
	known, err := c.knownFields(argumentTypes(reflect.TypeFor[T]()))
	if err != nil {
		return args, nil, badArguments(err)
	}
	for _, name := range required {
		if known[name] == nil {
			return args, nil, badArguments(fmt.Errorf("missing field `%s`", name))
		}
	}
	if err := json.Unmarshal(encode(known), &args); err != nil {
		return args, nil, badArguments(err)
	}
	if err := json.Unmarshal(encode(known), &shared); err != nil {
		return args, nil, badArguments(err)
	}
	requested := high
	if shared.Detail != nil {
		requested = *shared.Detail
	}
	if requested != high && requested != original {
		return args, nil, wording.BadDetail(requested)
	}
	c.detail = c.settings.detail(requested)
	environment, err = c.environment(shared.EnvironmentID)
	return args, environment, err
}

// knownFields drops null and unknown arguments. Names must match exactly: encoding/json would take "Path" for "path",
// behind the back of a hook.
func (c *call) knownFields(types map[string]reflect.StructField) (fields, error) {
	var given fields
	if len(c.Arguments) > 0 && json.Unmarshal(c.Arguments, &given) != nil {
		return nil, errors.New("the arguments must be a JSON object")
	}
	known := fields{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		_, isKnown := types[name]
		switch {
		case string(given[name]) == "null", slices.Contains(hostArguments, name):
		case isKnown:
			known[name] = given[name]
		default:
			c.unknown = append(c.unknown, name)
		}
	}
	return known, nil
}

// argumentTypes are the fields of a tool's arguments and the common ones, by their names in JSON.
func argumentTypes(arguments reflect.Type) map[string]reflect.StructField {
	all := jsonFields(reflect.TypeFor[common]())
	maps.Copy(all, jsonFields(arguments))
	return all
}

func jsonFields(t reflect.Type) map[string]reflect.StructField {
	byName := map[string]reflect.StructField{}
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			byName[name] = field
		}
	}
	return byName
}

var jsonKinds = map[reflect.Kind]string{
	reflect.String: "a string", reflect.Int: "a whole number", reflect.Float64: "a number",
	reflect.Bool: "true or false", reflect.Slice: "an array", reflect.Struct: "an object",
}

func badArguments(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf(
			"`%s` must be %s, got %s",
			wrong.Field,
			jsonKinds[wrong.Type.Kind()],
			wording.Clip(wrong.Value, 100),
		)
	}
	return wording.BadArguments(err.Error())
}

// takePassword keeps a password from the hooks, which may log it, and from every call that a reply suggests.
func (c *call) takePassword(arguments json.RawMessage) json.RawMessage {
	given := parseFields(arguments)
	password, isGiven := given["password"]
	if !isGiven {
		return arguments
	}
	if _, isKnown := jsonFields(c.argumentType)["password"]; isKnown && json.Unmarshal(password, &c.password) != nil {
		c.password = string(password) // digits that were sent as a number
	}
	delete(given, "password")
	return encode(given)
}

// takeViewport makes a width that of the web pages of a call.
func (c *call) takeViewport(f *open.File, width int) error {
	const least, most = 200, 4096
	if width != 0 && (width < least || width > most) {
		return badArguments(fmt.Errorf("`viewport_width` must be from %d to %d", least, most))
	}
	c.viewportWidth, f.ViewportWidth = width, width
	return nil
}
