package host

func cursorRules(r *reader) Rules {
	var settings struct {
		Ignored []string `json:"cursor.general.globalCursorIgnoreList"`
	}
	apps := bySystem(r.configHome(), join(r.Home, "Library", "Application Support"), r.variable("APPDATA"))
	file := join(apps, "Cursor", "User", "settings.json")
	r.decode(file, r.text(file), &settings)
	all := ignoreFiles{names: []string{".cursorignore"}}.rules(r)
	for _, folder := range r.folders() {
		all = append(all, newNestedIgnores(".cursorignore", folder, parsePatterns(settings.Ignored), nil))
	}
	return all
}
