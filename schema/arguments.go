package schema

// ViewArguments are the arguments of view_image.
type ViewArguments struct {
	Path          string `json:"path"`
	Detail        string `json:"detail,omitempty" jsonschema:"enum=high,enum=original"`
	EnvironmentID string `json:"environment_id,omitempty"`
}

// InspectArguments are the arguments of inspect_image.
type InspectArguments struct {
	Path          string   `json:"path"`
	Region        *Region  `json:"region,omitempty"`
	Units         string   `json:"units,omitempty" jsonschema:"enum=source,enum=view"`
	Tile          *int     `json:"tile,omitempty" jsonschema:"minimum=1"`
	Page          *int     `json:"page,omitempty" jsonschema:"minimum=1"`
	Sheet         bool     `json:"sheet,omitempty"`
	Grid          bool     `json:"grid,omitempty"`
	Points        []Point  `json:"points,omitempty"`
	Order         string   `json:"order,omitempty" jsonschema:"enum=name,enum=newest"`
	Time          *float64 `json:"time,omitempty"`
	Until         float64  `json:"until,omitempty"`
	MaxSide       int      `json:"max_side,omitempty"`
	Rotate        int      `json:"rotate,omitempty"`
	Levels        string   `json:"levels,omitempty"`
	ViewportWidth int      `json:"viewport_width,omitempty"`
	Password      string   `json:"password,omitempty"`
	EnvironmentID string   `json:"environment_id,omitempty"`
}

// MaxPoints bounds InspectArguments.Points.
const MaxPoints = 64

// Point is a pixel. Pointers tell 0 from a field that was left out. Fractions
// are accepted, since callers compute coordinates.
type Point struct {
	X *float64 `json:"x"`
	Y *float64 `json:"y"`
}

// Region is a rectangle, from its top left corner.
type Region struct {
	Point
	Width  *float64 `json:"width"`
	Height *float64 `json:"height"`
}

// CompareArguments are the arguments of compare_images.
type CompareArguments struct {
	Before             string   `json:"before"`
	After              string   `json:"after"`
	Threshold          int      `json:"threshold,omitempty" jsonschema:"maximum=255"`
	Ignore             []Region `json:"ignore,omitempty"`
	Page               *int     `json:"page,omitempty"`
	Exact              bool     `json:"exact,omitempty"`
	Password           string   `json:"password,omitempty"`
	Cursor             string   `json:"cursor,omitempty"`
	EnvironmentID      string   `json:"environment_id,omitempty"`
	AfterEnvironmentID string   `json:"after_environment_id,omitempty"`
}

// ReadArguments are the arguments of read_document.
type ReadArguments struct {
	Path          string `json:"path"`
	Page          *int   `json:"page,omitempty" jsonschema:"minimum=1"`
	Find          string `json:"find,omitempty"`
	Hidden        bool   `json:"hidden,omitempty"`
	ViewportWidth int    `json:"viewport_width,omitempty"`
	Password      string `json:"password,omitempty"`
	Cursor        string `json:"cursor,omitempty"`
	EnvironmentID string `json:"environment_id,omitempty"`
}

// Output is the structuredContent of a result in code mode.
type Output struct {
	ImageURL string `json:"image_url,omitempty" jsonschema:"required"`
	Detail   string `json:"detail,omitempty" jsonschema:"required,enum=high,enum=original"`
	Text     string `json:"text,omitempty" jsonschema:"required"` // of read_document alone
}
