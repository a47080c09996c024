package dicehall

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	dicehallv1 "dicehall/v1"
)

const reasonPrefix = "ERROR_REASON_"

// cutOff is what gRPC itself says when a replica is absent, hangs, stops or dies in mid-call.
// The service's own errors always have a reason.
var cutOff = []codes.Code{
	codes.Canceled, codes.DeadlineExceeded, codes.Internal, codes.Unavailable, codes.Unknown,
}

// Error is a failed call. Find it with [errors.As], and branch on Reason.
type Error struct {
	// Reason is UNSPECIFIED if nobody answered, or if the reason is newer than this client.
	Reason dicehallv1.ErrorReason
	// Code is the gRPC status code.
	Code codes.Code
	// Message is for people, and its wording may change.
	Message string
	// Metadata has details such as "current_version". If a write may or may not have been
	// applied, it has the "request_id" with which to repeat it.
	Metadata map[string]string

	foreign    bool // It came from gRPC or a proxy, with no reason.
	unanswered bool
	cause      error
}

func (e *Error) Error() string {
	if e.Reason == dicehallv1.ErrorReason_ERROR_REASON_UNSPECIFIED {
		return "dicehall: " + e.Message
	}
	return fmt.Sprintf("dicehall: %s: %s", strings.TrimPrefix(e.Reason.String(), reasonPrefix), e.Message)
}

// Unwrap returns the error of the caller's context, if that is what ended the call.
func (e *Error) Unwrap() error { return e.cause }

// GRPCStatus lets [status.Code] read the error.
func (e *Error) GRPCStatus() *status.Status { return status.New(e.Code, e.Message) }

// transient reports whether another attempt may fare better.
func (e *Error) transient() bool {
	return e.unanswered || e.Code == codes.Unavailable ||
		e.Reason == dicehallv1.ErrorReason_ERROR_REASON_OVERLOADED
}

// refusal reports whether the attempt is known to have changed nothing.
func (e *Error) refusal() bool { return !slices.Contains(cutOff, e.Code) }

// readTrailer finds the service's reason when a proxy has dropped the status's details.
func (e *Error) readTrailer(trailer metadata.MD) {
	if names := trailer.Get("dicehall-reason"); len(names) > 0 {
		e.Reason, e.foreign, e.unanswered = reasonNamed(names[0]), false, false
	}
}

func reasonNamed(name string) dicehallv1.ErrorReason {
	return dicehallv1.ErrorReason(dicehallv1.ErrorReason_value[reasonPrefix+name])
}

func newError(code codes.Code, message string) *Error {
	return &Error{Code: code, Message: message, Metadata: map[string]string{}}
}

func interrupted(ctx context.Context) *Error {
	failure := newError(status.FromContextError(ctx.Err()).Code(), ctx.Err().Error())
	failure.cause = ctx.Err()
	return failure
}

func fromStatus(address string, s *status.Status) *Error {
	failure := newError(s.Code(), s.Message())
	for _, detail := range s.Details() {
		if info, ok := detail.(*errdetails.ErrorInfo); ok && info.Domain == "dicehall" {
			failure.Reason = reasonNamed(info.Reason)
			maps.Copy(failure.Metadata, info.Metadata)
			return failure
		}
	}
	failure.foreign = true
	if slices.Contains(cutOff, s.Code()) {
		failure.unanswered = true
		failure.Message = fmt.Sprintf("No answer from a Dicehall service at %s: %s", address, s.Message())
	}
	return failure
}
