package video

import (
	"bufio"
	"context"
	"fmt"
	"image"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/raster"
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

// run calls take for each frame that comes, which must read all of its pixels. Each frame is known by its own time
// stamp, so a seek that goes astray or a frame that does not decode can never pass one frame off as another. It
// returns the frames at which it met damage.
func (v *video) run(
	ctx context.Context, media *convert.Media, p pass, take func(int, io.Reader) error,
) (damage []int, err error) {
	output := []string{
		"-map", "0:V:0", "-vf", v.filters(p), "-r", "1", "-threads", "1", "-flush_packets", "1",
		"-max_error_rate", "1", "-f", "rawvideo", "pipe:1",
	}
	// The log is read all the time, since ffmpeg would stop if its complaints filled the pipe.
	type event struct {
		frame     int
		isDamaged bool
	}
	events := make(chan event, 1024)
	err = media.Decode(ctx, v.inputOptions(p), output, func(stdout, stderr io.Reader) error {
		done := make(chan struct{})
		defer close(done)
		post := func(e event) {
			select {
			case events <- e:
			case <-done:
			}
		}
		go func() {
			defer close(events)
			v.readLog(stderr,
				func(frame int) { post(event{frame, false}) },
				func(frame int) { post(event{frame, true}) })
		}()
		pixels := bufio.NewReaderSize(stdout, 64<<10)
		for e := range events {
			var err error
			switch {
			case e.isDamaged:
				damage = append(damage, e.frame)
			case e.frame == unlisted:
				_, err = pixels.Discard(v.model.Channels() * p.size.X * p.size.Y)
			default:
				if err = take(e.frame, pixels); err == nil && e.frame == p.last {
					err = convert.ErrEnough
				}
			}
			if err != nil {
				return err
			}
		}
		_, err := io.Copy(io.Discard, pixels)
		return err
	})
	return damage, err
}

func (v *video) inputOptions(p pass) []string {
	options := []string{
		"-copyts", "-noautorotate", "-reinit_filter", "0",
		"-max_pixels", strconv.FormatInt(min(2*v.maxPixels, math.MaxInt32), 10), // decoders count their padding
	}
	if v.decoder != "" {
		options = append(options, "-c:v", v.decoder)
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
	filters = append(filters, announce(decodedMark),
		fmt.Sprintf("trim=start_pts=%d:end_pts=%d", v.stamps[p.first], v.stamps[p.last]+1))
	if p.only != nil {
		terms := make([]string, len(p.only))
		for i, frame := range p.only {
			terms[i] = fmt.Sprintf("eq(pts,%d)", v.stamps[frame])
		}
		filters = append(filters, "select='"+sum(terms)+"'")
	}
	return strings.Join(append(filters,
		v.pixelFilters(p), announce(sentMark),
		// At an even rate ffmpeg neither drops nor repeats a frame. The option for that differs between versions.
		"settb=1", "setpts=N",
	), ",")
}

// sum adds terms by halves, since ffmpeg refuses an expression that is over 100 deep, as a long row of them is.
func sum(terms []string) string {
	if len(terms) == 1 {
		return terms[0]
	}
	half := len(terms) / 2
	return "(" + sum(terms[:half]) + "+" + sum(terms[half:]) + ")"
}

// pixelFilters fit a frame into the size of the pass. One whose shape is not that of the stream gets bars.
func (v *video) pixelFilters(p pass) string {
	// Since version 8 the scaler refuses tags that it does not know. We apply primaries and transfer ourselves.
	tags := "setparams=color_primaries=unknown:color_trc=unknown"
	if !v.stream.hasUsualMatrix() {
		tags += ":colorspace=unknown"
	}
	format, bars := "rgb24", "black"
	if v.model == raster.RGBA {
		format, bars = "rgba", "black@0"
	}
	full := v.stream.size()
	wider := fmt.Sprintf("(dar*%d/%d)", full.Y, full.X) // the frame's shape, over that of the stream
	side := func(length int, operator string) string {
		return fmt.Sprintf("'if(lt(abs(%s-1),0.01),%d,clip(round(%[2]d%s%[1]s),1,%[2]d))'", wider, length, operator)
	}
	return fmt.Sprintf(
		"%s,scale=w=%s:h=%s:eval=frame:flags=%s:in_color_matrix=%s,format=%s,pad=%d:%d:-1:-1:%s:eval=frame",
		tags, side(p.size.X, "*"), side(p.size.Y, "/"), p.scaling, v.stream.matrix(), format, p.size.X, p.size.Y, bars)
}
