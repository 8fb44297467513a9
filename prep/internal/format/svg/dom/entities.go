package dom

import (
	"bytes"

	"viewimage/env/fault"
)

const (
	maxEntityDepth = 16
	maxEntityUses  = 2_000_000
	maxEntityName  = 256
)

// entity is one that the file declares.
type entity struct {
	text     []byte
	external bool // it names another file, which is never read
	open     bool // it is being expanded
}

type expander struct {
	entities map[string]*entity
	out      []byte
	uses     int
}

// expandEntities puts the file's own entities into its source, since the decoder cannot take those that hold markup.
func expandEntities(source []byte) ([]byte, error) {
	end, declarations := readProlog(source)
	if len(declarations) == 0 {
		return source, nil
	}
	x := expander{entities: map[string]*entity{}}
	for _, d := range declarations {
		if m := entityDeclaration().FindSubmatch(d); m != nil {
			x.declare(string(m[1]), &entity{text: withQuotesEscaped(m[2], m[3])})
		} else if words := bytes.Fields(d); len(words) > 1 {
			x.declare(string(words[1]), &entity{external: true})
		}
	}
	x.out = append(make([]byte, 0, len(source)), source[:end]...)
	err := x.expand(source[end:], 0)
	return x.out, err
}

// declare keeps the first declaration of a name, as XML 1.0, 4.2 asks, and XML's own entities.
func (x *expander) declare(name string, e *entity) {
	switch name {
	case "lt", "gt", "amp", "apos", "quot":
		return
	}
	if x.entities[name] == nil {
		x.entities[name] = e
	}
}

// withQuotesEscaped joins parts into text that cannot end the attribute in which it is used. Markup keeps its quotes.
func withQuotesEscaped(parts ...[]byte) []byte {
	text := bytes.Join(parts, nil)
	if bytes.Contains(text, []byte("<")) {
		return text
	}
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte(`"`), []byte("&quot;")), []byte("'"), []byte("&apos;"))
}

func (x *expander) expand(text []byte, depth int) error {
	for len(text) > 0 {
		length := bytes.IndexAny(text, "<&")
		if length < 0 {
			length = len(text)
		} else if length == 0 {
			length = max(opaqueLength(text), 1)
		}
		if e, reference := x.referenceAt(text); e != nil {
			if err := x.use(e, depth); err != nil {
				return err
			}
			length = reference
		} else if x.out = append(x.out, text[:length]...); len(x.out) > maxBytes {
			return fault.TooLarge.Errorf("its entities come to over %d MiB", maxBytes>>20)
		}
		text = text[length:]
	}
	return nil
}

// referenceAt finds the declared entity, if any, whose reference text starts with.
func (x *expander) referenceAt(text []byte) (e *entity, length int) {
	if text[0] != '&' {
		return nil, 0
	}
	name, _, closed := bytes.Cut(text[1:min(len(text), maxEntityName)], []byte(";"))
	if !closed {
		return nil, 0
	}
	return x.entities[string(name)], len(name) + len("&;")
}

func (x *expander) use(e *entity, depth int) error {
	switch x.uses++; {
	case e.external:
		return fault.Unsupported.Errorf("an entity that names another file")
	case e.open:
		return fault.Damaged.Errorf("its XML is malformed: an entity refers to itself")
	case depth >= maxEntityDepth:
		return fault.TooLarge.Errorf("an SVG may nest its entities %d deep", maxEntityDepth)
	case x.uses > maxEntityUses:
		return fault.TooLarge.Errorf("an SVG may use its entities %d times", maxEntityUses)
	}
	e.open = true
	err := x.expand(e.text, depth+1)
	e.open = false
	return err
}
