package office

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"crypto/subtle"
	"encoding/base64"
	"encoding/binary"
	"encoding/xml"
	"hash"
	"slices"

	"golang.org/x/text/encoding/unicode"

	"viewimage/env/fault"
)

// This is the two kinds of encryption of Office 2007 and later, from [MS-OFFCRYPTO] 2.3.4. The libraries that have
// them would cost every start of the server milliseconds.

var errEncryption = fault.Refused.Errorf("its encryption is damaged, or of a kind that only Office can open")

// decryptPackage takes the streams EncryptionInfo and EncryptedPackage. A wrong password gives noise.
func decryptPackage(info, encrypted []byte, password string) (plain []byte, err error) {
	const sizeBytes, agileVersion = 8, "\x04\x00\x04\x00"
	if len(info) < 8 || len(encrypted) < sizeBytes {
		return nil, errEncryption
	}
	size, body := binary.LittleEndian.Uint64(encrypted), encrypted[sizeBytes:]
	body = body[:len(body)-len(body)%aes.BlockSize]
	typed, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().Bytes([]byte(password))
	if string(info[:4]) == agileVersion {
		plain, err = decryptAgile(info[8:], body, typed)
	} else {
		plain, err = decryptStandard(info[8:], body, typed)
	}
	if err != nil || size > uint64(len(plain)) {
		return nil, errEncryption
	}
	return plain[:size], nil
}

func digest(h hash.Hash, parts ...[]byte) []byte {
	h.Reset()
	for _, part := range parts {
		h.Write(part)
	}
	return h.Sum(nil)
}

func counter(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }

// stretch hashes a password many times, to make guessing slow.
func stretch(h hash.Hash, salt, password []byte, rounds int) []byte {
	sum := digest(h, salt, password)
	for i := range rounds {
		sum = digest(h, counter(i), sum)
	}
	return sum
}

func decryptStandard(info, body, password []byte) ([]byte, error) {
	const keyBitsAt, saltBytes, rounds = 4 + 16, 16, 50000
	if len(info) < keyBitsAt+4 {
		return nil, errEncryption
	}
	saltAt := 4 + uint64(binary.LittleEndian.Uint32(info)) + 4 // past the header, and the size of the salt
	keyBytes := binary.LittleEndian.Uint32(info[keyBitsAt:]) / 8
	if saltAt+saltBytes > uint64(len(info)) || keyBytes > 2*sha1.Size {
		return nil, errEncryption
	}
	h := sha1.New()
	sum := digest(h, stretch(h, info[saltAt:][:saltBytes], password, rounds), counter(0))
	var key []byte
	for _, filler := range []byte{0x36, 0x5c} {
		padded := bytes.Repeat([]byte{filler}, h.BlockSize())
		subtle.XORBytes(padded, padded, sum)
		key = append(key, digest(h, padded)...)
	}
	block, err := aes.NewCipher(key[:keyBytes])
	if err != nil {
		return nil, err
	}
	plain := make([]byte, len(body))
	for at := 0; at < len(body); at += aes.BlockSize {
		block.Decrypt(plain[at:], body[at:])
	}
	return plain, nil
}

// agileKey is how one thing is encrypted: the package, or the key to it.
type agileKey struct {
	Cipher   string      `xml:"cipherAlgorithm,attr"`
	Chaining string      `xml:"cipherChaining,attr"`
	Hash     string      `xml:"hashAlgorithm,attr"`
	Bits     uint16      `xml:"keyBits,attr"`
	Rounds   int         `xml:"spinCount,attr"`
	Salt     base64Bytes `xml:"saltValue,attr"`
	Key      base64Bytes `xml:"encryptedKeyValue,attr"`
}

type base64Bytes []byte

func (b *base64Bytes) UnmarshalText(text []byte) (err error) {
	*b, err = base64.StdEncoding.AppendDecode(nil, text)
	return err
}

var agileHashes = map[string]func() hash.Hash{
	"SHA1": sha1.New, "SHA256": sha256.New, "SHA384": sha512.New384, "SHA512": sha512.New,
}

func (k agileKey) isKnown() bool {
	const mostRounds = 2_000_000 // Office uses 100,000
	return k.Cipher == "AES" && k.Chaining == "ChainingModeCBC" && agileHashes[k.Hash] != nil && k.Rounds <= mostRounds
}

// decrypt cuts or pads the key and the first vector to their sizes, as the standard says.
func (k agileKey) decrypt(key, vector, data []byte) ([]byte, error) {
	sized := func(b []byte, size int) []byte { return slices.Concat(b, bytes.Repeat([]byte{0x36}, size))[:size] }
	block, err := aes.NewCipher(sized(key, int(k.Bits/8)))
	if err != nil || len(data)%aes.BlockSize != 0 {
		return nil, errEncryption
	}
	plain := make([]byte, len(data))
	cipher.NewCBCDecrypter(block, sized(vector, aes.BlockSize)).CryptBlocks(plain, data)
	return plain, nil
}

func decryptAgile(info, body, password []byte) (plain []byte, err error) {
	const keyLabel, segmentBytes = "\x14\x6e\x0b\xe7\xab\xac\xd0\xd6", 4096
	var stated struct {
		Package agileKey   `xml:"keyData"`
		Locks   []agileKey `xml:"keyEncryptors>keyEncryptor>encryptedKey"`
	}
	_ = xml.Unmarshal(info, &stated)                      // what is malformed is not known
	i := slices.IndexFunc(stated.Locks, agileKey.isKnown) // others take a certificate
	if i < 0 || !stated.Package.isKnown() {
		return nil, errEncryption
	}
	lock, h := stated.Locks[i], agileHashes[stated.Locks[i].Hash]()
	key, err := lock.decrypt(
		digest(h, stretch(h, lock.Salt, password, lock.Rounds), []byte(keyLabel)),
		lock.Salt,
		lock.Key,
	)
	h = agileHashes[stated.Package.Hash]()
	for n := 0; err == nil && n*segmentBytes < len(body); n++ {
		segment := body[n*segmentBytes : min((n+1)*segmentBytes, len(body))]
		segment, err = stated.Package.decrypt(key, digest(h, stated.Package.Salt, counter(n)), segment)
		plain = append(plain, segment...)
	}
	return plain, err
}
