import dicehall.DicehallClient;
import dicehall.DicehallException;
import dicehall.v1.AnalyzeGameRequest;
import dicehall.v1.GetGameRequest;
import dicehall.v1.JoinGameRequest;
import dicehall.v1.SendSignalRequest;
import dicehall.v1.SuggestActionsRequest;
import dicehall.v1.WatchFeedRequest;
import dicehall.v1.WatchGameRequest;
import io.grpc.TlsChannelCredentials;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.TreeMap;

/** What tests/languages/test_clients.py drives. It uses only the public client. */
final class Probe {
  private Probe() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    try (var client = connect()) {
      switch (args[0]) {
        case "play" -> play(client, args[1]);
        case "join" -> join(client, args[1]);
        case "wave" -> wave(client, args[1]);
        case "signals" -> signals(client, args[1]);
        case "hint" -> hint(client, args[1]);
        case "analyze" -> analyze(client, args[1]);
        case "watch" -> watch(client, args[1]);
        case "presence" -> presence(client, args[1]);
        case "feed" -> feed(client, Integer.parseInt(args[1]));
        case "cursor" -> cursor(client, Integer.parseInt(args[1]));
        default -> throw new IllegalArgumentException("there is no command " + args[0]);
      }
    } catch (DicehallException error) {
      String reason = error.getReason().name().replace("ERROR_REASON_", "");
      var line = new StringBuilder("error " + reason + " " + error.getCode().value());
      new TreeMap<>(error.getMetadata())
          .forEach((key, value) -> line.append(" " + key + "=" + value));
      System.out.println(line);
      System.exit(1);
    }
  }

  private static DicehallClient connect() throws IOException {
    var env = System.getenv();
    var builder =
        DicehallClient.builder(env.get("DICEHALL_SERVER")).token(env.get("DICEHALL_TOKEN"));
    if (env.containsKey("DICEHALL_TIMEOUT")) {
      double seconds = Double.parseDouble(env.get("DICEHALL_TIMEOUT"));
      builder.timeout(Duration.ofMillis(Math.round(seconds * 1_000)));
    }
    if (env.containsKey("DICEHALL_TLS_CA")) {
      var tls =
          TlsChannelCredentials.newBuilder().trustManager(new File(env.get("DICEHALL_TLS_CA")));
      if (env.containsKey("DICEHALL_CLIENT_CERT")) {
        tls.keyManager(
            new File(env.get("DICEHALL_CLIENT_CERT")), new File(env.get("DICEHALL_CLIENT_KEY")));
      }
      builder.tls(tls.build());
    }
    return builder.build();
  }

  private static void play(DicehallClient client, String gameId) throws IOException {
    var game =
        client.calls().getGame(GetGameRequest.newBuilder().setGameId(gameId).build()).getGame();
    cue();
    var reply = client.play(game, game.getState().getLegalActions(0));
    System.out.println(reply.getGame().getState().getVersion() + " " + reply.getReplayed());
  }

  private static void cue() throws IOException {
    System.out.println("ready");
    System.in.read();
  }

  private static void join(DicehallClient client, String gameId) throws IOException {
    client.calls().getGame(GetGameRequest.newBuilder().setGameId(gameId).build());
    cue();
    var reply = client.calls().joinGame(JoinGameRequest.newBuilder().setGameId(gameId).build());
    System.out.println(reply.getSeat() + " " + reply.getSeatToken() + " " + reply.getReplayed());
  }

  private static void wave(DicehallClient client, String gameId) {
    var request = SendSignalRequest.newBuilder().setGameId(gameId).setCode("wave");
    client.calls().sendSignal(request.build());
  }

  private static void signals(DicehallClient client, String gameId) {
    var request = WatchGameRequest.newBuilder().setGameId(gameId).setSignals(true).setCompact(true);
    try (var updates = client.watch(request.build())) {
      for (var update : updates) {
        var game = update.getGame();
        System.out.println(
            update.hasSignal()
                ? update.getSignal().getSeat() + " " + update.getSignal().getCode()
                : game.getState().getVersion() + " [" + game.getNextGameId() + "]");
      }
    }
  }

  private static void hint(DicehallClient client, String gameId) {
    var request = SuggestActionsRequest.newBuilder().setGameId(gameId).build();
    var reply = client.calls().suggestActions(request);
    System.out.println(reply.getVersion() + " " + reply.getSuggestionsCount());
  }

  private static void analyze(DicehallClient client, String gameId) {
    var parts =
        client.calls().analyzeGame(AnalyzeGameRequest.newBuilder().setGameId(gameId).build());
    parts.forEachRemaining(
        part -> System.out.println(part.getRollsCount() + " " + part.getSummaryCount()));
  }

  private static void watch(DicehallClient client, String gameId) throws InterruptedException {
    var request = WatchGameRequest.newBuilder().setGameId(gameId).setAfterVersion(0);
    var env = System.getenv();
    if (env.containsKey("DICEHALL_HEARTBEAT")) {
      request.getHeartbeatBuilder().setSeconds(Long.parseLong(env.get("DICEHALL_HEARTBEAT")));
    }
    try (var updates = client.watch(request.build())) {
      for (var update : updates) {
        update.getEventsList().forEach(event -> System.out.println(event.getVersion()));
        if (update.getEventsCount() == 0) {
          System.out.println("no events");
        }
        Thread.sleep(Long.parseLong(env.getOrDefault("DICEHALL_PAUSE", "0")) * 1_000);
      }
    }
  }

  private static void presence(DicehallClient client, String gameId) {
    var request = WatchGameRequest.newBuilder().setGameId(gameId).setPresence(true);
    try (var updates = client.watch(request.build())) {
      for (var update : updates) {
        Object version = update.hasGame() ? update.getGame().getState().getVersion() : "-";
        String online = update.getPresence().getOnlineSeatsList().toString().replace(" ", "");
        System.out.println(version + " " + (update.hasPresence() ? online : "-"));
      }
    }
  }

  private static void cursor(DicehallClient client, int count) {
    var cursor = System.getenv().getOrDefault("DICEHALL_CURSOR", "");
    try (var batches = client.feed(WatchFeedRequest.newBuilder().setCursor(cursor).build())) {
      for (var batch : batches) {
        System.out.println(batch.getCursor());
        if (--count == 0) {
          return;
        }
      }
    }
  }

  private static void feed(DicehallClient client, int count) {
    var cursor = System.getenv().getOrDefault("DICEHALL_CURSOR", "");
    try (var batches = client.feed(WatchFeedRequest.newBuilder().setCursor(cursor).build())) {
      for (var batch : batches) {
        for (var notice : batch.getNoticesList()) {
          if (notice.hasResult()) {
            System.out.println(notice.getGameId());
            if (--count == 0) {
              return;
            }
          }
        }
      }
    }
  }
}
