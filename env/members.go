package env

// judged is a policy, and the two spellings under which it has allowed a file.
type judged struct {
	judge             *judge // nil if there is no policy
	requested, target string
}

// CheckMember judges a member of the blob as if the blob were a folder. The member is a clean path with slashes. The
// error is [ErrDenied] or a [Question].
func (b *Blob) CheckMember(member string) error {
	if b.judge == nil {
		return nil
	}
	below := "/" + member
	if b.judge.syntax.windows {
		below = backslashes(below)
	}
	return b.judge.check(b.requested+below, b.target+below, false)
}
