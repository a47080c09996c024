package dicehall;

import dicehall.v1.ActRequest;
import dicehall.v1.ActResponse;
import dicehall.v1.Action;
import dicehall.v1.Game;
import dicehall.v1.GameServiceGrpc;
import dicehall.v1.GameServiceGrpc.GameServiceBlockingStub;
import dicehall.v1.WatchFeedRequest;
import dicehall.v1.WatchFeedResponse;
import dicehall.v1.WatchGameRequest;
import dicehall.v1.WatchGameResponse;
import io.grpc.Channel;
import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** A client of a Dicehall service. Keep one for the life of your process: threads may share it. */
public final class DicehallClient implements AutoCloseable {
  private final Connection connection;
  private final GameServiceBlockingStub calls;

  private DicehallClient(Connection connection) {
    this.connection = connection;
    calls = GameServiceGrpc.newBlockingStub(channel()).withInterceptors(new Retrier(connection));
  }

  /** Starts to describe a client of a gRPC target, such as {@code localhost:50051}. */
  public static Builder builder(String address) {
    return new Builder(address);
  }

  /**
   * The generated calls. Each unary one is made safe to repeat, is retried, and fails with a {@link
   * DicehallException}. For the streams, prefer {@link #watch} and {@link #feed}.
   */
  public GameServiceBlockingStub calls() {
    return calls;
  }

  /** For other stubs, as {@code Multiplex} needs. It adds the token and nothing else. */
  public Channel channel() {
    return connection.channel();
  }

  /** Acts for the seat on turn, unless the game has moved on. To resign, call {@code act}. */
  public ActResponse play(Game game, Action... actions) {
    return calls.act(
        ActRequest.newBuilder()
            .setGameId(game.getId())
            .setUid(game.getUid())
            .setExpectedVersion(game.getState().getVersion())
            .setOnTurn(true)
            .addAllActions(List.of(actions))
            .build());
  }

  /**
   * The game at once and after each change, to its end, with every event exactly once. If the
   * request sets {@code presence}, a change in who is online may come as a message with no game.
   *
   * <p>If it sets {@code signals}, each comes as a message with no game. The watch then goes on for
   * five minutes after the game's end, and gives the game again when its rematch is named.
   */
  public Subscription<WatchGameResponse> watch(WatchGameRequest request) {
    return new Subscription<>(connection, new GameBookmark(calls, request));
  }

  /** All games' notices, without end. */
  public Subscription<WatchFeedResponse> feed(WatchFeedRequest request) {
    return new Subscription<>(connection, new FeedBookmark(calls, request));
  }

  /** Calls and subscriptions that are still open fail with the code {@code CANCELLED}. */
  @Override
  public void close() {
    connection.close();
  }

  /** A client's options. */
  public static final class Builder {
    private final String address;
    private String token = "";
    private Duration timeout = Duration.ofSeconds(10);
    private ChannelCredentials credentials = InsecureChannelCredentials.create();

    private Builder(String address) {
      if (address == null || address.isBlank()) {
        throw new IllegalArgumentException("address must be a host and port, like localhost:50051");
      }
      this.address = address;
    }

    /** An API key, or a game's token. Null or empty is none. */
    public Builder token(String token) {
      if (token != null && !token.matches("[!-~]*")) {
        throw new IllegalArgumentException("token must be printable ASCII, with no white space");
      }
      this.token = Objects.requireNonNullElse(token, "");
      return this;
    }

    /** The time for one call with all its retries. The default is 10 s. */
    public Builder timeout(Duration timeout) {
      if (timeout.isNegative() || timeout.isZero()) {
        throw new IllegalArgumentException("timeout must be positive, not " + timeout);
      }
      this.timeout = timeout;
      return this;
    }

    /** {@link io.grpc.TlsChannelCredentials}, for TLS or mutual TLS. The default is plaintext. */
    public Builder tls(ChannelCredentials credentials) {
      this.credentials = Objects.requireNonNull(credentials, "credentials");
      return this;
    }

    /** A client, which connects on its first call. */
    public DicehallClient build() {
      return new DicehallClient(new Connection(address, credentials, token, timeout));
    }
  }
}
