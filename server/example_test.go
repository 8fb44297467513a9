package server_test

import (
	"context"
	"log"
	"os"
	"strings"

	"viewimage/server"
)

func ExampleServer_Serve() {
	requests := strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"ping"}`)
	if err := server.New(server.Settings{}).Serve(context.Background(), requests, os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output: {"jsonrpc":"2.0","id":1,"result":{}}
}
