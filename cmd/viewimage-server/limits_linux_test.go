package main

import (
	"bytes"
	"compress/zlib"
	endian "encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func pngChunk(name string, body []byte) []byte {
	chunk := slices.Concat(endian.BigEndian.AppendUint32(nil, uint32(len(body))), []byte(name), body)
	return endian.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

// interlacedPNGHeader promises a square of RGBA pixels, which has to be held whole.
func interlacedPNGHeader(side int) []byte {
	header := append(endian.BigEndian.AppendUint64(nil, uint64(side)<<32|uint64(side)), 8, 6, 0, 0, 1)
	return append([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", header)...)
}

// flatInterlacedPNG is transparent. Its side is a multiple of 8.
func flatInterlacedPNG(side int) []byte {
	var packed bytes.Buffer
	w, row := must(zlib.NewWriterLevel(&packed, zlib.BestSpeed)), make([]byte, 4*side)
	for range side {
		must(w.Write(row))
	}
	must(w.Write(make([]byte, side*15/8))) // the filter of each row of each pass
	must(0, w.Close())
	return slices.Concat(interlacedPNGHeader(side), pngChunk("IDAT", packed.Bytes()), pngChunk("IEND", nil))
}

// flatTIFF is black 16-bit RGB. All its strips share one row.
func flatTIFF(width, height int) []byte {
	out := []byte("II*\x00\x08\x00\x00\x00\x08\x00")
	const tables = 8 + 2 + 8*12 + 4
	for _, entry := range [][3]int{
		{256, 1, width}, {257, 1, height}, {258, 1, 16}, {262, 1, 2}, {273, height, tables}, {277, 1, 3}, {278, 1, 1},
		{279, height, tables + 4*height},
	} {
		out = must(endian.Append(out, endian.LittleEndian, []uint32{
			uint32(entry[0] | 4<<16), uint32(entry[1]), uint32(entry[2]),
		}))
	}
	repeated := func(v int) []byte { return bytes.Repeat(endian.LittleEndian.AppendUint32(nil, uint32(v)), height) }
	return slices.Concat(out, make([]byte, 4), repeated(tables+8*height), repeated(6*width), make([]byte, 6*width))
}

// startCapped runs the server in 2 GB of data, with the queue of a large machine.
// A cap on address space would measure nothing: Go reserves over 1 GB when idle.
func startCapped(t testing.TB) *client {
	return startCommand(t,
		exec.Command(needProgram(t, "sh"), "-c", `ulimit -d 2000000 && GOMAXPROCS=8 exec "$0" --cache-bytes 0`, binary))
}

func pastTheLimits(t testing.TB) map[string]string {
	dir := tempDir(t)
	check(t, os.Truncate(write(t, dir+"/file", fixture("quarters.png")), 256<<20+1))
	return map[string]string{
		"--max-file-bytes": dir + "/file",
		"--max-pixels":     write(t, dir+"/pixels", flatTIFF(16385, 16384)),
		"262144":           write(t, dir+"/side", flatTIFF(262145, 2)),
		"the limit is 512": write(t, dir+"/held", interlacedPNGHeader(11600)),
	}
}

func TestLimitsUnderAMemoryCap(t *testing.T) {
	heavy(t)
	c, dir := startCapped(t), tempDir(t)
	for limit, path := range pastTheLimits(t) {
		c.view(path).wantFailure(t, "exceeded the supported size limit", limit)
	}
	wantParts(t, c.view(strings.Repeat("a", 64<<20)).Line, "over the limit of 64 MiB")
	png, tiff := write(t, dir+"/a.png", flatInterlacedPNG(11584)), write(t, dir+"/a.tif", flatTIFF(16384, 16384))
	padded := write(t, dir+"/b.tif", flatTIFF(1600, 1600))
	check(t, os.Truncate(tiff, 256<<20))
	check(t, os.Truncate(padded, 256<<20))
	paths := append([]string{png, png, tiff}, slices.Repeat([]string{padded}, 8)...)
	for _, path := range paths {
		c.postView(object{"path": path})
	}
	for range paths {
		c.next().wantSize(t, 1600, 1600)
	}
	c.compare(png, png, nil).wantFailure(t, "exceeded the supported size limit")
	wantQuarters(t, c.view("quarters.png").picture(t))
}

func BenchmarkRefusals(b *testing.B) {
	c := startCapped(b)
	request := `{"id":1,"method":"` + strings.Repeat("a", 64<<20) + "\"}\n"
	b.Run("request", func(b *testing.B) {
		for b.Loop() {
			must(io.WriteString(c.in, request))
			c.next()
		}
	})
	for limit, path := range pastTheLimits(b) {
		b.Run(limit, func(b *testing.B) {
			for b.Loop() {
				c.view(path)
			}
		})
	}
}

func BenchmarkTwoHundredAtOnce(b *testing.B) {
	c, files := start(b, "--cache-bytes", "0"), must(filepath.Glob(shared(b, "bench")+"/*g"))
	for b.Loop() {
		for i := range 200 {
			c.postView(object{"path": files[i%len(files)]})
		}
		for range 200 {
			c.skipReply()
		}
	}
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", c.cmd.Process.Pid)))
	b.ReportMetric(must(strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]),
		64))*1024/1e6, "peak-MB")
}
