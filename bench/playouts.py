"""What a bot's writer gets: playouts, copies and learning steps, beside OpenSpiel and PettingZoo.

Each figure is processor time. All contenders take short turns within a round, so that they meet
the same machine, and the figure is the median of the rounds.
"""

import argparse
import json
import os
import random
import statistics
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from time import process_time
from typing import Any

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # PettingZoo's games import it.

import numpy as np
import open_spiel.python.games.tic_tac_toe  # noqa: F401 (registers itself)
import pyspiel
from pettingzoo.classic.tictactoe import tictactoe as zoo

from compare import positive
from harness.servers import BENCH, BenchmarkError
from tavola import Box, Chance, Game, Match, Play, Seat
from tavola.bots import Encoder
from tavola.catalog.loading import find_game
from tavola.kit.learning import GameEnv
from tavola.parts import Tabletop
from tictactoe_of_parts import TicTacToeOfParts

EXAMPLES = BENCH.parent / "examples"
GAMES_IN_A_TURN = {"tictactoe": 20, "hearts": 4, "hex": 1}
COPIES_IN_A_TURN = 200
CARDS_PASSED = 12  # a move each in OpenSpiel, and with the hooks

# Given a number of games, it gives the seconds spent and how many things it did in them.
Trial = Callable[[int], tuple[float, int]]

_chance = Chance(0)


# Tavola


class Planes(Encoder):
    """For tic-tac-toe with the hooks: the seat's marks and its opponent's, as in PettingZoo's."""

    action_count = 9

    def index(self, seat: Seat, view: Any, action: Any) -> int:
        return int(action.square)

    def encode(self, seat: Seat, view: Any) -> list[float]:
        marks = "OX" if seat else "XO"
        return [float(each == mark) for mark in marks for row in view["board"] for each in row]


def our_playouts(rules: type[Game], games: int) -> tuple[float, int]:
    """As the tree search plays them."""
    players = rules.players[0]
    starts = [Match(rules, seed=random.getrandbits(32)).game for _ in range(games)]
    began = process_time()
    for game in starts:
        game.play_at_random(Play(players, _chance), 1000)
        if game.result() is None:
            raise BenchmarkError(f"a playout of {rules.name} did not end")
    return process_time() - began, games


def our_position(rules: type[Game], moves: int) -> Game:
    game = Match(rules).game
    game.play_at_random(Play(rules.players[0], _chance), moves)
    return game


def zoo_steps(env: Any, games: int) -> tuple[float, int]:
    """The loop of PettingZoo's own `performance_benchmark`, for a number of games."""
    steps, began = 0, process_time()
    env.reset()
    while games:
        for _ in env.agent_iter(env.num_agents):
            observation, *_ = env.last()
            env.step(random.choice(np.flatnonzero(observation["action_mask"]).tolist()))
            steps += 1
            if all(env.terminations.values()) or all(env.truncations.values()):
                env.reset()
                games -= 1
                break
    return process_time() - began, steps


def copies(copy: Callable[[], object], games: int) -> tuple[float, int]:
    began = process_time()
    for _ in range(COPIES_IN_A_TURN):
        copy()
    return process_time() - began, COPIES_IN_A_TURN


def ours(box: Box, moves: int) -> dict[str, Trial]:
    trials: dict[str, Trial] = {
        "playout": partial(our_playouts, box.rules),
        "copy": partial(copies, our_position(box.rules, moves).copy),
    }
    if box.encoder or issubclass(box.rules, Tabletop):
        trials["step"] = partial(zoo_steps, GameEnv(box))
    return trials


# OpenSpiel


def dealt(game: Any) -> Any:
    """Hearts begins by drawing the direction of passing, of which 1 is to the left, as ours is."""
    state = game.new_initial_state()
    if state.is_chance_node():
        state.apply_action(1)
    while state.is_chance_node():
        state.apply_action(random.choice(state.legal_actions()))
    return state


