package convert

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"viewimage/env/fault"
)

// Office is the format of every file that LibreOffice converts.
const Office = "office"

// libreOfficeNames are its commands and its usual locations.
func libreOfficeNames(system string) []string {
	names := []string{"soffice", "libreoffice"}
	switch system {
	case "darwin":
		const program = "/Applications/LibreOffice.app/Contents/MacOS/soffice"
		names = append(names, program)
		if home, err := os.UserHomeDir(); err == nil {
			names = append(names, home+program)
		}
	case "windows":
		for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)"} {
			if folder := os.Getenv(variable); folder != "" {
				names = append(names, folder+`\LibreOffice\program\soffice.com`) // the one that waits
			}
		}
	default:
		names = append(names, "org.libreoffice.LibreOffice")
	}
	return names
}

// LacksMath reports whether LibreOffice is known to be installed without the part that draws equations.
func LacksMath() bool {
	program, _ := filepath.EvalSymlinks(programFor(Office).Path()) // without it, nothing is found below
	has := func(part string) bool {
		_, err := os.Stat(filepath.Join(program, "..", "..", "share", "registry", part+".xcd"))
		return err == nil
	}
	return has("main") && !has("math")
}

// LibreOffice names its output after its input.
const libreOfficeOutput = "document."

func libreOfficeInput(j Job) string { return "document." + j.Extension }

// notOpened names both causes, since LibreOffice says the same for each.
func notOpened(j Job) error {
	return fault.Refused.Errorf(
		"LibreOffice could not open it, or lacks the Writer, Impress or Calc that %s needs",
		j.Extension,
	)
}

func libreOfficeArguments(j Job) []string {
	target := j.Target
	if j.WholeSheets { // this is no setting of the profile
		target += `:calc_pdf_Export:{"SinglePageSheets":{"type":"boolean","value":"true"}}`
	}
	return []string{
		"-env:UserInstallation=" + fileURL(filepath.Join(j.folder, "profile")),
		"--headless", "--norestore", "--nolockcheck", "--nodefault", "--nologo",
		"--infilter=" + j.Filter, "--convert-to", target, "--outdir", j.folder,
		filepath.Join(j.folder, libreOfficeInput(j)),
	}
}

// noProxy is no valid host, so a request through it fails before anything is looked up or sent.
const noProxy = "[no network]"

type libreOfficeSetting struct{ path, name, value string }

// asAnAmerican keeps the machine's country out of a workbook's formats.
var asAnAmerican = libreOfficeSetting{"Setup/L10N", "ooSetupSystemLocale", "en-US"}

var libreOfficeSettings = []libreOfficeSetting{
	{"Office.Common/Security/Scripting", "DisableMacrosExecution", "true"},
	{"Office.Common/Security/Scripting", "MacroSecurityLevel", "3"},
	{"Office.Common/Security/Scripting", "DisableActiveContent", "true"},
	{"Office.Common/Security/Scripting", "BlockUntrustedRefererLinks", "true"},
	// Each of these four means "never", in the numbering of the type that LibreOffice reads it into.
	{"Office.Writer/Content/Update", "Link", "0"},        // UpdateLinks, in sw/inc/linkenum.hxx
	{"Office.Calc/Content/Update", "Link", "1"},          // ScLkUpdMode
	{"Office.Calc/Formula/Load", "OOXMLRecalcMode", "1"}, // ScRecalcOptions
	{"Office.Calc/Formula/Load", "ODFRecalcMode", "1"},
	{"Office.Common/Misc", "UseLocking", "false"},
	{"Office.Common/Misc", "UseOpenCL", "false"},
	{"Office.Common/Misc", "CrashReport", "false"},
	{"Office.Common/Filter/PDF/Export", "ExportHiddenSlides", "true"}, // so that page N is slide N
	{"Office.Common/Filter/PDF/Export", "ReduceImageResolution", "false"},
	{"Office.Common/Filter/PDF/Export", "UseLosslessCompression", "true"},
	{"Office.Common/Filter/PDF/Export", "ExportFormFields", "false"},
	{"Inet/Settings", "ooInetProxyType", "2"},
	{"Inet/Settings", "ooInetHTTPProxyName", noProxy},
	{"Inet/Settings", "ooInetHTTPProxyPort", "1"},
	{"Inet/Settings", "ooInetHTTPSProxyName", noProxy},
	{"Inet/Settings", "ooInetHTTPSProxyPort", "1"},
	{"Inet/Settings", "ooInetFTPProxyName", noProxy},
	{"Inet/Settings", "ooInetFTPProxyPort", "1"},
	{"Setup/Office", "ooSetupInstCompleted", "true"}, // so that it copies no templates into the profile
}

// libreOfficeFiles are the document, and a profile that lasts for this one run.
func libreOfficeFiles(j Job) map[string][]byte {
	var settings strings.Builder
	settings.WriteString(`<?xml version="1.0" encoding="UTF-8"?>` +
		`<oor:items xmlns:oor="http://openoffice.org/2001/registry">`)
	all := libreOfficeSettings
	if j.Target == "xlsx" {
		all = append(slices.Clip(all), asAnAmerican)
	}
	for _, s := range all {
		const item = `<item oor:path="/org.openoffice.%s">` +
			`<prop oor:name="%s" oor:op="fuse"><value>%s</value></prop></item>`
		fmt.Fprintf(&settings, item, s.path, s.name, s.value)
	}
	settings.WriteString("</oor:items>")
	return map[string][]byte{
		libreOfficeInput(j): j.Data, "profile/user/registrymodifications.xcu": []byte(settings.String()),
	}
}

func fileURL(path string) string {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return address.String()
}
