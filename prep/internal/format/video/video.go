// Package video opens recordings through the installed ffmpeg. ffprobe lists the frames once, and that list fixes
// their numbers and times. ffmpeg is then asked for frames by their time stamps.
package video

import (
	"context"
	"errors"
	"image"
	"io"
	"sync"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// ErrNoVideo is a container with no video stream.
var ErrNoVideo = errors.New("it has no video")

// whyNoFrame blames the file only if ffmpeg has told of damage.
func whyNoFrame(damage []int) error {
	if len(damage) > 0 {
		return fault.Damaged.Errorf("no frame decodes there")
	}
	return fault.Refused.Errorf("ffmpeg decodes no frame there")
}

type video struct {
	*index
	kind
	blob      document.Blob
	runner    *convert.Runner
	stream    stream
	maxPixels int64
	model     raster.Model // RGB or RGBA
	decoder   string       // if not the one that ffmpeg would choose

	mu    sync.Mutex
	cells map[int]*raster.Image // frames that were fetched for a sheet, until it takes them
}

// Open lists the frames of a blob for which Is holds. With allTracks, it takes the time to tell of subtitles too.
func Open(
	ctx context.Context, blob document.Blob, runner *convert.Runner, maxPixels int64, allTracks bool,
) (*document.Document, error) {
	head := make([]byte, min(blob.Size(), 4096))
	if n, err := blob.ReadAt(head, 0); n < len(head) {
		return nil, err
	}
	v := &video{kind: sniff(head), blob: blob, runner: runner, maxPixels: maxPixels}
	doc, err := v.open(ctx, allTracks)
	if err == nil {
		doc.Caveats.AddIf(v.missesCrop(head), caveat.Uncropped)
	}
	return doc, fault.Subject{Format: v.name}.Wrap(err)
}

func (v *video) open(ctx context.Context, allTracks bool) (*document.Document, error) {
	r, err := v.list(ctx, allTracks)
	if err != nil {
		return nil, err
	}
	v.stream = r.stream
	if v.stream.Codec == "" || v.stream.Codec == "unknown" {
		return nil, fault.Unsupported.Errorf("a codec that the installed ffmpeg does not know")
	}
	if r.encrypted { // which a decoder cannot tell from damage
		return nil, fault.Refused.Errorf("it is encrypted")
	}
	if v.index, err = newIndex(r, v.demuxer); err != nil && r.cutShort {
		return nil, io.ErrUnexpectedEOF
	} else if err != nil {
		return nil, err
	}
	header := document.Page{
		Format: v.name, Size: v.stream.size(), Orientation: v.stream.orientation(), Colour: v.stream.colour(),
		Photo: true, Deep: v.stream.isDeep(), Caveats: caveat.If(v.stream.hasUnusedTags(), caveat.ProfileIgnored),
	}
	if err := header.CheckLimits(v.maxPixels); err != nil {
		return nil, err
	}
	if err := v.chooseDecoder(ctx); err != nil {
		return nil, err
	}
	header.Caveats.AddIf(v.decoder != v.stream.alphaDecoder(), caveat.AlphaIgnored)
	caveats := caveat.If(r.cutShort, caveat.PagesMissing)
	caveats.AddIf(r.hasGaps, caveat.FramesMissing)
	caveats.AddIf(r.hasOthers, caveat.OtherStreams)
	caveats.AddIf(r.hasSubtitles, caveat.Subtitles)
	timeline := document.Timed(v.times)
	timeline.Moments = v.moments
	const bytesPerFrame = 32
	return &document.Document{
		Format: v.name, Pages: len(v.stamps), Animated: true, Collection: true, Timeline: timeline, Caveats: caveats,
		Page: func(_ context.Context, frame int) (*document.Page, error) {
			page := header
			page.Decode = func(ctx context.Context, want raster.Want, sink raster.Sink) error {
				return v.decode(ctx, frame, want, sink)
			}
			return &page, nil
		},
		WorthKeeping: int64(bytesPerFrame * len(v.stamps)),
		Reopened:     func(blob document.Blob) { v.blob, v.cells = blob, nil },
	}, nil
}

func (v *video) list(ctx context.Context, allTracks bool) (*report, error) {
	media, err := v.runner.OpenMedia(ctx, v.blob, v.demuxer)
	if err != nil {
		return nil, err
	}
	defer media.Close()
	r, err := v.listFrames(ctx, media)
	if err == nil && allTracks && r.format.Streams > 1 {
		r.hasSubtitles, err = hasSubtitles(ctx, media)
	}
	return r, err
}

func (v *video) listFrames(ctx context.Context, media *convert.Media) (*report, error) {
	const largeFile, packetsToCompare = 128 << 20, 32
	if v.demuxer == "mov" && v.blob.Size() > largeFile {
		r, err := probe(ctx, media, packetsToCompare)
		if err != nil {
			return nil, err
		}
		if r.packets = mp4Packets(io.NewSectionReader(v.blob, 0, v.blob.Size()), r); r.packets != nil {
			return r, nil
		}
	}
	return probe(ctx, media, 0)
}

// chooseDecoder sets the model, and the decoder for WebM's alpha if this ffmpeg has it.
func (v *video) chooseDecoder(ctx context.Context) error {
	v.model, v.decoder = raster.RGB, v.stream.alphaDecoder()
	if v.decoder != "" {
		media, err := v.runner.OpenMedia(ctx, v.blob, v.demuxer)
		if err != nil {
			return err
		}
		defer media.Close()
		_, err = v.run(ctx, media, pass{size: image.Pt(1, 1), scaling: quickScaling},
			func(int, io.Reader) error { return convert.ErrEnough })
		if errors.Is(err, fault.Refused) {
			v.decoder = ""
		} else if err != nil {
			return err
		}
	}
	if v.decoder != "" || v.stream.hasAlpha() {
		v.model = raster.RGBA
	}
	return nil
}

func (v *video) decode(ctx context.Context, frame int, want raster.Want, sink raster.Sink) error {
	size := v.stream.size()
	if cell := v.takeCell(frame, want); cell != nil {
		whole := raster.Want{Region: image.Rectangle{Max: size}, Size: cell.Size()}
		return document.FromBitmap(cell).Decode(ctx, whole, raster.Drawn(whole, sink))
	}
	media, err := v.runner.OpenMedia(ctx, v.blob, v.demuxer)
	if err != nil {
		return err
	}
	defer media.Close()
	p := pass{first: frame, last: frame, size: size, scaling: fineScaling}
	attempts := []pass{p}
	if v.stream.Codec == "vp8" && frame > 0 { // Some of its packets show nothing, and the frame before stays on screen.
		attempts = append(attempts, pass{first: frame - 1, last: frame - 1, size: size, scaling: fineScaling})
	}
	if v.keyOf(frame) > 0 {
		p.fromStart = true
		attempts = append(attempts, p)
	}
	var damage []int
	for _, attempt := range attempts {
		found := false
		met, err := v.run(ctx, media, attempt, func(_ int, pixels io.Reader) error {
			found = true
			return v.sendRows(pixels, size, sink)
		})
		damage = append(damage, met...)
		if found || err != nil {
			sink.Warn(v.damageNote(damage))
			return err
		}
	}
	return whyNoFrame(damage)
}

func (v *video) sendRows(pixels io.Reader, size image.Point, sink raster.Sink) error {
	sink.Start(v.model, raster.Pixels(size))
	row := make([]byte, v.model.Channels()*size.X)
	for range size.Y {
		if _, err := io.ReadFull(pixels, row); err != nil {
			return err
		}
		sink.Row(0, row)
	}
	return nil
}
