package dicehall

import (
	"context"
	"io"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	dicehallv1 "dicehall/v1"
)

// slowCalls may spend the whole timeout on one attempt.
var slowCalls = map[string]bool{
	dicehallv1.GameService_ExportGame_FullMethodName: true,
	dicehallv1.GameService_ImportGame_FullMethodName: true,
}

// connection lies between the generated stub and gRPC, so every call passes through it.
type connection struct {
	channel *grpc.ClientConn
	timeout time.Duration
}

// Invoke makes a unary call, again and again if need be.
func (c *connection) Invoke(
	ctx context.Context, method string, args, reply any, options ...grpc.CallOption,
) error {
	request := clone(args.(proto.Message))
	if failure := unsendable(request); failure != nil {
		return failure
	}
	fillEntropy(request)
	requestID := fillRequestID(request)
	retries := newRetries(c.timeout)
	if method == dicehallv1.GameService_SendSignal_FullMethodName {
		// It has no request id, so a second attempt could show it twice.
		retries.perAttempt, retries.once = c.timeout, true
	}
	if slowCalls[method] {
		retries.perAttempt = c.timeout
	}
	for first := true; ; first = false {
		attempt, cancel := context.WithTimeout(ctx, retries.attemptTimeout())
		err := c.channel.Invoke(attempt, method, request, reply, options...)
		cancel()
		if err == nil {
			return nil
		}
		if failure := retries.pauseAfter(ctx, c.explain(ctx, err)); failure != nil {
			// With the id, the caller can safely repeat a write whose fate is unknown.
			if requestID != "" && !(first && failure.refusal()) {
				failure.Metadata["request_id"] = requestID
			}
			return failure
		}
	}
}

// NewStream opens a stream that does not resume. Watch and Feed are those that do.
func (c *connection) NewStream(
	ctx context.Context, desc *grpc.StreamDesc, method string, options ...grpc.CallOption,
) (grpc.ClientStream, error) {
	opened, err := c.channel.NewStream(ctx, desc, method, options...)
	if err != nil {
		return nil, c.explain(ctx, err)
	}
	return &stream{opened, ctx, c}, nil
}

// explain turns gRPC's error into ours. The context is the caller's, never an attempt's.
func (c *connection) explain(ctx context.Context, err error) *Error {
	if ctx.Err() != nil {
		return interrupted(ctx)
	}
	if c.channel.GetState() == connectivity.Shutdown {
		return newError(codes.Canceled, "The client is closed")
	}
	return fromStatus(c.channel.Target(), status.Convert(err))
}

type stream struct {
	grpc.ClientStream
	ctx  context.Context
	conn *connection
}

func (s *stream) SendMsg(message any) error {
	request := clone(message.(proto.Message))
	fillEntropy(request)
	return s.explain(s.ClientStream.SendMsg(request))
}

func (s *stream) RecvMsg(message any) error {
	return s.explain(s.ClientStream.RecvMsg(message))
}

func (s *stream) explain(err error) error {
	if err == nil || err == io.EOF {
		return err
	}
	return s.conn.explain(s.ctx, err)
}
