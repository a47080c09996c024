package dicehall

import (
	"crypto/rand"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"
	"google.golang.org/protobuf/reflect/protoreflect"

	dicehallv1 "dicehall/v1"
)

// clone differs from proto.Clone in making an empty message of nil, so that it can be filled in.
func clone[M proto.Message](message M) M {
	fresh := message.ProtoReflect().Type().New().Interface()
	proto.Merge(fresh, message)
	return fresh.(M)
}

// unsendable finds what gRPC would report as INTERNAL, which looks worth retrying.
func unsendable(request proto.Message) *Error {
	if _, err := proto.Marshal(request); err != nil {
		failure := newError(codes.InvalidArgument, "The request cannot be sent: "+err.Error())
		failure.Reason = dicehallv1.ErrorReason_ERROR_REASON_INVALID_REQUEST
		return failure
	}
	return nil
}

// fillRequestID makes a write safe to repeat. It returns the id, or "" if the request takes none.
func fillRequestID(request proto.Message) string {
	message := request.ProtoReflect()
	field := message.Descriptor().Fields().ByName("request_id")
	if field == nil {
		return ""
	}
	if !message.Has(field) {
		message.Set(field, protoreflect.ValueOfString(rand.Text()))
	}
	return message.Get(field).String()
}

// fillEntropy sees to it that the service cannot have picked the rolls that it is asked to make.
func fillEntropy(request proto.Message) {
	// Range fails only if its function does.
	_ = protorange.Range(request.ProtoReflect(), func(path protopath.Values) error {
		if message, ok := path.Index(-1).Value.Interface().(protoreflect.Message); ok {
			roll, ok := message.Interface().(*dicehallv1.Roll)
			if ok && len(roll.Dice) == 0 && roll.Entropy == "" {
				roll.Entropy = rand.Text()
			}
		}
		return nil
	})
}
