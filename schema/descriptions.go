package schema

// descriptions are what the model is told about the fields of a struct, by their names in JSON.
type descriptions map[string]string

var viewFields = descriptions{
	"path":           "Absolute, or from the working directory.",
	"detail":         "Default: high. original keeps more resolution.",
	"environment_id": "Default: the first.",
}

var inspectFields = descriptions{
	"region":         "Show this at full detail.",
	"units":          "view: in pixels of what view_image sends.",
	"tile":           "Tile N of a large image.",
	"page":           "Page, frame or file N.",
	"sheet":          "All pages, or a region of each.",
	"grid":           "Add rulers.",
	"points":         "Give colours and raw values here.",
	"order":          "Of a folder.",
	"time":           "The frame at this second.",
	"until":          "A sheet from time to this second.",
	"max_side":       "A smaller, cheaper picture.",
	"rotate":         "90, 180 or 270, clockwise.",
	"levels":         "For data: auto, labels, none or MIN..MAX.",
	"viewport_width": "Of a web page.",
}

var compareFields = descriptions{
	"threshold": "Ignore this much in a channel.",
	"ignore":    "Parts of after.",
	"exact":     "Align and forgive nothing.",
}

var readFields = descriptions{
	"page":   "Start at page N.",
	"find":   "List where these words are.",
	"hidden": "Include unseen text.",
}
