package child

import (
	"errors"
	"strings"
	"sync"
)

// Message keeps the end of what a program says on stderr.
type Message struct {
	mu   sync.Mutex
	text []byte
}

const maxMessage = 2048

func (m *Message) Write(p []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.text = append(m.text, p...)
	if len(m.text) > maxMessage {
		m.text = append([]byte("…"), m.text[len(m.text)-maxMessage:]...)
	}
	return len(p), nil
}

func (m *Message) String() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return strings.TrimSpace(strings.ToValidUTF8(strings.ReplaceAll(string(m.text), "\r", ""), ""))
}

// Output keeps a program's stdout, up to a limit.
type Output struct {
	Limit int64
	Data  []byte
	Full  bool // it has refused more
}

func (o *Output) Write(p []byte) (int, error) {
	if o.Full = int64(len(o.Data)+len(p)) > o.Limit; o.Full {
		return 0, errors.New("it printed too much")
	}
	o.Data = append(o.Data, p...)
	return len(p), nil
}
