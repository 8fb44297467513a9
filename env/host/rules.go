package host

import "strings"

// Verdict is what a host's rules say of a path. The stricter one is the greater.
type Verdict int

// Allow means only that no rule objects.
const (
	Allow Verdict = iota
	Ask
	Deny
)

func (v Verdict) String() string { return [...]string{"allow", "ask", "deny"}[v] }

// guard is one kind of rule file.
type guard struct {
	about string
	read  func(Place) (Rules, error)
}

// Rules are a host's denials at one moment. The zero Rules allow everything.
type Rules []judge

type judge interface {
	judge(path string, isFolder bool) Verdict
}

// Guarded says in a few words which of the host's rules hold, if any do.
func (h Host) Guarded() string {
	var all []string
	for _, g := range h.guards {
		all = append(all, g.about)
	}
	return strings.Join(all, " and ")
}

// Rules reads the host's rules afresh. Its error names the file that cannot be understood.
func (h Host) Rules(p Place) (all Rules, err error) {
	for _, g := range h.guards {
		rules, err := g.read(p)
		if err != nil {
			return nil, err
		}
		all = append(all, rules...)
	}
	return all, nil
}

// Judge gives the strictest verdict on a clean, absolute path. A folder is denied only if all below it is.
// It touches no file, and is safe for concurrent use.
func (r Rules) Judge(path string, isFolder bool) (v Verdict) {
	for _, j := range r {
		v = max(v, j.judge(path, isFolder))
	}
	return v
}
