package dicehall;

import dicehall.v1.GameServiceGrpc.GameServiceBlockingStub;
import dicehall.v1.WatchFeedRequest;
import dicehall.v1.WatchFeedResponse;
import java.time.Duration;
import java.util.Iterator;

/** A place in the feed: the last cursor and the feed's id, which the reader sees joined. */
final class FeedBookmark implements Bookmark<WatchFeedResponse> {
  private final GameServiceBlockingStub calls;
  private final WatchFeedRequest.Builder request;

  FeedBookmark(GameServiceBlockingStub calls, WatchFeedRequest request) {
    this.calls = calls;
    this.request = request.toBuilder();
    // They are sent apart, because release 1 can read only the bare cursor.
    String[] parts = request.getCursor().split("\\.", 2);
    if (parts.length == 2) {
      this.request.setCursor(parts[0]).setFeedId(parts[1]);
    }
  }

  @Override
  public Iterator<WatchFeedResponse> open() {
    return calls.watchFeed(request.build());
  }

  @Override
  public Duration heartbeat() {
    return Duration.ofSeconds(10); // An idle feed repeats its cursor at least this often.
  }

  @Override
  public WatchFeedResponse advance(WatchFeedResponse message) {
    request.setCursor(message.getCursor());
    if (!message.getFeedId().isEmpty()) {
      request.setFeedId(message.getFeedId());
    }
    if (request.getFeedId().isEmpty()) {
      return message;
    }
    return message.toBuilder().setCursor(message.getCursor() + "." + request.getFeedId()).build();
  }
}
