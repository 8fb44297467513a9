package schema_test

import (
	"fmt"

	"viewimage/schema"
)

func ExampleTools() {
	settings := schema.Settings{
		Tools: []string{schema.CompareImages, schema.ViewImage}, Environments: []string{"local"},
	}
	for _, tool := range schema.Tools(settings) {
		fmt.Println(tool.Name)
	}
	// Output:
	// view_image
	// compare_images
}
