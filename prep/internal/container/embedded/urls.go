package embedded

import "bytes"

// urlStart stops before the slash, which JSON may escape.
const urlStart = "data:image"

// urlsIn finds the data URLs of pictures within a longer text, such as Markdown or HTML. One that is too short to be a
// picture is an example, or a piece of code that makes one.
func urlsIn(text []byte) (urls [][]byte) {
	for {
		at := bytes.Index(text, []byte(urlStart))
		if at < 0 {
			return urls
		}
		end := at + len(urlStart)
		if url, ok := parseDataURL(text[at:]); ok && url.isImage {
			length := url.lengthAfter(text[:at])
			if end = len(text) - len(url.payload) + length; length >= shortestBase64 {
				urls = append(urls, text[at:end])
			}
		}
		text = text[end:]
	}
}

// lengthAfter is how much of the payload belongs to a URL that follows this text.
func (u dataURL) lengthAfter(before []byte) int {
	ends := func(c byte) bool { return isSpace(c) || c == ')' }
	switch {
	case u.isBase64:
		ends = func(c byte) bool { return standardDigits[c] == 0 && c != '=' && c != '%' }
	case bytes.HasSuffix(before, []byte(`"`)), bytes.HasSuffix(before, []byte("'")):
		ends = func(c byte) bool { return c == before[len(before)-1] }
	case !bytes.HasPrefix(u.payload, []byte("%")) && !bytes.HasPrefix(u.payload, []byte("<")):
		return 0 // prose, which has a comma somewhere
	}
	for i, c := range u.payload {
		if ends(c) {
			return i
		}
	}
	return len(u.payload)
}
