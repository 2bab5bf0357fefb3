"""Checks of one position that need no secrets: legality, snapshots and what goes on the wire."""

from collections.abc import Sequence
from typing import Any

import msgspec

from tavola.bots.bot import view_type
from tavola.catalog.advice import describe_error, place_of, place_of_error
from tavola.catalog.definition import describe_unfit, unfit_action, unfit_field
from tavola.kit.faults import Fault, Kind
from tavola.kit.values import difference
from tavola.rules import Action, Chance, Choice, Event, Game, Match, Play, Refusal, Seat
from tavola.rules.match import typed_action

_TRIED_PER_SEAT = 6
_MOST_CHOICES = 256  # as many as the server takes
_UNFIT = (TypeError, ValueError, OverflowError, msgspec.MsgspecError)


def fault(game: Game, hook: str, kind: Kind, message: str) -> Fault:
    return Fault(kind, message, place_of(type(game), hook))


def who(viewer: Seat | None) -> str:
    return "a spectator" if viewer is None else f"seat {viewer}"


def refusal_of(game: Game, seat: Seat, action: Action) -> str | None:
    try:
        game.check(seat, action)
    except Refusal as refusal:
        return refusal.message
    return None


def restored(match: Match[Any]) -> Match[Any]:
    """The match as a restarted server would load it."""
    rules = type(match.game)
    try:
        return Match.restore(rules, match.players, match.options, match.seed, match.snapshot())
    except _UNFIT as error:
        name, why = unfit_field(match.game) or ("", str(error))
        message = f"the state cannot be saved and loaded: {why}"
        raise fault(match.game, name, "snapshot", message) from error


def check_snapshot(match: Match[Any]) -> Match[Any]:
    copy = restored(match)
    if copy.game != match.game:
        where = difference(match.game, copy.game, "state")
        message = f"the state is not the same after saving and loading: {where}"
        raise fault(match.game, "", "snapshot", message)
    return copy


def check_invariant(game: Game, kind: Kind = "invariant", of: str = "the state") -> None:
    try:
        game.invariant()
    except AssertionError as error:
        message = f"{of} breaks the invariant: {describe_error(error)}"
        raise Fault(kind, message, place_of_error(error) or "") from error


def check_views(game: Game, players: int) -> str:
    """Gives the way in which a view arrives changed, if one does."""
    change = ""
    for viewer in (None, *range(players)):
        view = game.view(viewer)
        try:
            arrived = msgspec.json.decode(msgspec.json.encode(view), type=view_type(type(game)))
        except _UNFIT as error:
            message = f"the view of {who(viewer)} does not travel as its declared type: "
            message += describe_unfit(error)
            raise fault(game, "view", "wire format", message) from error
        if game.one_view and msgspec.json.encode(view) != msgspec.json.encode(game.view(None)):
            message = f"`one_view` is set, but {who(viewer)} is shown another than the spectators"
            raise fault(game, "one_view", "wire format", message)
        if arrived != view:
            change = difference(view, arrived, "view")
    return change


def check_events(game: Game, play: Play) -> None:
    for event, _ in play.told:
        try:
            if not isinstance(event, Event):
                raise ValueError("it is no instance of an `Event` class")
            msgspec.json.encode(event)
        except _UNFIT as error:
            message = f"the event {event!r} cannot be sent: {describe_unfit(error)}"
            raise fault(game, "apply", "wire format", message) from error


def check_result(match: Match[Any]) -> None:
    result = match.result
    if result and not all(seat in range(match.players) for seat in result.winners):
        raise fault(match.game, "result", "result", f"a winner has no seat: {result}")
    if result and len(result.scores) != match.players:
        raise fault(match.game, "result", "result", f"`scores` needs one per seat: {result}")


def check_allowed(game: Game, seat: Seat, action: Action) -> None:
    """An action that the game offers must survive the wire and pass `check`."""
    if unfit := unfit_action(game, action):
        raise fault(game, unfit[0], "legality", unfit[1])
    try:
        arrived = typed_action(type(game), action)
    except _UNFIT as error:
        message = f"{action!r} does not fit its own type, so no client can send it: {error}"
        raise fault(game, "legal", "wire format", message) from error
    if arrived != action:
        raise fault(game, "legal", "wire format", f"{action!r} arrives as {arrived!r}")
    if (reason := refusal_of(game, seat, action)) is not None:
        message = f"{action!r} is offered to seat {seat}, but refused: {reason}"
        raise fault(game, "check", "legality", message)


def check_legality(game: Game, seat: Seat, attempts: Sequence[Action], chance: Chance) -> None:
    """`legal` and `check` must agree, on what is offered and on `attempts`, which may not be."""
    legal, open_types = list(game.legal(seat)), game.open_actions(seat)
    offered = [*legal, *game.samples(seat, chance)]
    for action in some(offered, _TRIED_PER_SEAT, chance):
        check_allowed(game, seat, action)
    for kind in open_types:
        if isinstance(finished := choose_through(game, seat, kind, chance)[-1], Action):
            check_allowed(game, seat, finished)
    for action in attempts:
        accepted = refusal_of(game, seat, action) is None
        if accepted and type(action) not in open_types and action not in legal:
            message = f"`check` lets seat {seat} play {action!r}, which `legal` does not list"
            raise fault(game, "check", "legality", message)


def choose_through(game: Game, seat: Seat, kind: type[Action], chance: Chance) -> list[Any]:
    """Each choice of a move that is put together at random, as a client would, and its action."""
    asked: list[Any] = []
    chosen: list[Any] = []
    while len(asked) <= _MOST_CHOICES:
        try:
            asked.append(following := game.next_choice(seat, kind, chosen))
        except Refusal as refusal:
            message = f"seat {seat} is offered {chosen} for {kind.__name__}, but refused: {refusal}"
            raise fault(game, "next_choice", "legality", message) from None
        if not isinstance(following, Choice) or (following.free and not following.values):
            return asked
        if not following.values:
            break
        chosen = [
            *chosen,
            msgspec.json.decode(msgspec.json.encode(chance.choice(following.values))),
        ]
    message = f"seat {seat} cannot finish {kind.__name__} after choosing {chosen[:10]}"
    raise fault(game, "next_choice", "dead end", message)


def some(actions: Sequence[Action], count: int, chance: Chance) -> Sequence[Action]:
    return actions if len(actions) <= count else [chance.choice(actions) for _ in range(count)]
