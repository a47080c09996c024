"""Tables for tests of clocks. If nobody has played, a clock can only end a game as NO_SHOW."""


def ludo_after_a_round(client, seats=("", ""), rules=None, **settings):
    """Every seat has rolled a 1 and stayed in its yard, so the version is the number of seats."""
    people = [getattr(seat, "player_id", seat) for seat in seats]
    game = client.create_ludo(len(seats), seats=people, dice_mode="caller", **rules or {})
    for _ in seats:
        game = game.roll(1)
        while game.legal_actions[0].HasField("ludo_move"):
            game = game.act(game.legal_actions[0])
    settings = {"dice_mode": "server"} | settings
    return client.import_game(client.export_game(game.id), seats=seats, **settings)
