package main

import (
	"os"
	"path/filepath"
	"testing"
)

// glutton holds 40 MB, and starts 120 children that share it. Each counts it in full, so together they pass the limit
// while the machine spends little.
const glutton = `PATH=/usr/bin:/bin
		held=$(head -c 40000000 /dev/zero | tr '\0' x)
		for i in $(seq 120); do (sleep 600; :) & done
		wait`

func TestConverterIsHeldToTheMemoryLimit(t *testing.T) {
	t.Parallel()
	needPrograms(t, "sh", "head", "tr", "seq", "sleep")
	video := write(t, filepath.Join(tempDir(t), "a.flv"), []byte("FLV\x01\x01\x00\x00\x00\x09\x00\x00\x00\x00"))
	for program, path := range map[string]string{"djxl": "quarters.jxl", "ffprobe": video} {
		dir, temporary := tempDir(t), tempDir(t)
		script(t, filepath.Join(dir, "ffmpeg"), "exit 1")
		script(t, filepath.Join(dir, program), glutton)
		cmd := serverWithPath(dir)
		cmd.Env = append(cmd.Env, "TMPDIR="+temporary)
		c := startCommand(t, cmd)
		c.view(path).wantFailure(t, "exceeded the supported size limit", program, "more than 4096 MiB of memory")
		eventually(t, "its children are gone", func() bool { return processesNaming(dir) == nil })
		if left := must(os.ReadDir(temporary)); len(left) > 0 {
			t.Errorf("%s left %v", program, left)
		}
		wantQuarters(t, c.view("quarters.png").picture(t))
	}
}
