"""What the panel beside a Ludo board says of each seat."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from dicehall.v1 import Game, GameState, LudoToken
from dicehall_cli.games.ludo.squares import printed_number
from dicehall_cli.games.ludo.teams import (
    TOKENS_EACH,
    YARD,
    board_of,
    is_parchis,
    team_of,
    token_arm,
    token_name,
)

_PAIRS = (0, 2), (1, 3)


def side(game: Game, seat: int) -> Text:
    team = team_of(game, seat)
    return Text.assemble((team.name, f"bold {team.colour}"))


def standing(game: Game, seat: int) -> Text:
    """Where each token is, which also tells who is in a stack."""
    tokens = game.state.ludo.tokens[seat * TOKENS_EACH : (seat + 1) * TOKENS_EACH]
    words = (f"{token_name(game, token.id)}:{_where(game, token):<4}" for token in tokens)
    return Text(" ".join(words).rstrip())


def score(state: GameState, seat: int) -> int | None:
    player = state.ludo.players[seat]
    return player.score if player.HasField("score") else None


def summary(game: Game) -> Iterator[Text]:
    state = game.state
    if game.rules.ludo.partners:
        yield Text(" v ").join(_pair(game, seats) for seats in _PAIRS)
    if game.rules.ludo.points.turn_limit and state.HasField("turn_seat"):
        left = state.ludo.players[state.turn_seat].turns_left
        turns = "Last turn" if left == 1 else f"{left} turns left"
        yield Text.assemble(f"{turns} for ", side(game, state.turn_seat))


def _pair(game: Game, seats: Sequence[int]) -> Text:
    names = Text("+").join(side(game, seat) for seat in seats)
    scores = [points for seat in seats if (points := score(game.state, seat)) is not None]
    return names.append(f" {sum(scores)}") if scores else names


def _where(game: Game, token: LudoToken) -> str:
    """A token's progress, or in Parchís the name of its square."""
    board, progress = board_of(game), token.progress
    if token.ascend:
        return "goal" if board.first_goal == board.goal else f"g{progress - board.last_on_ring}"
    if progress == board.before_start:
        return "lap"  # As a number it would seem to be past the goal.
    if progress == YARD:
        return "yard"
    if not is_parchis(game):
        return str(progress)
    number = printed_number(board, token_arm(game.state, token.id), progress)
    return str(number or f"h{progress - board.last_on_ring}")
