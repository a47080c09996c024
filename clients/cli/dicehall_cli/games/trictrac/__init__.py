"""Tric-Trac on the command line."""

from dicehall_cli.games.kind import Kind
from dicehall_cli.games.trictrac.board import board, route, side, standing
from dicehall_cli.games.trictrac.notation import (
    NOTATION_HELP,
    REMARK_PATTERN,
    read_move,
    write_move,
)
from dicehall_cli.games.trictrac.rules import TricTracFlags, guide

TRICTRAC = Kind(
    command="trictrac",
    title="Tric-Trac",
    flags=TricTracFlags,
    board=board,
    route=route,
    side=side,
    standing=standing,
    dice=lambda state: state.tric_trac.dice,
    steps=lambda state: state.tric_trac.steps,
    write_move=write_move,
    read_move=read_move,
    remark_pattern=REMARK_PATTERN,
    notation_help=NOTATION_HELP,
    guide=guide,
)
