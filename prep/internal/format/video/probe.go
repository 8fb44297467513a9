package video

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"viewimage/env/fault"
	"viewimage/prep/internal/convert"
)

// maxFrames is over nine hours at 30 frames a second.
const maxFrames = 1_000_000

var errTooLong = fault.TooLarge.Errorf("it has more than the limit of %d frames; cut a part out of it first", maxFrames)

// report is what ffprobe says of a file's first video stream.
type report struct {
	stream  stream
	packets []packet // in the order of decoding
	format  struct {
		Start    float64 `json:"start_time,string"`
		Duration float64 `json:"duration,string"`
		Streams  int     `json:"nb_streams"` // of every kind
	}
	cutShort  bool
	hasGaps   bool // the demuxer skipped what it could not read
	encrypted bool
	hasOthers bool // there are more video streams

	hasSubtitles bool // set by [video.list]
}

type stream struct {
	Index         int
	Codec         string `json:"codec_name"`
	Width, Height int
	PixelShape    string `json:"sample_aspect_ratio"`
	PixelFormat   string `json:"pix_fmt"`
	Matrix        string `json:"color_space"`
	Primaries     string `json:"color_primaries"`
	Transfer      string `json:"color_transfer"`
	Reorders      int    `json:"has_b_frames"`
	TimeBase      string `json:"time_base"`
	Start         int64  `json:"start_pts"`
	Duration      int64  `json:"duration_ts"`
	SideData      []struct {
		DisplayMatrix string
		// The container's cropping. An ffmpeg that reports it also applies it.
		Top    int `json:"crop_top"`
		Bottom int `json:"crop_bottom"`
		Left   int `json:"crop_left"`
		Right  int `json:"crop_right"`
	} `json:"side_data_list"`
	Tags struct {
		AlphaMode string `json:"alpha_mode"`
	}
}

// packet is one coded frame. Its times are in the stream's time base.
type packet struct {
	shown, decoded, duration int64
	stream                   int32
	isKey                    bool
	isHidden                 bool // an edit list leaves it out
}

type sideData struct {
	Type string `json:"side_data_type"`
}

// unknown stands for a time that the container does not give.
const unknown = -1 << 63

// probe lists the first packets, or all if limit is 0. That reads them but decodes none.
func probe(ctx context.Context, media *convert.Media, limit int) (*report, error) {
	options := []string{
		"-select_streams", "V", "-of", "json=compact=1", "-show_streams", "-show_entries",
		"packet=stream_index,pts,dts,duration,flags:packet_side_data=side_data_type:" +
			"format=start_time,duration,nb_streams",
	}
	if limit > 0 {
		options = append(options, "-read_intervals", "%+#"+strconv.Itoa(limit))
	}
	r := new(report)
	said, err := media.Probe(ctx, options, r.read)
	if err != nil && strings.Contains(said, "moov atom not found") { // a recorder writes it last
		return nil, io.ErrUnexpectedEOF
	}
	r.cutShort = strings.Contains(said, "partial file") || strings.Contains(said, "ended prematurely")
	r.hasGaps = strings.Contains(said, "exceeds containing master element") || strings.Contains(said, "an EBML number")
	r.packets = slices.DeleteFunc(r.packets, func(p packet) bool { return int(p.stream) != r.stream.Index })
	if err == nil && r.stream.TimeBase == "" {
		err = ErrNoVideo
	}
	return r, err
}

// hasSubtitles takes a run of its own, since ffprobe selects only one kind of stream.
func hasSubtitles(ctx context.Context, media *convert.Media) (found bool, err error) {
	options := []string{"-select_streams", "s", "-of", "csv", "-show_entries", "stream=index"}
	_, err = media.Probe(ctx, options, func(output io.Reader) error {
		listed, err := io.ReadAll(output)
		found = strings.Contains(string(listed), "stream")
		return err
	})
	return found, err
}

func (r *report) read(output io.Reader) error {
	decoder := json.NewDecoder(output)
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		var section json.Token
		if section, err = decoder.Token(); err != nil {
			break
		}
		switch section {
		case "packets":
			err = r.readPackets(decoder)
		case "streams":
			streams := []*stream{&r.stream}
			err = decoder.Decode(&streams)
			r.hasOthers = len(streams) > 1
		case "format":
			err = decoder.Decode(&r.format)
		default:
			err = decoder.Decode(new(json.RawMessage))
		}
	}
	if errors.Is(err, fault.TooLarge) {
		return err
	}
	_, _ = io.Copy(io.Discard, output) // so that ffprobe can end, and its status can tell what went wrong
	if err != nil {
		return io.ErrUnexpectedEOF
	}
	return nil
}

func (r *report) readPackets(decoder *json.Decoder) error {
	if _, err := decoder.Token(); err != nil {
		return err
	}
	for decoder.More() {
		p := struct {
			PTS, DTS, Duration int64
			Stream             int32 `json:"stream_index"`
			Flags              string
			SideData           []sideData `json:"side_data_list"`
		}{PTS: unknown, DTS: unknown}
		if err := decoder.Decode(&p); err != nil {
			return err
		}
		if len(r.packets) == maxFrames {
			return errTooLong
		}
		r.encrypted = r.encrypted || slices.Contains(p.SideData, sideData{"Encryption info"})
		r.packets = append(r.packets, packet{
			shown: p.PTS, decoded: p.DTS, duration: p.Duration, stream: p.Stream,
			isKey: strings.Contains(p.Flags, "K"), isHidden: strings.Contains(p.Flags, "D"),
		})
	}
	_, err := decoder.Token()
	return err
}
