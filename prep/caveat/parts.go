package caveat

import "fmt"

// Parts of a file that its pages leave out, or may take for something else.
var (
	Subtitles = Caveat{
		Note:   "its subtitles are not shown or read; `ffmpeg -i FILE -map 0:s:0 out.srt` saves those that are text",
		Unread: true, Undrawn: true,
	}
	OtherFrames = Caveat{
		Note: "only the first of its pictures is shown; ffmpeg can split them", Unread: true, Undrawn: true,
	}
	BandsLeftOut = Caveat{Note: "it has bands besides its colours, which no picture or value shows", Undrawn: true}
	AlphaGuessed = Caveat{Note: "a band that it does not declare is taken as alpha", Undrawn: true}
	DataLeftOver = Caveat{
		Note: "it may be damaged, with parts shifted or miscoloured: pixel data is left over", Undrawn: true,
	}
	OnlyPictures = Caveat{Note: "only its pictures are read; for the rest, use your own tool for files"}
)

const mostParts = 8 // that a note names

// CellsLeftOut names a notebook's cells with outputs that only a browser shows, and those that link to pictures.
func CellsLeftOut(outputs, links []int) Set {
	html := Caveat{
		Note: "HTML outputs, such as tables and interactive charts, are not shown: cell " +
			FirstOf(outputs, mostParts, ", "),
		Unread: true, Undrawn: true,
	}
	linked := Caveat{
		Note:   "pictures that Markdown links to are not shown: cell " + FirstOf(links, mostParts, ", "),
		Unread: true, Undrawn: true,
	}
	return If(len(outputs) > 0, html).With(If(len(links) > 0, linked)...)
}

// ArraysLeftOut names the arrays of an archive that have no page.
func ArraysLeftOut(names []string) Caveat {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = fmt.Sprintf("%.40q", name)
	}
	return Caveat{
		Note:   "arrays that are no pictures are left out: " + FirstOf(quoted, mostParts, ", "),
		Unread: true, Undrawn: true,
	}
}

// AxesTaken says what each axis of an array of this shape is taken for.
func AxesTaken(roles, shape string) Caveat {
	return Caveat{Note: "the array's shape is taken as " + roles, Names: shape}
}

// LaterPagesUnread is for a file inside another, of which only the first page can be asked for.
func LaterPagesUnread(pages int) Caveat {
	return Caveat{Note: fmt.Sprintf("this is the first of that file's %d pages; `find` searches all", pages)}
}

// InOutline is a match in a bookmark or a sheet's name. Its page counts from 0, and is below that if it has none.
func InOutline(title string, page int) Caveat {
	note := fmt.Sprintf(`the words are in its outline: "%s"`, title)
	if page >= 0 {
		note += fmt.Sprintf(", page %d", page+1)
	}
	return Caveat{Note: note, Unread: true}
}
