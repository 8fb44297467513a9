package convert

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// OCR is the format of a picture whose words Tesseract reads. The result is hOCR.
const OCR = "words in pictures"

// tesseractNames are its command and its usual locations, since its installer for Windows leaves PATH alone.
func tesseractNames(system string) []string {
	names := []string{"tesseract"}
	if system != "windows" {
		return names
	}
	for _, place := range [][2]string{{"ProgramFiles", ""}, {"LocalAppData", `\Programs`}} {
		if folder := os.Getenv(place[0]); folder != "" {
			names = append(names, folder+place[1]+`\Tesseract-OCR\tesseract.exe`)
		}
	}
	return names
}

// tessdata is the folder of languages that the user has chosen, if any. The usual one is among installed software.
func tessdata() []string {
	chosen := os.Getenv("TESSDATA_PREFIX")
	if folder, err := filepath.Abs(chosen); chosen != "" && err == nil {
		return []string{folder}
	}
	return nil
}

// tesseractVariables keep it to one thread, since its threads cost more than they gain.
func tesseractVariables() []string {
	variables := []string{"OMP_THREAD_LIMIT=1"}
	for _, folder := range tessdata() {
		variables = append(variables, "TESSDATA_PREFIX="+folder)
	}
	return variables
}

// tesseractInput is a file, since it reads stdin a byte at a time.
const tesseractInput = "in.pgm"

func tesseractFiles(j Job) map[string][]byte { return map[string][]byte{tesseractInput: j.Data} }

func tesseractArguments(j Job) []string {
	if len(j.Languages) == 0 {
		return []string{"--list-langs"}
	}
	arguments := []string{
		tesseractInput, "stdout", "-l", strings.Join(j.Languages, "+"), "--psm", strconv.Itoa(j.PageMode),
		"-c", "tessedit_create_hocr=1",
	}
	for _, setting := range j.Settings {
		arguments = append(arguments, "-c", setting)
	}
	return arguments
}
