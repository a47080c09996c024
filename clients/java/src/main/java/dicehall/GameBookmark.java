package dicehall;

import dicehall.v1.ErrorReason;
import dicehall.v1.Game;
import dicehall.v1.GameServiceGrpc.GameServiceBlockingStub;
import dicehall.v1.GameStatus;
import dicehall.v1.GetGameRequest;
import dicehall.v1.Presence;
import dicehall.v1.WatchGameRequest;
import dicehall.v1.WatchGameResponse;
import io.grpc.Status.Code;
import java.time.Duration;
import java.util.Iterator;

/** A place in one game: the last version, and the uid that it belongs to. */
final class GameBookmark implements Bookmark<WatchGameResponse> {
  private static final long DEFAULT_HEARTBEAT_SECONDS = 10;

  private final GameServiceBlockingStub calls;
  private final WatchGameRequest.Builder request;
  private Game last;
  private Presence presence;

  GameBookmark(GameServiceBlockingStub calls, WatchGameRequest request) {
    this.calls = calls;
    this.request = request.toBuilder().clearCompact(); // Every update has the whole game.
    if (!request.hasHeartbeat()) {
      this.request.getHeartbeatBuilder().setSeconds(DEFAULT_HEARTBEAT_SECONDS);
    }
  }

  @Override
  public Iterator<WatchGameResponse> open() {
    return calls.watchGame(request.build());
  }

  @Override
  public Duration heartbeat() {
    var heartbeat = request.getHeartbeat();
    return Duration.ofSeconds(heartbeat.getSeconds(), heartbeat.getNanos());
  }

  @Override
  public WatchGameResponse advance(WatchGameResponse message) {
    if (last != null && message.hasGame()) {
      checkUid(message.getGame());
    }
    boolean changed = message.hasPresence() && !message.getPresence().equals(presence);
    if (changed) {
      presence = message.getPresence();
    }
    if (!message.hasGame() || (last != null && !isNews(message))) {
      // A heartbeat, a signal, a presence message, or the opening message of a resumed stream.
      return changed || message.hasSignal() ? message.toBuilder().clearGame().build() : null;
    }
    last = message.getGame();
    request.setAfterVersion(last.getState().getVersion());
    return message;
  }

  private boolean isNews(WatchGameResponse message) {
    boolean hasRematch = !message.getGame().getNextGameId().equals(last.getNextGameId());
    return message.getEventsCount() > 0 || hasRematch || isLater(message);
  }

  /** An outage can move a deadline. Only a watch with presence expects games with no events. */
  private boolean isLater(WatchGameResponse message) {
    return presence != null && !message.getGame().getState().equals(last.getState());
  }

  @Override
  public boolean isAtEnd() {
    return mayEnd() && !request.getSignals();
  }

  @Override
  public boolean mayEnd() {
    return last != null && last.getState().getStatus() == GameStatus.GAME_STATUS_FINISHED;
  }

  @Override
  public void diagnose(DicehallException error) {
    if (last != null && error.getReason() == ErrorReason.ERROR_REASON_VERSION_AHEAD) {
      // A younger game may have taken the id.
      checkUid(
          calls.getGame(GetGameRequest.newBuilder().setGameId(last.getId()).build()).getGame());
    }
  }

  private void checkUid(Game game) {
    if (!game.getUid().equals(last.getUid())) {
      String message = "Game '" + game.getId() + "' is gone, and another game now has its id";
      throw new DicehallException(Code.NOT_FOUND, "GAME_NOT_FOUND", message, null);
    }
  }
}
