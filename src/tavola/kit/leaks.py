"""The leak check: what a seat is shown must not change with what it cannot know.

Each examined step is taken again with other secrets, other draws and another action. Where a viewer
is shown the same position either way, their events must not tell the two apart, and `resample` must
redraw whatever differs.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from tavola.kit.leak_candidates import EventDifference, LeakCandidates
from tavola.kit.probes import check_invariant, choose_through, fault, refusal_of, some, who
from tavola.kit.steps import Outcome, Step
from tavola.kit.values import at, atoms, difference, differences, spell
from tavola.parts import Tabletop
from tavola.rules import Action, Chance, Game, Match, Seat, log

_SAMPLES = 32
_MOST_ANSWERS = 8  # A seat with more actions than this is taking a turn, not answering.
_ADVICE = "Narrow the event's audience with `to=`; or, if it is no secret, show it in the view"


def check_resample(match: Match[Any], seat: Seat, attempts: Sequence[Action], seed: int) -> Game:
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
    real, redrawn = (_shown(state, seat, match.players, attempts, seed) for state in (game, guess))
    for (hook, label), value in real.items():
        if value != redrawn[hook, label]:
            message = (
                f"{label} depends on something that `resample` hides from seat {seat}: "
                f"{difference(value, redrawn[hook, label], hook)}"
            )
            raise fault(game, hook, "leak", message)
    return guess


def check_guess(step: Step, candidates: LeakCandidates, seat: Seat, guessed: Outcome) -> None:
    """`guessed` took the step from a state that was resampled for the seat."""

    def is_leak(told: EventDifference) -> bool:
        if told.names_a_secret(list(step.with_other_secrets(seat, _SAMPLES, new_draws=True))):
            return True
        others = list(step.with_other_secrets(seat, _SAMPLES, new_draws=False))
        return not (_uses_up_a_secret(step, seat, others) or told.explains_the_view(others))

    # Windows are slow to look for, so about one seat is asked at each step.
    if step.chance.below(len(step.seats)) == 0 and step.real.shown(seat) != guessed.shown(seat):
        _check_window(step, seat, step.real, guessed)
        _check_window(step, seat, guessed, step.real)
    for viewer in (seat, None):
        _check_question(step, guessed, viewer)
        _compare(step, candidates, guessed, viewer, "something that `resample` hides", is_leak)


def check_draws(step: Step, candidates: LeakCandidates, most: int) -> None:
    """Change all of the step's draws, and then up to `most` of them, one at a time."""

    def is_leak(told: EventDifference) -> bool:
        others = [step.with_other_draws() for _ in range(_SAMPLES)]
        return told.names_a_secret(others) or not told.explains_the_view(others)

    for changed in [None, *step.chance.shuffled(range(step.draws))[:most]] if step.draws else ():
        other = step.with_other_draws(changed)
        for viewer in (None, *step.seats):
            _compare(step, candidates, other, viewer, "of a draw that their view hides", is_leak)


def check_choice(step: Step, candidates: LeakCandidates, offers: Sequence[Action]) -> None:
    assert isinstance(step.entry, log.Act)
    mover, other = step.entry.seat, step.with_other_action(step.chance.choice(offers))

    def is_leak(told: EventDifference) -> bool:
        others = [step.with_other_action(each) for each in some(offers, _SAMPLES, step.chance)]
        return told.names_a_secret(others) or _is_sealed(step, other, mover, told.viewer)

    for seat in step.seats:
        if seat != mover:
            _compare(step, candidates, other, seat, f"what seat {mover} chose in secret", is_leak)


def _compare(
    step: Step,
    candidates: LeakCandidates,
    other: Outcome,
    viewer: Seat | None,
    what: str,
    is_leak: Callable[[EventDifference], bool],
) -> None:
    real, game = step.real, step.real.game
    if game == other.game or real.shown(viewer) != other.shown(viewer):
        return
    ours, theirs = real.events(viewer), other.events(viewer)
    if ours != theirs and game.secrets:
        told, entry = EventDifference(step, other, viewer), step.entry
        move = (type(entry.action), viewer == entry.seat) if isinstance(entry, log.Act) else None
        kind = is_leak.__qualname__, move, viewer is None, told.event_type, told.field
        message = f"{who(viewer)} hears {what}: {difference(ours, theirs, 'events')}. {_ADVICE}"
        candidates.add(kind, step, message, lambda: is_leak(told))
    elif real.play.timers != other.play.timers and game.secrets:
        timers = difference(real.play.timers, other.play.timers, "timers")
        raise fault(game, step.hook, "leak", f"{who(viewer)} hears {what}: {timers}")
    elif viewer is not None and real.play.events(viewer) == other.play.events(viewer):
        _check_redrawn(step, other, viewer)


def _check_question(step: Step, other: Outcome, viewer: Seat | None) -> None:
    """In a game of parts, everyone sees who is asked, and with which facts."""
    game = step.real.game
    ours, theirs = step.real.shown(viewer).view, other.shown(viewer).view
    if not (isinstance(game, Tabletop) and isinstance(ours, game.View)):
        return
    if (
        ours.question != theirs.question
        and replace(ours, question=theirs.question, turn=theirs.turn) == theirs
        and step.real.play.events(viewer) == other.play.events(viewer)
        and not (game.result() or other.game.result())
    ):
        message = (
            f"the question depends on something that {who(viewer)} has not seen: "
            f"{difference(ours.question, theirs.question, 'question')}. Everyone sees who is "
            "asked, and the facts. Leave a secret in its part; or, if it is none, `show` it"
        )
        action = getattr(step.entry, "action", None)
        raise fault(game, str(action.__struct_config__.tag) if action else "", "leak", message)


