package embedded

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"io"
	"slices"

	"viewimage/env/fault"
	"viewimage/prep/internal/container"
)

const (
	shortestBase64 = 32 // no picture is smaller; most strings are
	headCharacters = container.HeadBytes / 3 * 4
)

var errBadBase64 = fault.Damaged.Errorf("an encoded picture has a character that does not belong")

// dataURL is the parts of a URL that holds its content (RFC 2397).
type dataURL struct {
	isImage, isBase64 bool
	payload           []byte
}

func parseDataURL(text []byte) (url dataURL, ok bool) {
	const scheme, longestHeader = "data:", 512
	if !bytes.EqualFold(firstBytes(text, len(scheme)), []byte(scheme)) {
		return dataURL{}, false
	}
	comma := bytes.IndexByte(firstBytes(text, longestHeader), ',')
	if comma < 0 {
		return dataURL{}, false
	}
	header := bytes.ToLower(bytes.TrimSpace(text[len(scheme):comma]))
	return dataURL{
		isImage:  bytes.HasPrefix(header, []byte("image/")),
		isBase64: bytes.HasSuffix(header, []byte("base64")),
		payload:  text[comma+1:],
	}, true
}

// holdsPicture judges a string by its start. A data URL that says it is an image is believed, so that a broken one is
// reported and not passed over.
func holdsPicture(text []byte, isPicture IsPicture) bool {
	text = firstBytes(bytes.TrimLeft(text, space), headCharacters)
	url, isURL := parseDataURL(text)
	switch {
	case isURL && url.isImage:
		return len(url.payload) > 0
	case !isURL && len(text) < shortestBase64:
		return false
	}
	head, _ := decode(text) // what comes before a fault decides
	return len(head) > 0 && isPicture(firstBytes(head, container.HeadBytes))
}

// decode returns the bytes of a data URL or of bare base64. With an error, it returns those that came before.
func decode(text []byte) ([]byte, error) {
	url, isURL := parseDataURL(bytes.TrimLeft(text, space))
	switch {
	case !isURL:
		return decodeBase64(text)
	case url.isBase64:
		return decodeBase64(unescapePercents(url.payload))
	}
	return unescapePercents(url.payload), nil
}

// standardDigits has the standard digit for each digit of either alphabet of base64, and 0 for any other byte.
var standardDigits = func() (digits [256]byte) {
	for _, c := range []byte("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/") {
		digits[c] = c
	}
	digits['-'], digits['_'] = '+', '/'
	return digits
}()

// decodeBase64 takes either alphabet, with any white space, and with or without padding.
func decodeBase64(text []byte) ([]byte, error) {
	text = bytes.TrimRight(text, "="+space)
	var buffer [1024]byte
	var data []byte
	var err error
	digits := buffer[:0]
	for _, c := range text {
		if digit := standardDigits[c]; digit != 0 {
			digits = append(digits, digit)
		} else if !isSpace(c) {
			err = errBadBase64
			break
		}
		if len(digits) == len(buffer) {
			data = slices.Grow(data, len(text)/4*3-len(data))
			data, _ = base64.RawStdEncoding.AppendDecode(data, digits) // they are all digits
			digits = digits[:0]
		}
	}
	data, lastErr := base64.RawStdEncoding.AppendDecode(data, digits)
	if err == nil && lastErr != nil { // one digit is left over
		err = io.ErrUnexpectedEOF
	}
	return data, err
}

// unescapePercents leaves a percent sign that starts no escape, as browsers do and net/url does not. SVG has many.
func unescapePercents(text []byte) []byte {
	if bytes.IndexByte(text, '%') < 0 {
		return text
	}
	plain := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '%' && i+2 < len(text) {
			if longer, err := hex.AppendDecode(plain, text[i+1:i+3]); err == nil {
				plain = longer
				i += 2
				continue
			}
		}
		plain = append(plain, text[i])
	}
	return plain
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }
