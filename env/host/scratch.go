package host

// scratch is where a host keeps pasted pictures and its agent's working files.
type scratch struct {
	about string
	holds func(p Place, path string) bool
}

// Scratch says in a few words where the host's scratch folder is, if it has one.
func (h Host) Scratch() string { return h.scratch.about }

// InScratch says whether a clean, absolute path lies in the host's scratch folder.
func (h Host) InScratch(p Place, path string) bool {
	return h.scratch.holds != nil && h.scratch.holds(p, path)
}
