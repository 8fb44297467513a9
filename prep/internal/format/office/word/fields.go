package word

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"viewimage/env/lazy"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/compose"
	"viewimage/prep/internal/format/office/opc"
	"viewimage/prep/internal/symbol"
)

// field is a code and its saved result, of which only the result is shown.
type field struct {
	code                []byte
	form                *opc.Node // the data of a form field
	mark                *block.Mark
	isDeleted           bool
	inResult, hasResult bool
	isReplaced          bool // we have written something better than the saved result
}

func (s *story) fieldCharacter(n *opc.Node, at place) {
	switch n.Attr("fldCharType") {
	case "begin":
		s.beginField(n.Child("ffData")).isDeleted = at.mark.Has(block.Deleted)
	case "separate":
		s.separateField(at)
	case "end":
		s.endField(at)
	}
}

func (s *story) beginField(form *opc.Node) *field {
	const deepest = 32 // Word allows 20, so the outermost was never closed
	if len(s.fields) == deepest {
		s.fields = s.fields[1:]
	}
	f := &field{form: form}
	s.fields = append(s.fields, f)
	return f
}

// innermost is the field that was opened last. Without one, it is one that has no effect.
func (s *story) innermost() *field {
	if len(s.fields) == 0 {
		return &field{inResult: true}
	}
	return s.fields[len(s.fields)-1]
}

func (s *story) addCode(code string) {
	const longest = 1 << 16
	if f := s.innermost(); len(f.code) < longest {
		f.code = append(f.code, code[:min(len(code), longest)]...)
	}
}

var argument = lazy.Regexp(`"[^"]*"|\S+`)

func (s *story) separateField(at place) {
	f := s.innermost()
	if f.inResult {
		return
	}
	f.inResult = true
	arguments := append(argument().FindAllString(string(f.code), 100), "")
	replacement := ""
	switch name := strings.ToUpper(arguments[0]); {
	case name == "HYPERLINK":
		f.mark = hyperlink(arguments[1:])
	case f.form != nil:
		f.mark, replacement = &block.Mark{Role: block.Field, Name: f.form.Child("name").Val()}, chosen(f.form)
	case name == "PAGE" && s.isMargin: // a header is given once, and its saved number is that of any page
		replacement = block.AnyPageNumber
	case name == "NUMPAGES" && s.isMargin: // it is counted anew in print
		replacement = block.AnyPageCount
	case (name == "MACROBUTTON" || name == "GOTOBUTTON") && len(arguments) > 2: // it shows the end of its code
		replacement = strings.TrimSpace(strings.Join(arguments[2:], " "))
	case name == "SYMBOL":
		replacement = symbolOf(arguments[1:])
	case name == "EQ": // these last have no saved result, and must not vanish
		replacement = "(equation " + strings.TrimSpace(strings.Join(arguments[1:], " ")) + ")"
	case name == "LISTNUM" || strings.HasPrefix(name, "AUTONUM"):
		replacement = "(number)"
	}
	s.put(replacement, at)
	f.isReplaced = replacement != ""
}

func (s *story) endField(at place) {
	if len(s.fields) == 0 {
		return
	}
	s.separateField(at)
	if f := s.innermost(); f.form != nil && !f.hasResult {
		s.line.AddWords(block.Word{Mark: s.Within(at.mark, f.mark)})
	}
	s.fields = s.fields[:len(s.fields)-1]
}

// inFields adds the marks of the open fields. The result of a field within another's code is not shown.
func (s *story) inFields(mark *block.Mark) (_ *block.Mark, shown bool) {
	for i, f := range s.fields {
		if f.isReplaced || !f.inResult && i < len(s.fields)-1 {
			return nil, false
		}
		mark = s.Within(mark, f.mark)
	}
	return mark, true
}

// symbolOf reads the arguments of a SYMBOL field: a character's number, and perhaps its font.
func symbolOf(arguments []string) string {
	code, err := strconv.ParseUint(arguments[0], 10, 16)
	if digits, isHex := strings.CutPrefix(strings.ToLower(arguments[0]), "0x"); isHex {
		code, err = strconv.ParseUint(digits, 16, 16)
	}
	if err != nil || code < ' ' {
		return "\ufffd"
	}
	font := ""
	if i := slices.Index(arguments, `\f`); i >= 0 && i+1 < len(arguments) {
		font = strings.Trim(arguments[i+1], `"`)
	}
	plain := string(rune(code))
	if sign := symbol.InFont(plain, font); sign != plain || code > 0xff {
		return sign
	}
	return string(charmap.Windows1252.DecodeByte(byte(code)))
}

func hyperlink(arguments []string) *block.Mark {
	var address, anchor string
	for i := 0; i < len(arguments)-1; i++ {
		switch arguments[i] {
		case `\l`:
			i++
			anchor = arguments[i]
		case `\o`, `\t`, `\*`:
			i++
		case `\h`, `\m`, `\n`:
		default:
			address = cmp.Or(address, strings.ReplaceAll(arguments[i], `\\`, `\`))
		}
	}
	return link(strings.Trim(address, `"`), strings.Trim(anchor, `"`))
}

// chosen is the state of a check box or a drop-down list, which is not saved as text.
func chosen(form *opc.Node) string {
	if box := form.Child("checkBox"); box != nil {
		return checkBox(cmp.Or(box.Child("checked"), box.Child("default")).On())
	}
	list := form.Child("ddList")
	entries := slices.Collect(list.Named("listEntry"))
	if i := cmp.Or(list.Child("result"), list.Child("default")).Int("val", 0); i >= 0 && i < len(entries) {
		return entries[i].Val()
	}
	return ""
}

func checkBox(isChecked bool) string {
	if isChecked {
		return "☒"
	}
	return "☐"
}

// control is the mark of a content control, or nil for one that only wraps text, such as a table of contents.
func control(sdt *opc.Node) *block.Mark {
	properties := sdt.Child("sdtPr")
	name := cmp.Or(properties.Child("alias").Val(), properties.Child("tag").Val())
	isField := name != "" && !strings.HasPrefix(name, "goog_rdk") // Google Docs wraps every suggestion in one
	for n := range properties.Elements {
		switch n.Name {
		case "docPartObj", "docPartList", "group", "citation", "bibliography", "repeatingSection",
			"repeatingSectionItem":
			return nil
		case "text", "date", "dropDownList", "comboBox", "checkbox", "showingPlcHdr":
			isField = true
		}
	}
	if !isField || sdt.Child("sdtContent").Find("sdt") != nil {
		return nil
	}
	if properties.Child("showingPlcHdr").On() {
		name = strings.TrimSpace(name + " (not filled in)")
	}
	return &block.Mark{Role: block.Field, Name: name}
}

func (s *story) inlineControl(sdt *opc.Node, at place) {
	mark, content := control(sdt), sdt.Child("sdtContent")
	at = s.marked(at, mark)
	if box := sdt.Child("sdtPr", "checkbox"); box != nil { // its own sign may be any character of any font
		if s.lookOf(content.Find("r").Child("rPr"), at).vanishes {
			at = s.marked(at, compose.Hidden)
		}
		s.put(checkBox(box.Child("checked").On()), s.changed(at, content))
		return
	}
	if mark != nil && content.Find("r") == nil {
		s.line.AddWords(block.Word{Mark: at.mark})
	}
	s.inlines(content, at)
}
