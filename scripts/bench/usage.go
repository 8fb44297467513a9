package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var peakKilobytes = regexp.MustCompile(`VmHWM:\s*(\d+)`)

// usageOf adds up the CPU time and the peak memory of a process and its descendants. One that has ended gives nothing.
func usageOf(pid int) (o outcome) {
	read := func(path string) string {
		text, _ := os.ReadFile(path)
		return string(text)
	}
	folder := fmt.Sprint("/proc/", pid)
	_, stat, _ := strings.Cut(read(folder+"/stat"), ") ")
	peak := peakKilobytes.FindStringSubmatch(read(folder + "/status"))
	if stat == "" || peak == nil {
		return o
	}
	// These are its own user and system time, and then those of its ended children, in hundredths.
	for _, field := range strings.Fields(stat)[11:15] {
		o.cpu += time.Duration(must(strconv.Atoi(field))) * 10 * time.Millisecond
	}
	o.peakMB = must(strconv.ParseFloat(peak[1], 64)) * 1024 / 1e6
	for _, list := range must(filepath.Glob(folder + "/task/*/children")) {
		for child := range strings.FieldsSeq(read(list)) {
			used := usageOf(must(strconv.Atoi(child)))
			o.cpu, o.peakMB = o.cpu+used.cpu, o.peakMB+used.peakMB
		}
	}
	return o
}
