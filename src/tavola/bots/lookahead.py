"""Forced wins and losses a few moves ahead, where two sides take turns with no secrets or luck.

Sampling needs thousands of playouts to see a fork that this finds exactly. It searches one move
deeper at a time and plays each move from each position once, so it may be stopped at any point.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf

from msgspec import msgpack

from tavola.rules import Action, Chance, Game, Play, Seat

_DEEPEST = 12


class WatchedChance(Chance):
    drawn: bool = False

    def below(self, bound: int) -> int:
        self.drawn = True
        return super().below(bound)


class _OutOfBudget(Exception):
    pass


class _Position:
    """Without `moves` it is finished, or what follows is not certain."""

    __slots__ = ("after", "game", "moves", "no_win_within", "seat", "side", "win_within")

    def __init__(self, game: Game, sides: Sequence[int]) -> None:
        self.game = game
        self.moves: Sequence[Action] = ()
        self.after: dict[int, _Position | None] = {}  # by move; None where it draws
        self.win_within: dict[int, int] = {}  # by side, in moves
        self.no_win_within: dict[int, int] = {}
        if (result := game.result()) is not None:
            if len(winners := {sides[seat] for seat in result.winners}) == 1:
                self.win_within[winners.pop()] = 0
            return
        awaited = [seat for seat in range(len(sides)) if game.awaits(seat)]
        if len(awaited) == 1 and not game.open_actions(awaited[0]):
            self.seat, self.side = awaited[0], sides[awaited[0]]
            self.moves = game.legal(self.seat)


class Lookahead:
    """It plays at most `moves` moves, and stops early once `out_of_time()`."""

    def __init__(
        self, game: Game, players: int, moves: int, out_of_time: Callable[[], bool]
    ) -> None:
        self._sides = [game.team(seat) for seat in range(players)]
        self._root = _Position(game, self._sides)
        self._known: dict[bytes, _Position] = {}
        self._dice = WatchedChance(0)
        self._moves_left = moves
        self._out_of_time = out_of_time

    def sound_moves(self, seat: Seat, legal: Sequence[Action]) -> Sequence[Action]:
        """The quickest forced win; or else all but the forced losses; or else the slowest ones."""
        root, ours = self._root, self._sides[seat]
        others = set(self._sides) - {ours}
        if len(others) != 1 or not root.moves or root.seat != seat:
            return legal
        theirs, sound = others.pop(), list(range(len(root.moves)))
        with suppress(_OutOfBudget):
            for depth in range(_DEEPEST):
                for move in sound:
                    if self._wins(ours, self._after(root, move), depth):
                        return [root.moves[move]]
                lost = [m for m in sound if self._wins(theirs, self._after(root, m), depth)]
                sound = [move for move in sound if move not in lost] or sound
                if len(sound) == 1 or sound == lost:
                    break
        return [root.moves[move] for move in sound]

    def _wins(self, side: int, position: _Position | None, depth: int) -> bool:
        """Whether the side can force a win in so many moves, both sides' counted."""
        if position is None:
            return False
        if position.win_within.get(side, inf) <= depth:
            return True
        if not position.moves or depth <= position.no_win_within.get(side, 0):
            return False
        outcomes = (
            self._wins(side, self._after(position, move), depth - 1)
            for move in range(len(position.moves))
        )
        won = any(outcomes) if position.side == side else all(outcomes)
        (position.win_within if won else position.no_win_within)[side] = depth
        return won

    def _after(self, position: _Position, move: int) -> _Position | None:
        if move not in position.after:
            if self._moves_left <= 0 or self._out_of_time():
                raise _OutOfBudget
            self._moves_left -= 1
            game, self._dice.drawn = position.game.copy(), False
            game.apply(position.seat, position.moves[move], Play(len(self._sides), self._dice))
            position.after[move] = None if self._dice.drawn else self._position_of(game)
        return position.after[move]

    def _position_of(self, game: Game) -> _Position:
        key = msgpack.encode(game)
        if key not in self._known:
            self._known[key] = _Position(game, self._sides)
        return self._known[key]
