package dicehall

import (
	"context"
	"io"
	"iter"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	dicehallv1 "dicehall/v1"
)

// streamingCall is a method of the generated stub.
type streamingCall[Request, Reply any] func(
	dicehallv1.GameServiceClient, context.Context, Request, ...grpc.CallOption,
) (grpc.ServerStreamingClient[Reply], error)

// follow yields a stream's messages. When the stream breaks, goes silent or ends before mayEnd allows,
// follow sends the request again as it then is. gRPC's keepalive replaces a dead connection.
func follow[Request proto.Message, Reply any](
	ctx context.Context, conn *connection, call streamingCall[Request, Reply], request Request,
	heartbeat time.Duration, mayEnd func() bool,
) iter.Seq2[*Reply, *Error] {
	return func(yield func(*Reply, *Error) bool) {
		stub, retries := dicehallv1.NewGameServiceClient(conn.channel), newRetries(conn.timeout)

		// attempt returns what broke the stream, or nil if it is over or the consumer has had enough.
		attempt := func() *Error {
			watched, cancel := context.WithCancel(ctx)
			defer cancel()
			watchdog := time.AfterFunc(retries.attemptTimeout(), cancel)
			defer watchdog.Stop()
			stream, err := call(stub, watched, request)
			for err == nil {
				var reply *Reply
				if reply, err = stream.Recv(); err == nil {
					watchdog.Stop()
					retries.endless, retries.pause = true, firstPause
					if !yield(reply, nil) {
						return nil
					}
					watchdog.Reset(heartbeat * 5 / 2) // By then, two heartbeats have been missed.
				}
			}
			switch {
			case watched.Err() != nil:
				err = status.Error(codes.DeadlineExceeded, "a message is overdue")
			case err == io.EOF && mayEnd():
				return nil
			case err == io.EOF:
				err = status.Error(codes.Unavailable, "the stream ended early")
			}
			failure := conn.explain(ctx, err)
			if failure.foreign && stream != nil {
				failure.readTrailer(stream.Trailer())
			}
			return failure
		}

		failure := unsendable(request)
		for failure == nil {
			broken := attempt()
			if broken == nil {
				return
			}
			failure = retries.pauseAfter(ctx, broken)
		}
		yield(nil, failure)
	}
}
