"""Replays in a second process, as after a restart. Sets of strings have another order there."""

import inspect
import os
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from operator import attrgetter
from pathlib import Path
from typing import Any

import msgspec

from tavola.catalog.advice import place_of
from tavola.catalog.loading import load_module
from tavola.catalog.workers import JobError, Worker, WorkerEndedError
from tavola.kit.faults import Fault, Trial
from tavola.kit.values import difference, plain_state
from tavola.rules import Game, Match, Refusal, log

_MOST_ENTRIES = 100
_HASH_SEED = "2718281828"


class _Replay(msgspec.Struct):
    players: int
    options: Any
    seed: int
    entries: list[log.Entry]


def check_in_second_process(trials: Sequence[Trial]) -> bool:
    """False if another process cannot load the game, as with a class inside a function."""
    rules = trials[0].rules
    file = getattr(inspect.getmodule(rules), "__file__", None)
    # Loading a script would run it again, and a file that calls `check` as it loads, for ever.
    unsafe = rules.__module__ == "__main__" or os.environ.get("PYTHONHASHSEED") == _HASH_SEED
    if not file or unsafe or "<" in rules.__qualname__:
        return False
    replays = [_Replay(t.players, t.options, t.seed, t.entries[:_MOST_ENTRIES]) for t in trials]
    job = partial(_replay_all, Path(file), rules.__qualname__, msgspec.json.encode(replays))
    worker = Worker(PYTHONHASHSEED=_HASH_SEED)
    try:
        answers = worker.run(job)
    except (JobError, WorkerEndedError):
        return False
    finally:
        worker.end()
    for trial, replay, states in zip(trials, replays, answers, strict=True):
        for step, here in enumerate(_states(rules, replay)):
            if step == len(states):
                raise _fault(trial, step, "it refuses the last move")
            if here != states[step]:
                raise _fault(trial, step, difference(here, states[step], "state"))
    return True


def _fault(trial: Trial, step: int, how: str) -> Fault:
    message = (
        f"another process plays the same seed and moves differently: {how}. "
        "Sort a set before you draw from it or loop over it, and keep no state outside the game"
    )
    fault = Fault("unseeded chance", message, place_of(trial.rules, "apply" if step else "setup"))
    fault.trial = trial
    del trial.entries[step:]
    return fault


def _states(rules: type[Game], replay: _Replay) -> Iterator[Any]:
    match = Match(rules, replay.players, replay.options, replay.seed)
    yield plain_state(match.game)
    for entry in replay.entries:
        try:
            match.enter(entry)
        except Refusal:
            return
        yield plain_state(match.game)


def _replay_all(file: Path, class_name: str, encoded: bytes) -> list[list[Any]]:
    with redirect_stdout(StringIO()):  # What the rules print has been seen once already.
        rules = attrgetter(class_name)(load_module(file))
        replays = msgspec.json.decode(encoded, type=list[_Replay])
        return [list(_states(rules, replay)) for replay in replays]
