"""Checks of what comes in a game's box besides the rules: its bots and its encoder."""

import pickle
from typing import Any

from tavola.bots import Bot, Decision, Encoder
from tavola.catalog.advice import place_of
from tavola.kit.faults import Fault
from tavola.kit.probes import refusal_of
from tavola.rules import Action, Chance, Match, Seat

_THINK_S = 0.002


def check_bot(match: Match[Any], seat: Seat, bot: type[Bot], chance: Chance) -> None:
    decision = Decision.at(match, seat, bot, chance, _THINK_S)
    if not decision.legal:
        return
    before = match.game.copy()
    local = "<locals>" in type(match.game).__qualname__  # a test's own class cannot be pickled
    action = bot().choose(
        decision if bot.instant or local else pickle.loads(pickle.dumps(decision))
    )
    if bot.instant and match.game != before:
        message = f"{bot.__name__} is `instant`, so it shares the game's lists, and it changed one"
        raise Fault("bot", message, place_of(bot, "choose"))
    if action is None and match.game.realtime:
        return
    is_action = isinstance(action, Action)
    reason = refusal_of(match.game, seat, action) if action and is_action else "It is no action."
    if reason is not None:
        message = f"{bot.__name__} chose {action!r} for seat {seat}: {reason}"
        raise Fault("bot", message, place_of(bot, "choose"))


class EncoderCheck:
    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        self.length: int | None = None

    def check(self, match: Match[Any], seat: Seat) -> None:
        view = match.game.view(seat)
        features = self.encoder.encode(seat, view)
        self.length = self.length or len(features)
        if len(features) != self.length:
            raise self._fault("encode", f"{self.length} features became {len(features)}")
        if not 0 <= min(features) <= max(features) <= 1:
            at = next(at for at, value in enumerate(features) if not 0 <= value <= 1)
            raise self._fault("encode", f"feature {at} is {features[at]}, outside 0 to 1")
        taken: dict[int, Action] = {}
        for action in match.legal(seat):
            index = self.encoder.index(seat, view, action)
            if not 0 <= index < self.encoder.action_count:
                raise self._fault("index", f"{action!r} has index {index}, out of range")
            if taken.setdefault(index, action) != action:
                raise self._fault("index", f"{taken[index]!r} and {action!r} share index {index}")

    def _fault(self, method: str, message: str) -> Fault:
        return Fault("encoder", message, place_of(type(self.encoder), method))
