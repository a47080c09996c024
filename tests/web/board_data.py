"""Copies `DescribeBoard`'s answers into the pages: `python -m tests.web.board_data`.

<dicehall-board> makes no calls, so it carries the boards. One arm of each is enough.
"""

import json

import dicehall
from dicehall import v1
from dicehall_cli.connection.private_service import private_service
from tests.harness import CHECKOUT

SCRIPT = CHECKOUT / "clients/web/dicehall_web/games/ludo/boards.js"
BOARDS = {
    **{f"ludo{arms}": {"player_count": arms, "safe_squares": True} for arms in (4, 5, 6)},
    "maedn4": {"player_count": 4, "variant": v1.LUDO_VARIANT_MAEDN},
    **{f"parchis{n}": {"player_count": n, "variant": v1.LUDO_VARIANT_PARCHIS} for n in (4, 5, 6)},
}


def described(client, **rules):
    return client.describe_board(v1.Rules(ludo=v1.LudoRules(**rules)))


def first_arm(board):
    route = [board.squares[index] for index in board.arms[0].route]
    ring = route[: board.arms[1].route[0]]
    return {
        "size": board.size,
        "width": board.square_width,
        "yardRadius": board.yard_radius,
        "lastOnRing": board.last_on_ring,
        "firstGoal": board.first_goal,
        "goal": board.goal,
        "turn": board.squares[board.arms[1].route[0]].angle,
        "firstNumber": ring[0].number,
        "safe": [index for index, square in enumerate(ring) if square.safe],
        "points": [[point.x, point.y] for point in (board.arms[0].yard, *board.hub[:2])],
        "ring": [[each.center.x, each.center.y, each.angle] for each in ring],
        "home": [[each.center.x, each.center.y] for each in route[board.last_on_ring + 1 :]],
    }


def script(client):
    boards = {name: first_arm(described(client, **rules)) for name, rules in BOARDS.items()}
    text = json.dumps(boards, separators=(",", ":")).replace(".0,", ",").replace(".0]", "]")
    return (
        "// Written by `python -m tests.web.board_data` from `DescribeBoard`. Do not edit.\n\n"
        "// biome-ignore format: It is data.\n"
        f"export const FIRST_ARMS = {text.replace('},', '},' + chr(10))};\n"
    )


if __name__ == "__main__":
    with private_service() as service, dicehall.Client(service.address) as client:
        SCRIPT.write_text(script(client), "utf-8")
