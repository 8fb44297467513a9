package child

import "testing"

func TestHeldMemoryCountsSwapButNotMappedFiles(t *testing.T) {
	const status = "Name:\tdjxl\nVmSize:\t 9000000 kB\nVmRSS:\t    7021 kB\nRssAnon:\t       1 kB\n" +
		"RssFile:\t    7000 kB\nRssShmem:\t      20 kB\nVmSwap:\t     300 kB\n"
	if got := heldMemory(status); got != 321<<10 {
		t.Errorf("got %d", got)
	}
}
