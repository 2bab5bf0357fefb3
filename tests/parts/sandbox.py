"""Games with parts and no rules, in which a test does what it likes."""

from msgspec import json, msgpack

from tavola import Chance, Play
from tavola.parts import Tabletop


class Sandbox(Tabletop):
    def legal(self, seat):
        return []

    def apply(self, seat, action, play):
        action(self)


def start(rules, players=3, seed=0):
    return rules.setup(players, None, Play(players, Chance(seed)))


def do(game, change, seed=0):
    play = Play(len(game.seats), Chance(seed))
    game.apply(0, change, play)
    game.invariant()
    return play


def sent(game, viewer, play=None):
    """All that a viewer could get from the server, a guess for a bot included."""
    guess = b"" if viewer is None else msgpack.encode(game.resample(viewer, Chance(7)))
    ids = list(game.pieces(viewer).values())
    return json.encode([game.view(viewer), play and play.events(viewer), ids]) + guess


def assert_json_views_agree(game, json_views):
    for viewers in (list(game.seats), [*game.seats, None]):
        views = {viewer: bytes(view) for viewer, view in json_views(viewers).items()}
        assert views == {viewer: json.encode(game.view(viewer)) for viewer in viewers}


def guesses(game, seat, count=60):
    return [game.resample(seat, Chance(seed)) for seed in range(count)]
