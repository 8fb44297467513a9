package revision

import "slices"

// slideToPageStart moves a gap that only one side has, and that starts with the last words of a page, on to the next
// page if the same words follow it. So a page that ends like the one before it comes or goes in one piece.
func (r *Revision) slideToPageStart(g *gap, stream [2][]int) {
	side := slices.IndexFunc(g.words[:], func(words []int) bool { return len(words) > 0 })
	if side < 0 || len(g.words[1-side]) > 0 {
		return
	}
	all, words := r.Words[side], g.words[side]
	early := slices.IndexFunc(words, func(i int) bool { return all[i].Page != all[words[0]].Page })
	start, _ := slices.BinarySearch(stream[side], words[0])
	end := start + len(words)
	if early < 0 || end+early > len(stream[side]) {
		return
	}
	lastPage, following := all[words[len(words)-1]].Page, stream[side][end:end+early]
	endsPage := end+early == len(stream[side]) || all[stream[side][end+early]].Page != lastPage
	if !endsPage || !slices.EqualFunc(words[:early], following, func(a, b int) bool {
		return all[a].key == all[b].key && all[a].Partner == None && all[b].Partner != None && all[b].Page == lastPage
	}) {
		return
	}
	for n, i := range following {
		partner := all[i].Partner
		all[i].Partner, all[words[n]].Partner, r.Words[1-side][partner].Partner = None, partner, words[n]
	}
	g.words[side] = stream[side][start+early : end+early]
}
