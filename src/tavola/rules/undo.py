"""The moves that could be taken back, and whether one of them gave a secret away."""

from typing import Any

from msgspec import Struct, json, msgpack

from tavola.rules.chance import Chance
from tavola.rules.game import Game
from tavola.rules.play import Play
from tavola.rules.values import Refusal, Seat

MOST_STEPS = 24
# A likely outcome tells something too, such as that a claim was a bluff, and takes many samples
# to tell from a certain one. Those of one undo take about 50 ms in all.
_SAMPLES, _FEWEST_SAMPLES = 512, 16


class Step(Struct, gc=False):
    """A move that drew no chance, with the position before it."""

    seat: Seat
    action: bytes  # MessagePack, as is the game
    game: bytes
    timers: dict[str, float]
    out_at: dict[Seat, int]


def reveals_a_secret(
    rules: type[Game], players: int, step: Step, action: Any, chance: Chance, steps: int
) -> bool:
    """Whether, for all that some seat knew before, the move could have shown it something else.

    It is one of `steps` moves that would go back together.
    """
    if not rules.secrets:
        return False
    if not rules.can_resample():
        return True

    def seen(game: Game, seat: Seat) -> bytes | None:
        play = Play(players, chance)
        try:
            game.check(step.seat, action)
        except Refusal:
            return None  # That it could be made at all says something of the mover's secrets.
        game.apply(step.seat, action, play)
        return json.encode((game.view(seat), play.events(seat), list(game.legal(seat))))

    samples = max(_SAMPLES // (players * steps), _FEWEST_SAMPLES)
    before = msgpack.decode(step.game, type=rules)
    for seat in range(players):
        truth = seen(after := before.copy(), seat)
        if after.count_unseen(seat) < before.count_unseen(seat):
            return True  # Samples would miss a sight that was likely anyway.
        if any(seen(before.resample(seat, chance), seat) != truth for _ in range(samples)):
            return True
    return False
