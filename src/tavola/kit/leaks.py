"""The leak check: what a seat is shown must not change when what it cannot know is redrawn."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from tavola.kit.faults import difference
from tavola.kit.probes import check_invariant, fault, refusal_of, restored, who
from tavola.rules import Action, Chance, Game, Match, Play, Seat, log

_ATTEMPTS_TO_CONFUSE = 24
_ADVICE = "Narrow the event's audience with `to=`; or, if it is no secret, show it in the view"


def check_resample(match: Match[Any], seat: Seat, strays: Sequence[Action], seed: int) -> Game:
    """Redraw what the seat cannot know, compare all that it is shown, and give the new state."""
    game: Game = match.game
    guess = game.resample(seat, Chance(seed))
    if type(guess) is not type(game) or guess is game:
        message = "`resample` must give a new state; start from `self.copy()`"
        raise fault(game, "resample", "resample", message)
    if guess != (again := game.resample(seat, Chance(seed))):
        where = difference(guess, again, "state")
        message = f"`resample` gave two states for the same `chance`: {where}"
        raise fault(game, "resample", "unseeded chance", message)
    check_invariant(guess, "resample", f"a state resampled for seat {seat}")
    real, redrawn = (_shown(state, seat, match.players, strays, seed) for state in (game, guess))
    for (hook, label), value in real.items():
        if value != redrawn[hook, label]:
            message = (
                f"{label} depends on something that `resample` hides from seat {seat}: "
                f"{difference(value, redrawn[hook, label], hook)}"
            )
            raise fault(game, hook, "leak", message)
    return guess


def check_events_of_guess(
    after: Match[Any], guessed: Match[Any], entry: log.Entry, seat: Seat
) -> None:
    """`guessed` took the same step from a state that was resampled for the seat."""
    for viewer in (seat, None):
        if told := _told_apart(after.game, after.last, guessed.game, guessed.last, viewer):
            message = f"{who(viewer)} hears something that `resample` hides: {told}. {_ADVICE}"
            raise fault(after.game, _hook_of(entry), "leak", message)


def check_events_of_draws(after: Match[Any], other: Match[Any], entry: log.Entry) -> None:
    """`other` took the same step with other draws. What those decide in secret must stay so."""
    if after.game == other.game:
        return
    for viewer in (None, *range(after.players)):
        if told := _told_apart(after.game, after.last, other.game, other.last, viewer):
            message = f"{who(viewer)} hears of a draw that their view hides: {told}. {_ADVICE}"
            raise fault(after.game, _hook_of(entry), "leak", message)


def check_events_of_choice(
    before: Match[Any], after: Match[Any], entry: log.Act, instead: Action, chance: Chance
) -> None:
    """If `resample` takes one choice for another, no event may tell the two apart."""
    other = restored(before)
    other.act(entry.seat, instead)
    movers_view = other.game.view(entry.seat)
    if movers_view == after.game.view(entry.seat):
        return
    for seat in range(after.players):
        told = _told_apart(after.game, after.last, other.game, other.last, seat)
        guesses = (after.game.resample(seat, chance) for _ in range(_ATTEMPTS_TO_CONFUSE))
        if told and any(guess.view(entry.seat) == movers_view for guess in guesses):
            message = f"seat {seat} hears what seat {entry.seat} chose in secret: {told}"
            raise fault(after.game, "apply", "leak", message)


def _shown(
    game: Game, seat: Seat, players: int, strays: Sequence[Action], seed: int
) -> dict[tuple[str, str], Any]:
    return {
        ("view", "the seat's view"): game.view(seat),
        ("view", "a spectator's view"): game.view(None),
        ("legal", "the list of legal actions"): list(game.legal(seat)),
        ("open_actions", "the list of open actions"): list(game.open_actions(seat)),
        ("samples", "the list of samples"): list(game.samples(seat, Chance(seed))),
        ("awaits", "who is awaited"): [game.awaits(other) for other in range(players)],
        ("check", "a refusal"): {repr(a): refusal_of(game, seat, a) for a in strays},
        ("pieces", "the set of pieces' ids"): Counter(game.pieces(seat).values()),
        ("result", "the result"): game.result(),
    }


def _told_apart(
    game: Game, play: Play, other_game: Game, other_play: Play, viewer: Seat | None
) -> str | None:
    """How the viewer's news differs between two outcomes that look the same to them."""
    if game.view(viewer) != other_game.view(viewer) or game.result() != other_game.result():
        return None
    news = {
        "events": (play.events(viewer), other_play.events(viewer)),
        "timers": (play.timers, other_play.timers),
    }
    return next((difference(a, b, name) for name, (a, b) in news.items() if a != b), None)


def _hook_of(entry: log.Entry) -> str:
    return {log.Start: "setup", log.Timer: "on_timer"}.get(type(entry), "apply")
