package convert

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"viewimage/env/child"
	"viewimage/env/child/scratch"
	"viewimage/env/fault"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/document"
)

// The formats by which ffmpeg and ffprobe stand in the table.
const (
	VideoFrames = "video"
	VideoTimes  = "video timing"
)

// Media is one file that ffmpeg and ffprobe may read. It holds one of the runner's slots until it is closed.
type Media struct {
	runner  *Runner
	demuxer string
	file    *os.File        // the user's file, or nil if the programs read a copy
	folder  *scratch.Folder // where the copy is
}

// OpenMedia makes a blob ready to be read with one of ffmpeg's demuxers.
func (r *Runner) OpenMedia(ctx context.Context, blob document.Blob, demuxer string) (*Media, error) {
	for _, format := range []string{VideoFrames, VideoTimes} {
		if programFor(format).Path() == "" {
			return nil, Missing(format)
		}
	}
	if err := admit.Acquire(ctx, r.slots, 1); err != nil {
		return nil, err
	}
	m := &Media{runner: r, demuxer: demuxer}
	if local, ok := blob.(document.Local); ok && local.File() != nil {
		m.file = duplicate(local.File())
	}
	if m.file == nil {
		if err := m.copyFrom(ctx, blob); err != nil {
			m.Close()
			return nil, err
		}
	}
	return m, nil
}

func programFor(format string) Program {
	return Programs[slices.IndexFunc(Programs, func(p Program) bool { return slices.Contains(p.Formats, format) })]
}

func (m *Media) copyPath() string { return filepath.Join(m.folder.Path, "in") }

func (m *Media) copyFrom(ctx context.Context, blob document.Blob) (err error) {
	if m.folder, err = makeFolder(confinedFolder(programFor(VideoFrames).Path())); err != nil {
		return err
	}
	fault := func(err error) error { return folderFault(filepath.Dir(m.folder.Path), err) }
	file, err := os.Create(m.copyPath())
	if err != nil {
		return fault(err)
	}
	defer file.Close()
	buffer := make([]byte, min(blob.Size(), 1<<20))
	for offset := int64(0); offset < blob.Size() && ctx.Err() == nil; offset += int64(len(buffer)) {
		part := buffer[:min(int64(len(buffer)), blob.Size()-offset)]
		if n, err := blob.ReadAt(part, offset); n < len(part) {
			return err
		}
		if _, err := file.Write(part); err != nil {
			return fault(err)
		}
	}
	return ctx.Err()
}

// Close removes the copy and frees the slot.
func (m *Media) Close() {
	if m.file != nil {
		m.file.Close()
	}
	if m.folder != nil {
		m.folder.Remove()
	}
	m.runner.slots.Release(1)
}

// Readers is how many programs may read at once. On macOS they would share one position in a file that is handed over.
func (m *Media) Readers() int {
	if m.file != nil && runtime.GOOS != "linux" {
		return 1
	}
	return min(runtime.NumCPU(), 4)
}

// command names the demuxer, so that no content can pass for a playlist and lead to other files.
func (m *Media) command(ctx context.Context, p Program, before, after []string) (*child.Cmd, error) {
	limits := p.limits()
	argv := append([]string{p.Path(), "-protocol_whitelist", "file", "-f", m.demuxer}, before...)
	if m.demuxer == "mov" {
		argv = append(argv, "-enable_drefs", "0") // tracks that are kept in other files
	}
	if m.file == nil {
		limits.Read = []string{m.copyPath()}
		return child.Confined(ctx, limits, slices.Concat(argv, []string{"-i", "file:" + m.copyPath()}, after)...), nil
	}
	cmd := child.Confined(ctx, limits, slices.Concat(argv, []string{"-i", "file:/dev/fd/3"}, after)...)
	cmd.ExtraFiles = []*os.File{m.file}
	_, err := m.file.Seek(0, io.SeekStart)
	return cmd, err
}

// ErrEnough is what a reader of a program's output returns to end the program early, with success.
var ErrEnough = errors.New("no more output is needed")

// Probe runs ffprobe, and gives read its output. It returns the end of ffprobe's complaints, which may quote the file.
func (m *Media) Probe(ctx context.Context, options []string, read func(io.Reader) error) (string, error) {
	var said child.Message
	err := m.run(ctx, VideoTimes, []string{"-v", "error"}, options, &said,
		func(stdout, _ io.Reader) error { return read(stdout) })
	return said.String(), err
}

// Decode runs ffmpeg with options for its input and its output, and gives read both of its streams.
// Stderr has its warnings.
func (m *Media) Decode(ctx context.Context, input, output []string, read func(stdout, stderr io.Reader) error) error {
	input = append([]string{"-nostdin", "-nostats", "-v", "repeat+warning"}, input...)
	return m.run(ctx, VideoFrames, input, output, nil, read)
}

// run sends stderr to said, or else to read. read must reach the end of the output, or return an error.
func (m *Media) run(
	ctx context.Context, format string, before, after []string, said io.Writer,
	read func(stdout, stderr io.Reader) error,
) error {
	running, stop := context.WithCancel(ctx)
	defer stop()
	program := programFor(format)
	path := program.Path()
	cmd, err := m.command(running, program, before, after)
	if err != nil {
		return startFault(path, err)
	}
	var stderr io.Reader
	stdout, err := cmd.StdoutPipe()
	cmd.Stderr = said
	if err == nil && said == nil {
		stderr, err = cmd.StderrPipe()
	}
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return cmp.Or(ctx.Err(), startFault(path, err))
	}
	readErr := read(stdout, stderr)
	// If the output just ended, the program's status tells why.
	isStopped := readErr != nil && !errors.Is(readErr, io.EOF) && !errors.Is(readErr, io.ErrUnexpectedEOF)
	if isStopped {
		stop()
	}
	waitErr := cmd.Wait()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(waitErr, child.ErrMemory):
		return overMemory(filepath.Base(path))
	case errors.Is(readErr, ErrEnough):
		return nil
	case isStopped || waitErr == nil:
		return readErr
	}
	return mediaFault(path, program, cmd.ProcessState)
}

// mediaFault allows for ffmpeg 6.1 and later, which exit with an error's number: its low byte, or all of it on Windows.
func mediaFault(path string, p Program, state *os.ProcessState) error {
	const firstWindowsCrash, lastWindowsCrash = 0xC0000000, 0xC000FFFF
	status := int64(state.ExitCode())
	if status > 255 && (status < firstWindowsCrash || status > lastWindowsCrash) {
		return fault.Refused.Errorf("%s could not decode it", p.Names[0])
	}
	return exitFault(path, p, state, "")
}
