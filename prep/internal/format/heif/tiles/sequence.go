package tiles

import (
	"bytes"
	"sync"
	"time"

	"viewimage/prep/internal/format/heif"
)

// keepFrames is ample for the next cell of a sheet to be asked for.
var keepFrames = time.Second

var lastSequence sequence

// sequence holds the frames of an animated AVIF for a moment, since the library gives the first frame or all of them.
type sequence struct {
	mu     sync.Mutex
	file   []byte
	frames decoded
	expiry *time.Timer
}

func (s *sequence) emitFrame(t heif.Tile, emit func(pix []byte) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.file == nil || !bytes.Equal(s.file, t.Data) {
		s.release()
		if s.frames = decode(t, likelyRoom(t)); s.frames.err != nil {
			defer s.release()
			return s.frames.err
		}
		s.file, s.expiry = t.Data, time.AfterFunc(keepFrames, s.forget)
	}
	s.expiry.Stop()
	defer s.expiry.Reset(keepFrames)
	if pix := s.frames.frame(t.Frame); pix != nil {
		return emit(pix)
	}
	return errCodec
}

func (s *sequence) forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.release()
}

func (s *sequence) release() {
	if s.expiry != nil {
		s.expiry.Stop()
	}
	s.frames.instance.close()
	s.file, s.frames = nil, decoded{}
}
