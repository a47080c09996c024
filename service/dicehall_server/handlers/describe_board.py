"""`DescribeBoard`."""

from functools import cache

from dicehall import v1
from dicehall_rules import ludo
from dicehall_server.convert.updates import Serialized
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine.services import Services
from dicehall_server.errors import invalid
from dicehall_server.kinds.ludo.proto import opening_from_proto


async def describe_board(
    _services: Services, _caller: Caller, request: v1.DescribeBoardRequest
) -> Serialized:
    if not request.rules.HasField("ludo"):
        raise invalid("rules", "must be Ludo's, since no other game has more than one board")
    rules = opening_from_proto(request.rules).rules
    return _response(rules.board, rules.arms, rules.has_safe_squares, rules.kill_to_enter_home)


@cache  # Anyone may ask, so asking must cost next to nothing.
def _response(
    board: ludo.Board, seat_arms: tuple[int, ...], has_safe_squares: bool, goes_round: bool
) -> Serialized:
    layout = ludo.layout_of(board)
    message = v1.LudoBoard(
        size=layout.size,
        square_width=layout.square_width,
        hub=map(_point, layout.hub),
        yard_radius=layout.yard_radius,
        seat_arms=seat_arms,
        last_on_ring=board.last_on_ring,
        first_goal=board.first_goal,
        goal=board.goal,
    )
    for index, (x, y, angle) in enumerate(layout.squares):
        square = message.squares.add(center=_point((x, y)), angle=angle)
        if index < board.ring:
            square.safe = has_safe_squares and index % board.arm_length in board.safe
            if board.name == "parchis":  # The square that leads into arm 0's home has the highest.
                square.number = (index - board.last_on_ring - 1) % board.ring + 1
    for route, yard in layout.arms:
        before_start = [(route[0] - 1) % board.ring] if goes_round else []
        message.arms.add(route=[*route, *before_start], yard=_point(yard))
    response = v1.DescribeBoardResponse(ludo=message)
    return Serialized(v1.DescribeBoardResponse, response.SerializeToString)


def _point(point: tuple[float, float]) -> v1.LudoPoint:
    return v1.LudoPoint(x=point[0], y=point[1])
