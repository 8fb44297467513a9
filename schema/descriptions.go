package schema

// descriptions are what the model is told about the fields of a struct, by their names in JSON.
type descriptions map[string]string

var viewFields = descriptions{
	"path":           "Path of the file, absolute or relative to the working directory.",
	"detail":         "high is the default; original keeps the resolution, up to a larger budget.",
	"environment_id": "Where the file is. Leave it out for the primary environment.",
}

var inspectFields = descriptions{
	"path":           "A file, folder or glob.",
	"region":         "The part to show, cut from the full-size source and magnified if small.",
	"units":          "Pixels of the source (default), or of the picture that view_image sends.",
	"tile":           "Tile N of a large image at full size, in reading order.",
	"page":           "Page, frame or file N.",
	"sheet":          "A numbered contact sheet of the pages or frames.",
	"grid":           "Add rulers in source pixels.",
	"points":         "Report the exact colours and raw values here.",
	"order":          "Of a folder. newest with page 1 is the latest file.",
	"time":           "The frame at this many seconds.",
	"until":          "A sheet of the span from time to this many seconds.",
	"max_side":       "A smaller, cheaper picture.",
	"rotate":         "90, 180 or 270, clockwise.",
	"levels":         "For data: auto, labels (a colour for each value), none or MIN..MAX.",
	"environment_id": "Leave it out for the primary environment.",
}

var compareFields = descriptions{
	"before":               "Path of the earlier image.",
	"after":                "Path of the later image.",
	"threshold":            "Ignore differences up to this much in a channel. Default 0.",
	"environment_id":       "Leave it out for the primary environment.",
	"after_environment_id": "Where after is, if elsewhere.",
}

var readFields = descriptions{
	"page": "Start at page N.",
	"find": "List where these words are, with rectangles.",
}

var outputFields = descriptions{
	"image_url": "The image as a data URL.",
}
