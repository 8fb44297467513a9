// Package drawing reads what Word and PowerPoint draw alike: colours, charts and SmartArt.
package drawing

import (
	"cmp"
	"encoding/hex"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/opc"
)

// Colour is one flat, opaque colour. The zero value stands for anything else, such as a picture or a gradient, and for
// what is not known.
type Colour struct {
	rgb   [3]byte
	known bool
}

// White is the colour of paper.
var White = Hex("FFFFFF")

// Hex reads six hexadecimal digits.
func Hex(digits string) (c Colour) {
	if len(digits) == 2*len(c.rgb) {
		_, err := hex.Decode(c.rgb[:], []byte(digits))
		c.known = err == nil
	}
	return c
}

// Known reports whether c is a flat colour.
func (c Colour) Known() bool { return c.known }

// VanishesOn reports whether letters of this colour surely cannot be seen on the ground.
func (c Colour) VanishesOn(ground Colour) bool {
	for i, value := range c.rgb {
		if max(value, ground.rgb[i])-min(value, ground.rgb[i]) > block.Faint {
			return false
		}
	}
	return c.known && ground.known
}

// TooSmall reports whether letters of this size in points cannot be read. A size of 0 is not known.
func TooSmall(points float64) bool { return points > 0 && points <= 2 }

// Theme gives colours their names.
type Theme struct {
	Root    *opc.Node // of its part
	Mapping *opc.Node // its attributes lead from a role, such as bg1, to a name, such as lt1
}

// Named is the colour of a role or a name.
func (t Theme) Named(name string) Colour {
	name = cmp.Or(t.Mapping.Attr(name), name)
	return Theme{}.Colour(t.Root.Child("themeElements", "clrScheme", name))
}

// Colour is the one that an element holds. One that is tinted or changed in any other way is not known.
func (t Theme) Colour(holder *opc.Node) Colour {
	for c := range holder.Elements {
		for change := range c.Elements {
			if !change.Is("alpha") || change.Val() != "100000" && change.Val() != "100%" {
				return Colour{}
			}
		}
		switch c.Name {
		case "srgbClr":
			return Hex(c.Val())
		case "sysClr":
			return Hex(c.Attr("lastClr"))
		case "schemeClr":
			return t.Named(c.Val())
		case "prstClr":
			return Basic(c.Val())
		}
	}
	return Colour{}
}

var basic = map[string]string{
	"white": "FFFFFF", "black": "000000", "red": "FF0000", "blue": "0000FF", "yellow": "FFFF00",
}

// Basic is a colour by one of the names on which all of Office agrees.
func Basic(name string) Colour { return Hex(basic[name]) }

// Fill is the element that says how something is filled, among the children of its properties, or nil.
func Fill(properties *opc.Node) *opc.Node {
	for child := range properties.Elements {
		switch child.Name {
		case "noFill", "solidFill", "gradFill", "blipFill", "pattFill", "grpFill":
			return child
		}
	}
	return nil
}

// Filled is the colour of a [Fill].
func (t Theme) Filled(fill *opc.Node) Colour {
	if !fill.Is("solidFill") {
		return Colour{}
	}
	return t.Colour(fill)
}
