package unlink

import "strings"

// followCells drops the stand-in that some writers save as the format of an axis that takes its cells' format.
// LibreOffice would use it, and draw dates as serial numbers.
func (c *cleaner) followCells(n *node) {
	if n.Name == "numFmt" && n.Parent != nil && strings.HasSuffix(n.Parent.Name, "Ax") &&
		strings.HasPrefix(c.part, "xl/") && attribute(n, "sourceLinked") == "1" &&
		attribute(n, "formatCode") == "General" {
		n.Dropped = true
	}
}
