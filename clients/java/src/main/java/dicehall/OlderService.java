package dicehall;

import com.google.protobuf.Duration;
import com.google.protobuf.Message;
import dicehall.v1.CreateGameRequest;
import dicehall.v1.CreateGameResponse;
import dicehall.v1.Game;
import dicehall.v1.ImportGameRequest;
import dicehall.v1.ImportGameResponse;
import dicehall.v1.LudoPreset;
import dicehall.v1.LudoRules;
import dicehall.v1.Outcome;
import dicehall.v1.TurnClock;
import java.util.Map;
import java.util.Set;

/** Makes up for a service that is older than this client, and ignores fields it does not know. */
final class OlderService {
  /** A reply leaves these unset when they have these values. */
  private static final Map<String, Object> DEFAULTS =
      Map.ofEntries(
          Map.entry("tokens_to_win", 4),
          Map.entry("start_on_board", 0),
          Map.entry("goal_bonus", 56),
          Map.entry("bank", Duration.getDefaultInstance()),
          Map.entry("clock", TurnClock.getDefaultInstance()));

  /** The fields that lead from a reply to its outcomes. */
  private static final Set<String> TO_OUTCOMES =
      Set.of("game", "games", "state", "notices", "result", "outcome");

  private OlderService() {}

  /** Throws if a new game lacks a rule or setting that its request has. */
  static void checkNothingIgnored(Object request, Object reply) {
    if (request instanceof CreateGameRequest sent) {
      Game game = ((CreateGameResponse) reply).getGame();
      compare(sent.getRules(), game.getRules(), "rules", game.getId());
      compare(sent.getSettings(), game.getSettings(), "settings", game.getId());
    } else if (request instanceof ImportGameRequest sent) {
      Game game = ((ImportGameResponse) reply).getGame();
      compare(sent.getSettings(), game.getSettings(), "settings", game.getId());
    }
  }

  /** A copy in which each outcome has its {@code winner_seats}, which release 1 does not send. */
  @SuppressWarnings("unchecked") // A message's builder builds its own type.
  static <T> T withWinnerSeats(T reply) {
    if (reply instanceof Outcome outcome
        && outcome.hasWinnerSeat()
        && outcome.getWinnerSeatsCount() == 0) {
      return (T) outcome.toBuilder().addWinnerSeats(outcome.getWinnerSeat()).build();
    }
    Message message = (Message) reply;
    Message.Builder copy = message.toBuilder();
    for (var field : message.getDescriptorForType().getFields()) {
      if (!TO_OUTCOMES.contains(field.getName())) {
        continue;
      }
      if (field.isRepeated()) {
        for (int i = 0; i < message.getRepeatedFieldCount(field); i++) {
          copy.setRepeatedField(field, i, withWinnerSeats(message.getRepeatedField(field, i)));
        }
      } else if (message.hasField(field)) {
        copy.setField(field, withWinnerSeats(message.getField(field)));
      }
    }
    return (T) copy.build();
  }

  /** Compares which fields are set and not their values, which the service may round or sort. */
  private static void compare(Message sent, Message got, String path, String gameId) {
    var present = got.getAllFields();
    sent.getAllFields()
        .forEach(
            (field, value) -> {
              String name = path + "." + field.getName();
              if (field.getName().equals("preset")) {
                if (!followsPreset((LudoRules) got, ((LudoRules) sent).getPreset())) {
                  throw DicehallException.ignored(name, gameId);
                }
              } else if (!present.containsKey(field)) {
                if (!value.equals(DEFAULTS.get(field.getName()))) {
                  throw DicehallException.ignored(name, gameId);
                }
              } else if (value instanceof Message part && !(part instanceof Duration)) {
                compare(part, (Message) present.get(field), name, gameId);
              }
            });
  }

  /** A reply has a preset's rules instead of its name. A request may override only the numbers. */
  private static boolean followsPreset(LudoRules rules, LudoPreset preset) {
    return rules.getSafeSquares()
        && rules.getNoBlocks()
        && rules.getThreeSixesForfeit()
        && rules.getBonusRollOnKill()
        && rules.getBonusRollOnAscend()
        && (rules.getOppositeSeats() || rules.getPlayerCount() != 2)
        && switch (preset) {
          case LUDO_PRESET_MASTER, LUDO_PRESET_QUICK -> rules.getKillToEnterHome();
          case LUDO_PRESET_POINTS -> rules.hasPoints();
          default -> true;
        };
  }
}
