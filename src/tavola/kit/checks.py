"""`tavola check`: seeded random matches, examined for the faults that games usually have."""

from collections.abc import Iterator
from itertools import count, cycle
from typing import Any

import msgspec
from msgspec import inspect as types

from tavola.catalog.advice import place_of
from tavola.catalog.box import Box
from tavola.catalog.definition import suitable_options
from tavola.catalog.loading import AnyGame, find_game
from tavola.kit.faults import Fault, Trial
from tavola.kit.match_checker import MatchChecker, Report, Totals
from tavola.kit.second_process import check_in_second_process
from tavola.rules import Game, Options
from tavola.rules.match import read_options

_ENOUGH_POSITIONS = 1200
_MOST_MATCHES = 300
_ATTEMPTS_TO_SHORTEN = 25
_REPLAYED_IN_SECOND_PROCESS = 6


def check(
    game: AnyGame,
    *,
    players: int | None = None,
    options: Any = None,
    matches: int | None = None,
    seed: int = 0,
    max_moves: int = 20_000,
) -> Report:
    """Raise a `Fault`, which fails a test, at the first thing that is wrong with the game.

    Matches go through every number of players and, unless `options` are given, each choice of each
    option. Without `matches`, they go on until a fixed number of positions has been examined.
    """
    __tracebackhide__ = True  # for pytest
    box = find_game(game)
    tables = list(_tables(box.rules, players, options))
    least = len({size for size, _ in tables})
    report, trials = Totals(), []
    for number, (size, chosen) in zip(count(), cycle(tables)):
        trial = Trial(box.rules, size, chosen, seed + number)
        trials.append(trial)
        try:
            MatchChecker(box, trial, report).run(max_moves)
        except Fault as fault:
            found = fault if matches == 1 else _shortest(box, fault, trial)
            raise found from found.__cause__
        enough = report.examined >= _ENOUGH_POSITIONS or report.matches >= _MOST_MATCHES
        if report.matches >= (matches or least) and (matches or enough):
            break
    _conclude(box.rules, report, max(trials, key=lambda trial: len(trial.entries)))
    if not check_in_second_process(trials[:_REPLAYED_IN_SECOND_PROCESS]):
        report.notes.append("No second process could load the game, so none replayed it.")
    return report


def _tables(rules: type[Game], players: int | None, options: Any) -> Iterator[tuple[int, Options]]:
    """Each size with the options as given, and then each variant at the next size that suits it."""
    sizes = list(rules.players) if players is None else [players]
    suitable = [
        (size, read)
        for size in sizes
        if (read := suitable_options(rules, size, options)) is not None
    ]
    yield from suitable or [(sizes[0], read_options(rules, sizes[0], options))]
    for turn, variant in enumerate(_variants(rules) if options is None else ()):
        for size in sizes[turn % len(sizes) :] + sizes:
            if (read := suitable_options(rules, size, variant)) is not None:
                yield size, read
                break


def _variants(rules: type[Game]) -> Iterator[dict[str, Any]]:
    usual = msgspec.to_builtins(rules.options_type())
    described = types.type_info(rules.options_type)
    for field in getattr(described, "fields", ()):
        name = field.encode_name
        yield from ({name: value} for value in _choices(field.type) if value != usual.get(name))


def _choices(kind: types.Type) -> list[Any]:
    match kind:
        case types.Metadata(type=inner, extra_json_schema=extra):
            return [] if extra and extra.get("hidden") else _choices(inner)
        case types.UnionType(types=members):
            return [value for member in members for value in _choices(member)]
        case types.BoolType():
            return [False, True]
        case types.LiteralType(values=values):
            return list(values)
        case types.EnumType(cls=members):
            return [member.value for member in members]
        case types.IntType(ge=int(least)):
            return [least]
    return []


def _shortest(box: Box, fault: Fault, failed: Trial) -> Fault:
    """The same fault from whichever of a few other seeds reaches it soonest."""
    best = failed
    for seed in range(failed.seed + 1, failed.seed + 1 + _ATTEMPTS_TO_SHORTEN):
        if len(best.entries) <= 1:
            break
        trial = Trial(failed.rules, failed.players, failed.options, seed)
        try:
            MatchChecker(box, trial, Totals()).run(min(len(best.entries) - 1, 200))
        except Fault as other:
            if (other.kind, other.place) == (fault.kind, fault.place):
                fault, best = other, trial
    return fault


def _conclude(rules: type[Game], report: Totals, longest: Trial) -> None:
    if leak := report.candidates.confirmed():
        raise leak
    if not report.decided and report.finished < report.matches:
        message = f"random play reached no result in {len(longest.entries):,} moves"
        fault = Fault("endless", message, place_of(rules, "result"))
        fault.trial = longest
        raise fault
    if report.resampled and not report.redrawn:
        message = (
            f"`resample` changed nothing in {report.resampled:,} calls. Redraw what the seat "
            "cannot know; or, if the game has no secrets, remove it and set `secrets = False`"
        )
        raise Fault("resample", message, place_of(rules, "resample"))
    if unfinished := report.matches - report.finished:
        report.notes.append(f"Matches cut off without a result: {unfinished}.")
    if not rules.can_resample():
        report.notes.append(
            "Leaks were not looked for, and `mcts` cannot play: give `resample`, "
            "or set `secrets = False` if nothing is hidden."
        )
    if report.reshaped:
        report.notes.append(
            f"A bot that plays from afar gets another view than one here: {report.reshaped}. "
            "Annotate what `view` returns."
        )
    if report.private_events and not rules.secrets:
        report.notes.append("Some events are private, yet `secrets = False` shows bots everything.")
    if report.timed and rules.on_timer is Game.on_timer:
        report.notes.append("A timer is set, but there is no `on_timer(self, name, play)` to call.")
    if unplayed := [kind.__name__ for kind in rules.actions if kind not in report.played]:
        report.notes.append(f"Never played: {', '.join(unplayed)}. More matches may reach them.")
