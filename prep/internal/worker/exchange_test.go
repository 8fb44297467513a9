package worker

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"viewimage/env/fault"
)

func TestAnAnswerThatLacksPicturesIsRefused(t *testing.T) {
	for _, test := range []struct {
		answer response
		want   error
	}{{response{}, errProtocol}, {response{Failure: &failure{fault.Damaged, "cut"}}, nil}} {
		var wire bytes.Buffer
		if err := newPipe(nil, &wire).send(workerMessage{Response: &test.answer}); err != nil {
			t.Fatal(err)
		}
		e := exchange{Exchange: Exchange{Pictures: []Picture{{1, 4}}}, question: 1, answer: new(int)}
		if _, err := e.run(newPipe(&wire, io.Discard), request{}); !errors.Is(err, test.want) {
			t.Errorf("got %v, want %v", err, test.want)
		}
	}
}
