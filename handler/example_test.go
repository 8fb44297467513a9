package handler_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"path/filepath"
	"time"

	"viewimage/env"
	"viewimage/handler"
	"viewimage/schema"
)

func ExampleHandler_Call() {
	folder, err := filepath.Abs("../testdata")
	if err != nil {
		log.Fatal(err)
	}
	h := handler.New(handler.Settings{
		Environments: []env.Config{{ID: "local", Cwd: folder}},
		Tools:        schema.Names(),
		MaxFileBytes: 1 << 28, MaxPixels: 1 << 28, Timeout: time.Minute,
	})
	defer h.Close()
	result := h.Call(context.Background(), handler.Call{
		Tool: schema.ViewImage, Arguments: json.RawMessage(`{"path": "hello.png"}`),
	})
	fmt.Println(result.Info.Sent.MIME, result.Info.Notes[0])
	// Output: image/png resized from 2304x864 to 2048x768; multiply coordinates by 1.125
}
