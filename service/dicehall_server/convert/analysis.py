"""The messages of one `AnalyzeGame`, given a judgement of each batch of rolls."""

from collections.abc import Sequence
from dataclasses import asdict

from dicehall import v1
from dicehall_bots._analysis import Judgement
from dicehall_server.domain import analysis
from dicehall_server.domain.analysis import PlayedRoll, SeatTotals
from dicehall_server.domain.model import Event, Game, Origin
from dicehall_server.kinds import KINDS


class Analysis:
    def __init__(self, game: Game, origin: Origin, history: Sequence[Event]) -> None:
        analysis.check_ended(game)
        self.batches = analysis.batches(game, origin, history)
        self._total_rolls = self._rolls_left = analysis.count_rolls(history)
        self._kind = KINDS[game.table.kind]
        self._totals = [SeatTotals() for _ in game.seats]

    def message(
        self, rolls: Sequence[PlayedRoll] = (), judgements: Sequence[Judgement] = ()
    ) -> v1.AnalyzeGameResponse:
        """The one that has the last roll also has the summary."""
        response = v1.AnalyzeGameResponse(total_rolls=self._total_rolls)
        for roll, judgement in zip(rolls, judgements, strict=True):
            sent = response.rolls.add(
                version=roll.version,
                seat=roll.seat,
                chance_before=judgement.before,
                chance_after_roll=judgement.after_roll,
                chance_after_play=judgement.after_play,
            )
            for move in judgement.best:
                self._kind.proto.move_to_proto(move, sent.best.add())
            # The totals are of the chances as they are sent, which have fewer digits.
            chances = sent.chance_before, sent.chance_after_roll, sent.chance_after_play
            self._totals[roll.seat].add(roll.play.dice, Judgement(*chances, judgement.best))
        self._rolls_left -= len(rolls)
        if not self._rolls_left:
            response.summary.extend(v1.SeatAnalysis(**asdict(each)) for each in self._totals)
        return response
