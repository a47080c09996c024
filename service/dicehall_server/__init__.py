"""The Dicehall service. It is a program, run with `dicehall serve`, and has no Python API.

Its packages import only down this list:

    runtime     starts and stops the processes
    transport   reads a call from the network, and checks its credentials, access and limits
    handlers    one function for each call
    engine      what the calls share: the write loop, the scheduler, watches and the feed
    convert     protobuf messages to and from the domain
    saves       exported files
    storage     games in and out of Redis
    kinds       Ludo and Tric-Trac as messages, as stored data and in files
    domain      what happens at a table, as pure functions

To follow a move, start at `handlers.play.act`. A new call goes in `transport.dispatch.ROUTES`, a
new setting in `domain.model.Settings`, and a new rule in `dicehall_rules` and its folder in
`kinds`. Each of those says what else to change.
"""

__all__: list[str] = []
