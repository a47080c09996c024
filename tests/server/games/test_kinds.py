"""What a new line in the table of games could get wrong."""

from dicehall import v1
from dicehall_cli import games as shown
from dicehall_server.kinds import KINDS


def test_every_game_in_the_protos_has_a_converter_and_a_board():
    for message in (v1.Rules, v1.Position, v1.GameState):
        assert {field.name for field in message.DESCRIPTOR.oneofs[0].fields} == KINDS.keys()
    assert shown.KINDS.keys() == KINDS.keys()


def test_each_move_in_the_protos_is_read_in_one_way():
    """A request is read before its game is loaded, so games that share a field share its reader."""
    readers = {pair for kind in KINDS.values() for pair in kind.proto.CHOICES.items()}
    moves = set(v1.Action.DESCRIPTOR.fields_by_name) - {"roll", "resign", "take_seat_back", "ready"}
    assert sorted(field for field, _ in readers) == sorted(moves)
