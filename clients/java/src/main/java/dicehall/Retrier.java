package dicehall;

import com.google.protobuf.Message;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ClientInterceptors;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import java.util.Set;

/**
 * Makes each unary call of a blocking stub, again and again if need be.
 *
 * <p>The work is done in {@code halfClose}, on the caller's thread. A stub rebuilds whatever its
 * listener is told as a {@link StatusRuntimeException}, but passes on what is thrown there.
 */
final class Retrier implements ClientInterceptor {
  /** These may spend the whole timeout on one attempt. */
  private static final Set<String> SLOW = Set.of("ExportGame", "ImportGame", "SendSignal");

  /** It has no request id, so a second attempt could show it twice. */
  private static final String NEVER_REPEATED = "SendSignal";

  private final Connection connection;

  Retrier(Connection connection) {
    this.connection = connection;
  }

  @Override
  public <Q, R> ClientCall<Q, R> interceptCall(
      MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
    if (method.getType() != MethodDescriptor.MethodType.UNARY) {
      return next.newCall(method, options);
    }
    return new ClientCall<>() {
      private Listener<R> listener;
      private Channel channel;
      private Q request;

      @Override
      public void start(Listener<R> listener, Metadata headers) {
        this.listener = listener;
        channel =
            ClientInterceptors.intercept(next, MetadataUtils.newAttachHeadersInterceptor(headers));
      }

      @Override
      public void sendMessage(Q message) {
        request = Requests.complete(message);
      }

      @Override
      public void halfClose() {
        listener.onMessage(call(channel, method, options, request));
        listener.onClose(Status.OK, new Metadata());
      }

      @Override
      public void request(int messages) {} // A blocking stub always wants its one reply.

      @Override
      public void cancel(String message, Throwable cause) {} // No attempt outlives `halfClose`.
    };
  }

  private <Q, R> R call(
      Channel channel, MethodDescriptor<Q, R> method, CallOptions options, Q request) {
    var attempts = new Attempts(connection, Context.current(), options.getDeadline());
    boolean slow = SLOW.contains(method.getBareMethodName());
    boolean outcomeUnknown = false;
    try {
      while (true) {
        try {
          CallOptions bounded = options.withDeadline(attempts.nextDeadline(slow));
          return ClientCalls.blockingUnaryCall(channel, method, bounded, request);
        } catch (StatusRuntimeException failure) {
          var error = DicehallException.from(failure, connection.address);
          if (NEVER_REPEATED.equals(method.getBareMethodName())) {
            throw error;
          }
          outcomeUnknown |= error.leavesOutcomeUnknown();
          attempts.pauseAfter(error);
        }
      }
    } catch (DicehallException error) {
      String requestId = Requests.idOf((Message) request);
      if (outcomeUnknown && requestId != null) {
        error.nameRequest(requestId);
      }
      throw error;
    }
  }
}
