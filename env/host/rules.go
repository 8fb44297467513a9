package host

// Verdict is what a host's rules say of a path. The stricter one is the greater.
type Verdict int

// Allow means only that no rule objects.
const (
	Allow Verdict = iota
	Ask
	Deny
)

func (v Verdict) String() string { return [...]string{"allow", "ask", "deny"}[v] }

// guard is how a host keeps files from its agent.
type guard struct {
	about string
	read  func(*reader) Rules
}

// Rules are a host's denials at one moment. The zero Rules allow everything.
type Rules []judge

type judge interface {
	judge(path string, isFolder bool) Verdict
}

// Guarded says in a few words which of the host's rules hold, if any do.
func (h Host) Guarded() string { return h.guard.about }

// Rules reads the host's rules afresh. With an error, which names the file at fault, they deny everything.
func (h Host) Rules(p Place) (Rules, error) {
	if h.guard.read == nil {
		return nil, nil
	}
	r := reader{Place: p}
	rules := h.guard.read(&r)
	if r.err != nil {
		return Rules{everywhere(Deny)}, r.err
	}
	return rules, nil
}

// Judge gives the strictest verdict on a clean, absolute path. A folder is denied only if all below it is.
// It touches no file but those of rules, and is safe for concurrent use.
func (r Rules) Judge(path string, isFolder bool) (v Verdict) {
	for _, j := range r {
		v = max(v, j.judge(path, isFolder))
	}
	return v
}

// everywhere is a rule for the host's read tool as a whole.
type everywhere Verdict

func (e everywhere) judge(string, bool) Verdict { return Verdict(e) }
