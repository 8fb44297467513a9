package compose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"viewimage/prep/internal/format/office/opc"
)

// Equation writes a formula on one line, as in x=(a+b)/2. Put is given each piece in turn. A run or a tracked change
// goes to Other, since what those hold depends on the format.
type Equation struct {
	Put   func(text string)
	Other func(*opc.Node)
}

// Write writes one element of a formula.
func (q Equation) Write(n *opc.Node) {
	if n == nil || strings.HasSuffix(n.Name, "Pr") {
		return
	}
	settings := n.Child(n.Name + "Pr")
	sign := func(name, usual string) string {
		if given := settings.Child(name); given != nil {
			return given.Val()
		}
		return usual
	}
	switch n.Name {
	case "r", "ins", "del", "moveFrom", "moveTo":
		q.Other(n)
	case "f":
		q.term("", n.Child("num"))
		if settings.Child("type").Val() == "noBar" {
			q.term("¦", n.Child("den"))
		} else {
			q.term("/", n.Child("den"))
		}
	case "sSup", "sSub", "sSubSup", "limLow", "limUpp":
		if base := n.Child("e"); base.Child("f") != nil {
			q.term("", base)
		} else {
			q.Write(base)
		}
		q.scripts(n)
	case "sPre":
		q.scripts(n)
		q.term(" ", n.Child("e"))
	case "rad":
		q.term("root_", n.Child("deg"))
		q.term("√", n.Child("e"))
	case "nary":
		q.Put(sign("chr", "∫"))
		q.scripts(n)
		q.Put(" ")
		q.Write(n.Child("e"))
	case "func":
		q.Write(n.Child("fName"))
		q.term(" ", n.Child("e"))
	case "acc":
		q.term("", n.Child("e"))
		q.Put(sign("chr", "\u0302"))
	case "bar":
		q.term("", n.Child("e"))
		q.Put("\u0305")
	case "d":
		q.Put(sign("begChr", "("))
		q.list(n, "e", sign("sepChr", "|"))
		q.Put(sign("endChr", ")"))
	case "m":
		q.list(n, "mr", "; ")
	case "mr":
		q.list(n, "e", ", ")
	case "eqArr":
		q.list(n, "e", "; ")
	case "oMathPara":
		q.list(n, "oMath", "\n")
	default:
		q.row(n)
	}
}

// row keeps a fraction, a power or a root from running into what stands beside it, so that 1½ is not 11/2.
func (q Equation) row(n *opc.Node) {
	var parts []*opc.Node
	for child := range n.Elements {
		if !strings.HasSuffix(child.Name, "Pr") {
			parts = append(parts, child)
		}
	}
	for i, part := range parts {
		isFollowed := i+1 < len(parts) && isOperand(parts[i+1], utf8.DecodeRuneInString)
		if part.Is("f") && isFollowed {
			q.Put("(")
			q.Write(part)
			q.Put(")")
		} else {
			q.Write(part)
		}
		isOpenEnded := slices.Contains([]string{"f", "sSup", "sSub", "sSubSup", "rad"}, part.Name)
		if isFollowed && (isOpenEnded || parts[i+1].Is("f") && isOperand(part, utf8.DecodeLastRuneInString)) {
			q.Put(" ")
		}
	}
}

// isOperand is false for a run that has a sign at one end.
func isOperand(n *opc.Node, end func(string) (rune, int)) bool {
	letter, _ := end(n.Child("t").Content())
	return !n.Is("r") || unicode.IsLetter(letter) || unicode.IsDigit(letter)
}

func (q Equation) scripts(n *opc.Node) {
	below, above := n.Child("sub"), n.Child("sup")
	if n.Is("limLow") {
		below = n.Child("lim")
	}
	if n.Is("limUpp") {
		above = n.Child("lim")
	}
	q.term("_", below)
	q.term("^", above)
}

// term writes an operand after its sign, in brackets unless it is one letter or number.
func (q Equation) term(sign string, n *opc.Node) {
	if n.Find("t") == nil {
		return
	}
	q.Put(sign)
	if isSimple(n) {
		q.Write(n)
		return
	}
	q.Put("(")
	q.Write(n)
	q.Put(")")
}

func isSimple(n *opc.Node) bool {
	var only *opc.Node
	for child := range n.Elements {
		if strings.HasSuffix(child.Name, "Pr") {
			continue
		}
		if only != nil {
			return false
		}
		only = child
	}
	text := only.Child("t").Content()
	return only.Is("d") || only.Is("r") && (len([]rune(text)) == 1 || strings.Trim(text, "0123456789.") == "")
}

func (q Equation) list(n *opc.Node, name, between string) {
	before := ""
	for child := range n.Named(name) {
		q.Put(before)
		q.Write(child)
		before = between
	}
}
