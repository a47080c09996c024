package dicehall;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.grpc.Channel;
import io.grpc.ChannelCredentials;
import io.grpc.ClientInterceptors;
import io.grpc.Deadline;
import io.grpc.Grpc;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.stub.MetadataUtils;
import java.time.Duration;

/** The channel to the replicas, and what every call on it shares. */
final class Connection {
  private static final Metadata.Key<String> AUTHORIZATION =
      Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);
  private static final long RECONNECT_INTERVAL_MS = 100;

  final String address;
  final long timeoutNanos;
  private final ManagedChannel channel;
  private final Metadata headers = new Metadata();
  private Deadline nextReconnect = Deadline.after(0, SECONDS);

  Connection(String address, ChannelCredentials credentials, String token, Duration timeout) {
    this.address = address;
    timeoutNanos = NANOSECONDS.convert(timeout);
    if (!token.isEmpty()) {
      headers.put(AUTHORIZATION, "Bearer " + token);
    }
    channel =
        Grpc.newChannelBuilder(address, credentials)
            .defaultLoadBalancingPolicy("round_robin")
            // A dead connection is dropped within half a minute, so streams resume on a new one.
            .keepAliveTime(20, SECONDS)
            .keepAliveTimeout(10, SECONDS)
            .build();
  }

  Channel channel() {
    return ClientInterceptors.intercept(
        channel, MetadataUtils.newAttachHeadersInterceptor(headers));
  }

  /** Left alone, grpc-java waits up to two minutes between tries, and has no option for less. */
  synchronized void reconnect() {
    if (nextReconnect.isExpired()) {
      nextReconnect = Deadline.after(RECONNECT_INTERVAL_MS, MILLISECONDS);
      channel.resetConnectBackoff();
    }
  }

  boolean isClosed() {
    return channel.isShutdown();
  }

  void close() {
    channel.shutdownNow();
  }
}
