package prep

import "testing"

func TestMain(m *testing.M) {
	TakeOverIfWorker()
	m.Run()
}
