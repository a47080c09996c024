"""Erases again the players whom a restore of Redis has brought back.

The archive has only digests of their ids, so every id in the service is compared with those.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

import dicehall
from dicehall import v1
from dicehall_cli.archive import files
from dicehall_cli.archive.store import Erasures

_PAGE = 128


class Sighting(NamedTuple):
    """A player's id in a game or in a notice about it."""

    player_id: str
    game_id: str
    uid: str
    time: datetime


class Restore:
    """What it says names games and never players, since it may end up in a log."""

    def __init__(self, client: dicehall.Client, say: Callable[[str], None]) -> None:
        self._client = client
        self._say = say
        self.erased = 0
        self.problems = 0

    def erase_again(self, erasures: Erasures, *, including_later: bool) -> None:
        for player_id, games in self._first_sightings(erasures).items():
            erased_at = erasures.time_of(player_id)
            assert erased_at
            later = sorted(each.game_id for each in games.values() if each.time > erased_at)
            if len(later) == len(games):
                continue  # The erasure still holds, and the player has come back since.
            names = ", ".join(later)
            if later and not including_later:
                self._problem(
                    f"A player was not erased, because that would also blank games that they "
                    f"joined after their erasure: {names}. Give --including-later to do so."
                )
            elif self._erase(player_id) and later:
                self._say(f"These games from after a player's erasure were blanked too: {names}.")

    def _first_sightings(self, erasures: Erasures) -> dict[str, dict[str, Sighting]]:
        """By erased player, and then by uid."""
        first: dict[str, dict[str, Sighting]] = defaultdict(dict)
        for source in (self._in_games(), self._in_notices()) if erasures.times else ():
            for each in source:
                if each.player_id and erasures.time_of(each.player_id):
                    games = first[each.player_id]
                    if each.uid not in games or each.time < games[each.uid].time:
                        games[each.uid] = each
        return first

    def _in_games(self) -> Iterator[Sighting]:
        for game in self._client.list_games():
            try:  # Only the history names those who have lost their seats.
                file = files.summarize(files.plain(self._client.export_game(game.id)))
            except dicehall.GameNotFound:
                continue
            except (dicehall.UnreadableGame, dicehall.InvalidRequest, *files.UNREADABLE):
                self._problem(f"Game {game.id} cannot be exported, so it was not searched.")
                continue
            for player_id, time in file.seated_at().items():
                yield Sighting(player_id, game.id, file.uid, time)

    def _in_notices(self) -> Iterator[Sighting]:
        """A notice can outlive its game."""
        pages = self._client.list_notices(page_size=_PAGE)
        for notice in (each for page in pages for each in page.notices):
            holders: list[v1.Seat | v1.GameTurn] = [notice.turn]
            holders += [*notice.result.seats, *notice.seats.seats]
            for holder in holders:
                time = notice.time.ToDatetime(UTC)
                yield Sighting(holder.player_id, notice.game_id, notice.uid, time)

    def _erase(self, player_id: str) -> bool:
        try:
            self._unseat(player_id)
            self._client.erase_player(player_id)
        except (dicehall.UnreadableGame, dicehall.GameActive) as error:
            self._problem(f"A player was not erased: {error.message}.")
            return False
        self.erased += 1
        return True

    def _unseat(self, player_id: str) -> None:
        """`ErasePlayer` refuses a player in an active game. Others play it too, so it goes on."""
        for game in list(self._client.list_games(player_id=player_id)):
            for number, seat in enumerate(game.seats):
                if seat.player_id == player_id and not game.proto.state.HasField("outcome"):
                    with suppress(dicehall.GameOver):
                        self._client.update_seat(game.id, number, v1.Seat(bot=seat.bot))
                        self._say(
                            f"Seat {number} of game {game.id} was an erased player's, and now has "
                            "no name and a new token. Hand it to someone, or cancel the game."
                        )

    def _problem(self, text: str) -> None:
        self.problems += 1
        self._say(text)
