package child_test

import (
	"context"
	"fmt"

	"viewimage/env/child"
)

func Example() {
	out := child.Output{Limit: 1024}
	var message child.Message
	cmd := child.Command(context.Background(), "go", "env", "GOOS")
	cmd.Stdout, cmd.Stderr = &out, &message
	if err := cmd.Run(); err != nil {
		fmt.Println(err, message.String())
		return
	}
	fmt.Printf("%s", out.Data)
}

func ExampleOutput() {
	out := child.Output{Limit: 5}
	fmt.Fprint(&out, "four")
	_, err := fmt.Fprint(&out, "more")
	fmt.Println(string(out.Data), out.Full, err)
	// Output: four true it printed too much
}
