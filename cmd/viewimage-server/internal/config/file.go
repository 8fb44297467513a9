package config

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// file is a config file that has been parsed.
type file struct {
	path string
	text []byte
}

func parseFile(path string, o *options) (file, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return file{}, fmt.Errorf("cannot read the config file: %w", err)
	}
	if !utf8.Valid(text) {
		valid := bytes.IndexRune(text, utf8.RuneError)
		line := 1 + bytes.Count(text[:valid], []byte("\n"))
		return file{}, fmt.Errorf("%s: line %d: the file must be saved as UTF-8", path, line)
	}
	f := file{path, bytes.TrimPrefix(text, []byte("\ufeff"))}
	err = toml.NewDecoder(bytes.NewReader(f.text)).DisallowUnknownFields().Decode(o)
	if strict, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := strict.Errors[0].Position()
		return f, fmt.Errorf("%s: line %d: unknown key %q", path, line, strings.Join(strict.Errors[0].Key(), "."))
	}
	if wrong, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := wrong.Position()
		return f, fmt.Errorf("%s: line %d: %s", path, line, f.explain(wrong))
	}
	if err != nil {
		return f, fmt.Errorf("%s: %w", path, err)
	}
	o.anchor(filepath.Dir(path))
	return f, f.checkCase()
}

var typeWords = map[reflect.Kind]string{
	reflect.String: "text in quotes", reflect.Bool: "true or false",
	reflect.Int: "a whole number", reflect.Int64: "a whole number", reflect.Slice: `a list, such as ["a", "b"]`,
}

// explain puts the parser's error in the terms of someone who writes the file.
func (f file) explain(wrong *toml.DecodeError) string {
	message := strings.TrimPrefix(wrong.Error(), "toml: ")
	if isTOML := toml.Unmarshal(f.text, new(any)) == nil; isTOML {
		if words := typeWords[kindAt(reflect.TypeFor[options](), wrong.Key())]; words != "" {
			return "the value must be " + words
		}
	} else if line, _ := wrong.Position(); bytes.Contains(bytes.Split(f.text, []byte("\n"))[line-1], []byte(`\`)) {
		return message + backslashAdvice
	}
	return message
}

// kindAt is the kind of value that a key takes. A list of tables counts as a table.
func kindAt(t reflect.Type, key toml.Key) reflect.Kind {
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Struct {
		t = t.Elem()
	}
	if len(key) > 0 && t.Kind() == reflect.Struct {
		for field := range t.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("toml"), ","); name == key[0] {
				return kindAt(field.Type, key[1:])
			}
		}
	}
	return t.Kind()
}

const backslashAdvice = "; put a path with backslashes in single quotes"

// checkCase refuses capitals in keys. The decoder ignores case, so Deny and
// deny would pass as two keys, and one list would be lost.
func (f file) checkCase() (err error) {
	var parser unstable.Parser
	var visit func(*unstable.Node)
	visit = func(node *unstable.Node) {
		if key := string(node.Data); node.Kind == unstable.Key && key != strings.ToLower(key) {
			line := parser.Shape(node.Raw).Start.Line
			err = fmt.Errorf("%s: line %d: the key %q must be in lower case", f.path, line, key)
		}
		for children := node.Children(); children.Next(); {
			visit(children.Node())
		}
	}
	for parser.Reset(f.text); err == nil && parser.NextExpression(); {
		visit(parser.Expression())
	}
	return err
}

// line finds a dotted key, or else the nearest table around it.
func (f file) line(key string) (int, bool) {
	lines, tables, prefix := map[string]int{}, map[string]int{}, ""
	var parser unstable.Parser
	for parser.Reset(f.text); parser.NextExpression(); {
		expression := parser.Expression()
		keys := expression.Key()
		keys.Next()
		name, line := string(keys.Node().Data), parser.Shape(keys.Node().Raw).Start.Line
		if expression.Kind == unstable.KeyValue {
			lines[prefix+name] = line
			continue
		}
		table := name + "." + strconv.Itoa(tables[name])
		tables[name]++
		lines[table], prefix = line, table+"."
	}
	for ; key != ""; key = key[:max(0, strings.LastIndex(key, "."))] {
		if line, ok := lines[key]; ok {
			return line, true
		}
	}
	return 0, false
}
