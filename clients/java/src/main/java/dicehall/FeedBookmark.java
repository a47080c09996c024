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
    request.setCursor(message.getCursor()).setFeedId(message.getFeedId());
    return message.toBuilder().setCursor(message.getCursor() + "." + message.getFeedId()).build();
  }
}
