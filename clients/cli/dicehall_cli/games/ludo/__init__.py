"""Ludo on the command line."""

from dicehall_cli.games.kind import Kind
from dicehall_cli.games.ludo.board import board
from dicehall_cli.games.ludo.notation import (
    NOTATION_HELP,
    REMARK_PATTERN,
    comment,
    follow,
    read_move,
    restore_roll,
    write_move,
)
from dicehall_cli.games.ludo.rules import LudoFlags, guide, variant_title
from dicehall_cli.games.ludo.seats import score, side, standing, summary
from dicehall_cli.games.ludo.squares import route

LUDO = Kind(
    command="ludo",
    title="Ludo",
    variant_title=variant_title,
    flags=LudoFlags,
    board=board,
    route=route,
    side=side,
    standing=standing,
    score=score,
    summary=summary,
    dice=lambda state: [die.value for die in state.ludo.dice],
    steps=lambda state: [die.value for die in state.ludo.dice if not die.used],
    write_move=write_move,
    read_move=read_move,
    follow=follow,
    comment=comment,
    restore_roll=restore_roll,
    remark_pattern=REMARK_PATTERN,
    notation_help=NOTATION_HELP,
    guide=guide,
)