def spiel_playouts(game: Any, games: int) -> tuple[float, int]:
    starts = [dealt(game) for _ in range(games)]
    began = process_time()
    for state in starts:
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        state.returns()
    return process_time() - began, games


def spiel_steps(game: Any, games: int) -> tuple[float, int]:
    """It has no PettingZoo interface, so this makes the same two arrays for the mover."""
    observes = game.get_type().provides_observation_tensor
    steps, began = 0, process_time()
    for _ in range(games):
        state = dealt(game)
        while not state.is_terminal():
            seen = state.observation_tensor() if observes else state.information_state_tensor()
            np.array(seen, np.float32)
            mask = np.array(state.legal_actions_mask(), np.int8)
            state.apply_action(random.choice(np.flatnonzero(mask).tolist()))
            steps += 1
        state.returns()
    return process_time() - began, steps


def spiel(name: str, moves: int) -> dict[str, Trial]:
    state = dealt(game := pyspiel.load_game(name))
    for _ in range(moves):
        state.apply_action(random.choice(state.legal_actions()))
    return {
        "playout": partial(spiel_playouts, game),
        "copy": partial(copies, state.clone),
        "step": partial(spiel_steps, game),
    }


def contenders() -> dict[str, dict[str, dict[str, Trial]]]:
    """By game, by contender and by what is measured."""
    hooks = Box(find_game(EXAMPLES / "tictactoe.py").rules, encoder=f"{__name__}:Planes")
    marks, cards, stones = 4, 20, 40  # played before a position is copied
    return {
        "tictactoe": {
            "parts": ours(Box(TicTacToeOfParts), marks),
            "hooks": ours(hooks, marks),
            "spiel_python": spiel("python_tic_tac_toe", marks),
            "spiel": spiel("tic_tac_toe", marks),
            "zoo": {"step": partial(zoo_steps, zoo.env())},
            "zoo_raw": {"step": partial(zoo_steps, zoo.raw_env())},
        },
        "hearts": {
            "parts": ours(find_game(EXAMPLES / "hearts.py"), 4 + cards),
            "hooks": ours(find_game(BENCH / "hearts_by_hand.py"), CARDS_PASSED + cards),
            "spiel": spiel("hearts", CARDS_PASSED + cards),
        },
        "hex": {
            "parts": ours(find_game(EXAMPLES / "hex.py"), stones),
            "spiel": spiel("hex", stones),
        },
    }


def one_round(trials: dict[tuple[str, str, str], Trial], turns: int) -> dict[Any, float]:
    seconds, counts = dict.fromkeys(trials, 0.0), dict.fromkeys(trials, 0)
    for _ in range(turns):
        for key, trial in trials.items():
            spent, done = trial(GAMES_IN_A_TURN[key[0]])
            seconds[key] += spent
            counts[key] += done
    return {key: 1e6 * seconds[key] / counts[key] for key in trials}


def measure(rounds: int = 5, turns: int = 25) -> dict[str, Any]:
    trials = {
        (game, contender, what): trial
        for game, rivals in contenders().items()
        for contender, each in rivals.items()
        for what, trial in each.items()
    }
    for trial in trials.values():
        trial(1)  # to warm up
    times = [one_round(trials, turns) for _ in range(rounds)]
    found: dict[str, dict[str, dict[str, float]]] = {}
    for game, contender, what in trials:
        median = statistics.median(each[game, contender, what] for each in times)
        found.setdefault(game, {}).setdefault(contender, {})[what] = round(median, 2)
    versions = {"OpenSpiel": version("open_spiel"), "PettingZoo": version("pettingzoo")}
    return {"rounds": rounds, "versions": versions, "microseconds": found}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=positive, default=5)
    parser.add_argument("--turns", type=positive, default=25, help="of each contender in a round")
    given = parser.parse_args()
    print(json.dumps(measure(given.rounds, given.turns)))


if __name__ == "__main__":
    main()
