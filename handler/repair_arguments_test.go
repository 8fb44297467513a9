package handler

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"

	"viewimage/schema"
)

func FuzzRepairedArguments(f *testing.F) {
	f.Add([]byte(`{"path":"1","page":"2.0","region":"{\"x\":\"0\"}","points":["{\"y\":1}"],"tile":0,"other":"[]"}`))
	f.Add([]byte(`"{\"path\":\"a\"}"`))
	f.Fuzz(func(t *testing.T, arguments []byte) {
		if !json.Valid(arguments) {
			return
		}
		kind := reflect.TypeFor[schema.InspectArguments]()
		once := repaired(arguments, kind)
		if twice := repaired(once, kind); !json.Valid(once) || !bytes.Equal(once, twice) {
			t.Errorf("hooks would see %s, and the call would be %s", once, twice)
		}
		if path := parseFields(arguments).text("path"); path != "" && parseFields(once).text("path") != path {
			t.Errorf("the path changed in %s", once)
		}
	})
}