def _check_redrawn(step: Step, other: Outcome, seat: Seat) -> None:
    """The seat cannot tell the two states apart, so neither may their resampled states."""
    first, second = step.real.game, other.game
    if first.result():
        return
    kept = None
    for _ in range(_SAMPLES):
        seed = step.chance.below(1 << 64)
        ours, theirs = first.resample(seat, Chance(seed)), second.resample(seat, Chance(seed))
        if ours == theirs:
            return
        if kept is None:  # By their atoms, since to reorder a hand hides nothing.
            kept = [(path, atoms(a), atoms(b)) for path, a, b in differences(first, second)]
        kept = [
            (path, a, b)
            for path, a, b in kept
            if a != b and a == atoms(at(ours, path)) and b == atoms(at(theirs, path))
        ]
        if not kept:
            return
    assert kept
    path = kept[0][0]
    hidden = f"seat {seat} is not shown `{spell('state', path)}` and cannot work it out"
    message = (
        f"{hidden}, yet `resample` never redraws it, so bots can read it. Redraw it, or show it"
        if first.secrets
        else f"{hidden}, yet `secrets = False` lets bots read it. Show it in the view, or remove "
        "that setting and write `resample`"
    )
    raise fault(first, str(path[0]) if path else "resample", "resample", message)


def _check_window(step: Step, seat: Seat, asked: Outcome, unasked: Outcome) -> None:
    """Fail if the two outcomes differ only until those who are asked in one of them decline."""
    assert step.before is not None
    target = unasked.shown(seat)
    usual = {type(action) for each in step.seats for action in step.before.legal(each)}
    for other in _awaited(asked):
        answers = asked.game.legal(other)
        # With the same kinds of action as before, play merely goes on: no window has opened.
        if len(answers) > _MOST_ANSWERS or {*map(type, answers)} <= usual:
            continue
        # A view may number its windows, and then the one that opened has used up a number.
        shared = set.intersection(*({*atoms(answer)} for answer in answers))
        numbers = [(number, number - 1) for kind, number in shared if kind is int]
        for after in (each for answer in answers for each in _answered(step, asked, other, answer)):
            shown, heard = after.shown(seat), [*asked.events(seat), *after.events(seat)]
            if (
                shown.awaited == target.awaited
                and all(pair in numbers for pair in _leaves(shown.view, target.view))
                and all(event in heard for event in unasked.events(seat))
            ):
                message = (
                    f"seat {other} is asked only when the secrets allow an answer, and seat {seat} "
                    "sees the game wait. Ask every seat that might hold an answer, and let it pass"
                )
                raise fault(asked.game, step.hook, "leak", message)


def _answered(step: Step, outcome: Outcome, seat: Seat, answer: Action) -> Iterator[Outcome]:
    """Each outcome as this seat, and then every other that can, gives this kind of answer."""
    waiting, moves = set(step.seats), [(seat, answer)]
    while moves:
        waiting.remove(moves[0][0])
        yield (outcome := step.take(outcome.game.copy(), log.Act(0, *moves[0])))
        legal = [(s, a) for s in _awaited(outcome) if s in waiting for a in outcome.game.legal(s)]
        moves = [move for move in legal if type(move[1]) is type(answer)]


def _awaited(outcome: Outcome) -> list[Seat]:
    return [seat for seat, awaited in enumerate(outcome.shown(None).awaited) if awaited]


def _leaves(first: Any, second: Any) -> Iterator[tuple[Any, Any]]:
    """The innermost values that differ."""
    previous = None
    for path, a, b in differences(first, second):
        if previous is None or previous[: len(path)] != path:
            yield a, b
        previous = path


def _uses_up_a_secret(step: Step, seat: Seat, others: Sequence[Outcome]) -> bool:
    """Whether a field that was hidden before the step comes out the same whatever it held."""
    before, after = step.before, step.real.game
    assert before is not None
    guesses = [before.resample(seat, step.chance) for _ in range(4)]
    hidden = {
        path
        for guess in guesses
        for path, *_ in differences(before, guess)
        if all(isinstance(key, str) for key in path)
    }
    return any(all(at(each.game, path) == at(after, path) for each in others) for path in hidden)


def _is_sealed(step: Step, other: Outcome, mover: Seat, viewer: Seat | None) -> bool:
    """Whether the choice is only noted: nobody else is affected, and the mover learns nothing."""
    real, chosen = step.real, step.real.shown(mover)
    if viewer is None or real.game.result() or chosen == other.shown(mover):
        return False
    if any(real.shown(seat) != other.shown(seat) for seat in step.seats if seat != mover):
        return False
    if any(each.shown(mover) != chosen for each in step.with_other_secrets(mover, 4, True)):
        return False
    guesses = (real.game.resample(viewer, step.chance) for _ in range(_SAMPLES))
    return any(guess.view(mover) == other.shown(mover).view for guess in guesses)


def _shown(
    game: Game, seat: Seat, players: int, attempts: Sequence[Action], seed: int
) -> dict[tuple[str, str], Any]:
    return {
        ("view", "the seat's view"): game.view(seat),
        ("view", "a spectator's view"): game.view(None),
        ("legal", "the list of legal actions"): list(game.legal(seat)),
        ("open_actions", "the list of open actions"): list(game.open_actions(seat)),
        ("next_choice", "a choice within a move"): [
            choose_through(game, seat, kind, Chance(seed)) for kind in game.open_actions(seat)
        ],
        ("samples", "the list of samples"): list(game.samples(seat, Chance(seed))),
        ("awaits", "who is awaited"): [game.awaits(other) for other in range(players)],
        ("check", "a refusal"): {repr(a): refusal_of(game, seat, a) for a in attempts},
        ("pieces", "the set of pieces' ids"): Counter(game.pieces(seat).values()),
        ("result", "the result"): game.result(),
    }
