package video

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"viewimage/prep/caveat"
)

// The marks that [announce] puts on every frame that is decoded, and on those whose pixels follow on stdout.
const decodedMark, sentMark = "frame_decoded", "frame_sent"

// unlisted stands for a frame that the index lacks.
const unlisted = -1

// announce is filters that write a line with each frame's stamp to stderr, and then one with the mark.
func announce(mark string) string {
	return fmt.Sprintf(`metadata=mode=add:key=%s:value=1,metadata=mode=print:key=%[1]s:direct=1:file='pipe\:2'`, mark)
}

// ffmpeg tells of damage only in its log. It complains of sound files too, so only these words count. A piece of
// another thread's message may stand before any of them.
var (
	stampLine   = regexp.MustCompile(`frame:\d+ +pts:(\S+) +pts_time:`)
	badPicture  = regexp.MustCompile(`corrupt decoded frame|error while decoding MB|cu_qp_delta .* outside`)
	undecodable = regexp.MustCompile(`(Error while decoding stream|to decoder|Decoding error).*Invalid data found|` +
		`Could not find ref with POC`)
)

// readLog calls sent for each frame whose pixels follow, and damaged for the frame that comes next after a complaint.
// Decoders work ahead, so that may be a few frames before the damage. Complaints with no frame to tie them to give
// [unlisted].
func (x *index) readLog(log io.Reader, sent, damaged func(frame int)) {
	frame, complained, refused := unlisted, false, false
	pastKey := false // until then, a sound stream may lack what its packets refer to
	lines := bufio.NewScanner(log)
	for lines.Scan() {
		switch line := lines.Text(); {
		case strings.HasSuffix(line, sentMark+"=1"):
			sent(frame)
		case strings.HasSuffix(line, decodedMark+"=1"):
			pastKey = pastKey || frame != unlisted && x.keys[x.keyOf(frame)].frame == frame
			if complained && pastKey && frame != unlisted {
				damaged(frame)
			}
			complained = false
		case stampLine.MatchString(line):
			frame = x.frameOf(stampLine.FindStringSubmatch(line)[1])
		case badPicture.MatchString(line):
			complained = true
		case undecodable.MatchString(line):
			complained, refused = complained || pastKey, true
		}
	}
	if complained {
		damaged(frame)
	} else if refused && !pastKey {
		damaged(unlisted)
	}
	_, _ = io.Copy(io.Discard, log) // after a line that is too long, so that ffmpeg can end
}

func (x *index) frameOf(stamp string) int {
	number, err := strconv.ParseInt(stamp, 10, 64)
	if frame, isListed := slices.BinarySearch(x.stamps, number); isListed && err == nil {
		return frame
	}
	return unlisted
}

// damageNote names the first few places, and of each stretch between key frames only the first.
func (x *index) damageNote(frames []int) caveat.Set {
	const maxPlaces = 5
	frames = slices.DeleteFunc(slices.Clone(frames), func(frame int) bool { return frame == unlisted })
	frames = slices.CompactFunc(slices.Sorted(slices.Values(frames)), func(a, b int) bool {
		return x.keyOf(a) == x.keyOf(b)
	})
	var times []string
	for _, frame := range frames[:min(len(frames), maxPlaces)] {
		times = append(times, fmt.Sprintf("%.1fs", x.times[frame].Seconds()))
	}
	return caveat.If(len(times) > 0, caveat.StreamDamaged.Naming(times...))
}
