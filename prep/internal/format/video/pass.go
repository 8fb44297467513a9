package video

import (
	"bufio"
	"context"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"viewimage/prep/internal/convert"
)

// The scaler's settings for frames that are shown, and for those that are only compared.
const (
	fineScaling  = "lanczos+accurate_rnd+full_chroma_int+full_chroma_inp"
	quickScaling = "area"
)

// pass is one run of ffmpeg over a stretch of frames.
type pass struct {
	first, last int
	only        []int // if set, the frames to give
	keysOnly    bool
	fromStart   bool // do not seek
	size        image.Point
	scaling     string
}

// run calls take for each frame that comes, which must read all of its RGB pixels. Each frame is known by its own time
// stamp, so a seek that goes astray or a frame that does not decode can never pass one frame off as another.
func (v *video) run(ctx context.Context, media *convert.Media, p pass, take func(int, io.Reader) error) error {
	output := []string{
		"-map", "0:V:0", "-vf", v.filters(p), "-r", "1", "-threads", "1", "-flush_packets", "1", "-f", "rawvideo",
		"pipe:1",
	}
	return media.Decode(ctx, v.inputOptions(p), output, func(stdout, stderr io.Reader) error {
		pixels := bufio.NewReaderSize(stdout, 64<<10)
		for lines := bufio.NewScanner(stderr); lines.Scan(); {
			var count, stamp int64
			if _, err := fmt.Sscanf(lines.Text(), "frame:%d pts:%d", &count, &stamp); err != nil {
				continue
			}
			frame, isListed := slices.BinarySearch(v.stamps, stamp)
			var err error
			if isListed {
				err = take(frame, pixels)
			} else {
				_, err = pixels.Discard(3 * p.size.X * p.size.Y)
			}
			if err != nil {
				return err
			}
			if isListed && frame == p.last {
				return convert.ErrEnough
			}
		}
		_, err := io.Copy(io.Discard, pixels)
		return err
	})
}

func (v *video) inputOptions(p pass) []string {
	options := []string{
		"-copyts", "-noautorotate", "-reinit_filter", "0",
		"-max_pixels", strconv.FormatInt(min(2*v.maxPixels, math.MaxInt32), 10), // decoders count their padding
	}
	if p.keysOnly {
		options = append(options, "-skip_frame", "nokey")
	}
	if p.keysOnly && v.demuxer == "mov" {
		options = append(options, "-discard", "nokey") // which spares reading the others
	}
	key := v.keyOf(p.first)
	if v.demuxer == "mpegts" || v.demuxer == "ogg" { // They have no index, so a seek is only near.
		key--
	}
	if key > 0 && !p.fromStart {
		seek := (v.keys[key].seek + time.Microsecond).Seconds() // rounding may have taken that much off
		options = append(options, "-seek_timestamp", "1", "-noaccurate_seek", "-ss", fmt.Sprintf("%.6f", seek))
	}
	return options
}

func (v *video) filters(p pass) string {
	var filters []string
	if v.counted {
		filters = append(filters, "setpts=N")
	}
	filters = append(filters, fmt.Sprintf("trim=start_pts=%d:end_pts=%d", v.stamps[p.first], v.stamps[p.last]+1))
	if p.only != nil {
		terms := make([]string, len(p.only))
		for i, frame := range p.only {
			terms[i] = fmt.Sprintf("eq(pts,%d)", v.stamps[frame])
		}
		filters = append(filters, "select='"+strings.Join(terms, "+")+"'")
	}
	return strings.Join(append(filters,
		fmt.Sprintf("scale=%d:%d:flags=%s:in_color_matrix=%s", p.size.X, p.size.Y, p.scaling, v.stream.matrix()),
		"format=rgb24",
		// This writes each frame's stamp to stderr, ahead of its pixels.
		"metadata=mode=add:key=seen:value=1", `metadata=mode=print:key=seen:direct=1:file='pipe\:2'`,
		// At an even rate ffmpeg neither drops nor repeats a frame. The option for that differs between versions.
		"settb=1", "setpts=N",
	), ",")
}
