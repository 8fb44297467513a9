package unlink

import (
	"encoding/xml"
	"io/fs"
	"path"
	"strings"

	"viewimage/env/lazy"
)

var (
	// addressAttributes hold the address of something to load.
	addressAttributes = set("href src althref image-data")

	// linkAttributes are never wanted.
	linkAttributes = set("datasource database-name")

	// proseAttributes are shown or read out, and may mention a file.
	proseAttributes = set("descr alt title name string-value current-value display tooltip")

	// hyperlinkElements only take a click to their address.
	hyperlinkElements = set(`a area-rectangle area-circle area-polygon button shape rect roundrect oval
		bibliography-mark hyperlink event-listener`)

	// clickAttributes are all that an event needs to open an address.
	clickAttributes = set("event-name action href")

	// objectElements name, by their id, a member that LibreOffice would open as a document of any kind.
	objectElements = set("oleObj oleObject control ocx contentPart")

	formulaAttribute = lazy.Regexp(`(?i)formula|condition|expression|range|address|^(value|val|ref|textlink)$`)
	localAddress     = lazy.Regexp(`(?i)^\s*(file:|smb:|vnd\.sun\.star\.|vnd\.libreoffice\.|macro:)`)
	clickAddress     = lazy.Regexp(`^(https?://|mailto:|#)`)
	outwardStyle     = lazy.Regexp(`(?i)@import|url\(\s*['"]?\s*[^#'"\s]`)
	inlineAddress    = lazy.Regexp(`(?i)url\(\s*['"]?data:`)
)

// loadsStyle reports whether CSS refers to another file.
func loadsStyle(css string) bool {
	return outwardStyle().MatchString(inlineAddress().ReplaceAllString(css, ""))
}

func (c *cleaner) attributes(n *node) error {
	kept := n.Attrs[:0]
	for _, a := range n.Attrs {
		switch name := a.Name.Local; {
		case isDeclaration(a):
		case name == "base" && a.Name.Space == "xml", name == "id" && objectElements[n.Name]:
			continue
		case n.Name == "date-style" && (name == "automatic-order" || name == "format-source"):
			continue // LibreOffice would put the day and the month in another order than the author saw
		case addressAttributes[name]:
			address, err := c.address(n, a.Value)
			if err != nil {
				return err
			}
			if address == "" {
				continue
			}
			a.Value = address
		case name == "link" && n.Name != "body" && a.Value != "", leadsOut(n, a):
			c.removed = true
			continue
		}
		kept = append(kept, a)
	}
	n.Attrs = kept
	return nil
}

func leadsOut(n *node, a xml.Attr) bool {
	name := a.Name.Local
	switch {
	case proseAttributes[name], a.Value == "":
		return false
	case linkAttributes[name], localAddress().MatchString(a.Value):
		return true
	case name == "formula" && strings.HasSuffix(n.Name, "table-cell") && !strings.HasPrefix(a.Value, "ooow:"):
		return !isSelfContained(a.Value) // Writer's own formulas, marked ooow, have another syntax.
	case strings.Contains(a.Value, "(") && loadsStyle(a.Value):
		return true
	}
	return strings.ContainsAny(a.Value, "(#") && formulaAttribute().MatchString(name) &&
		reachesOut().MatchString(a.Value)
}

// address returns what may stand for an address, or "".
func (c *cleaner) address(n *node, address string) (string, error) {
	member := path.Join(path.Dir(c.part), address)
	staysInside := fs.ValidPath(strings.TrimSuffix(strings.TrimPrefix(address, "./"), "/"))
	switch {
	case address == "":
		return "", nil
	case (n.Name == "a" || n.Name == "event-listener") && clickAddress().MatchString(address):
		return address, nil // the text of an OpenDocument file gives it
	case hyperlinkElements[n.Name]:
		return nowhere, nil
	case n.Name == "chart" && (address == "." || address == ".." || address == "../"): // where its data is
		return address, nil
	case n.Name == "object": // It must be a folder of XML, such as a chart.
		if staysInside && c.members[member+"/content.xml"] && !c.members[member] {
			return address, nil
		}
		n.Dropped = true
	case strings.HasPrefix(address, "#") && !strings.ContainsAny(address, `/\%`):
		return address, nil
	case staysInside && (c.members[member] || c.members[path.Clean(address)]):
		return address, nil
	case strings.HasPrefix(address, "data:"):
		return c.dataURL(address)
	case strings.HasPrefix(address, "./ObjectReplacements/"): // a preview that was never saved
		return "", nil
	}
	c.removed = true
	return "", nil
}

var base64Header = lazy.Regexp(`^data:image/[\w.+-]+;base64,`)

func (c *cleaner) dataURL(address string) (string, error) {
	header := base64Header().FindString(address)
	if header == "" {
		c.removed = true
		return "", nil
	}
	encoded, err := c.base64Picture(address[len(header):])
	if encoded == "" {
		return "", err
	}
	return header + encoded, nil
}
