"""What parts cost: Hearts against Watten at a table, and against Hearts with hooks in a search.

Each figure is processor time, the least of several rounds that take turns.
"""

import argparse
import json
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec

from tavola import Chance, Game, Match, Play
from tavola.catalog.loading import find_game
from tavola.protocol import Act
from tavola.rules.chance import as_seed
from tavola.table import commands, inputs
from tavola.table.effects import Viewer
from tavola.table.policy import TablePolicy
from tavola.table.records import Header, Person, Setup
from tavola.table.settings import CoreSettings
from tavola.table.table import Table, Version

BENCH = Path(__file__).parent
SEATS = range(4)
SETTINGS = CoreSettings()
MOMENT = inputs.Moment(0, 0)


def at_a_table(rules: type[Game], games: int) -> float:
    """Per move: checking it, applying it, making its row, and encoding four players' messages."""
    spent, moves = 0.0, 0
    for number in range(games):
        options = msgspec.to_builtins(rules.options_type())
        header = Header(
            setup=Setup(rules.name, rules.version, options),
            seed=as_seed(number),
            seats=[None] * len(SEATS),
            created=0,
            creator="0",
        )
        policy = TablePolicy(header, SETTINGS.tables)
        table = Table(policy, {rules.version: Version(rules)}, SETTINGS)
        viewers = [Viewer(Person(str(seat), str(seat)), print) for seat in SEATS]
        for viewer in viewers:
            assert viewer.person
            inputs.command(table, commands.Sit(viewer.person), MOMENT)
            inputs.connect(table, viewer, MOMENT)
        table.take_effects()
        chance = Chance(number)
        while table.awaited:
            seat, seq = table.awaited[0], table.seq
            action = msgspec.json.encode(table.match.game.random_action(seat, chance))
            began = time.process_time()
            inputs.receive(table, viewers[seat], Act(str(seq), msgspec.json.decode(action)), MOMENT)
            for _, message in table.take_effects().messages:
                msgspec.json.encode(message)
            spent += time.process_time() - began
            assert table.seq > seq, "the move was refused"
            moves += 1
    return spent / moves


def playout(rules: type[Game], games: int) -> float:
    """From the deal to the result, as the tree search plays it."""
    start, chance = Match(rules).game, Chance(0)
    began = time.process_time()
    for _ in range(games):
        game = start.copy()
        game.play_at_random(Play(len(SEATS), chance), 1000)
        assert game.result()
    return (time.process_time() - began) / games


def in_mid_game(call: Callable[[Game], object], rules: type[Game], games: int) -> float:
    match, chance = Match(rules), Chance(0)
    while len(match.awaited()) > 1 or match.seq < 24:
        action = match.game.random_action(seat := match.awaited()[0], chance)
        assert action
        match.act(seat, action)
    began = time.process_time()
    for _ in range(20 * games):
        call(match.game)
    return (time.process_time() - began) / (20 * games)


def measure(rounds: int, games: int) -> dict[str, dict[str, float]]:
    hearts = find_game(BENCH.parent / "examples" / "hearts.py").rules
    by_hand = find_game(BENCH / "games" / "hearts_by_hand.py").rules
    both, chance = {"parts": hearts, "hooks": by_hand}, Chance(0)
    trials: dict[str, tuple[Callable[[type[Game], int], float], dict[str, type[Game]]]] = {
        "move at a table": (at_a_table, {**both, "watten": find_game("watten").rules}),
        "playout": (playout, both),
        "copy": (partial(in_mid_game, lambda game: game.copy()), both),
        "resample": (partial(in_mid_game, lambda game: game.resample(0, chance)), both),
    }
    found = {}
    for name, (trial, contenders) in trials.items():
        times = [{k: trial(rules, games) for k, rules in contenders.items()} for _ in range(rounds)]
        found[name] = {k: round(1e6 * min(each[k] for each in times), 1) for k in contenders}
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--games", type=int, default=10, help="in each round")
    given = parser.parse_args()
    print(json.dumps({"microseconds": measure(given.rounds, given.games)}))


if __name__ == "__main__":
    main()
