// Calls the HTTP port with connect-go. test_connect_clients.py says what it prints.
package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"

	"connectrpc.com/connect"

	v1 "dicehall/v1"
)

func client[Request, Response any](
	method string, options []connect.ClientOption,
) *connect.Client[Request, Response] {
	url := os.Args[1] + "/dicehall.v1.GameService/" + method
	return connect.NewClient[Request, Response](http.DefaultClient, url, options...)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func refusal(err error) string {
	var refused *connect.Error
	if !errors.As(err, &refused) {
		panic(err)
	}
	return refused.Code().String() + ":" + strings.Join(refused.Meta().Values("dicehall-reason"), ",")
}

func probe(options ...connect.ClientOption) {
	ctx := context.Background()
	get := client[v1.GetGameRequest, v1.GetGameResponse]("GetGame", options)
	watch := client[v1.WatchGameRequest, v1.WatchGameResponse]("WatchGame", options)

	got := must(get.CallUnary(ctx, connect.NewRequest(&v1.GetGameRequest{GameId: os.Args[2]})))
	seen := must(watch.CallServerStream(ctx, connect.NewRequest(&v1.WatchGameRequest{GameId: os.Args[2]})))
	var watched string
	for seen.Receive() {
		watched = seen.Msg().Game.Id
	}
	must(0, seen.Err())

	_, err := get.CallUnary(ctx, connect.NewRequest(&v1.GetGameRequest{GameId: "nowhere"}))
	missing := must(watch.CallServerStream(ctx, connect.NewRequest(&v1.WatchGameRequest{GameId: "nowhere"})))
	missing.Receive()
	fmt.Println(got.Msg.Game.Id, watched, refusal(err), refusal(missing.Err()))
}

func main() {
	probe()
	probe(connect.WithSendGzip(), connect.WithProtoJSON())
	probe(connect.WithGRPCWeb())
	probe(connect.WithGRPCWeb(), connect.WithSendGzip())
}
