"""What a player can do."""

from tavola.rules import Action


class Move(Action, frozen=True):
    unit: int
    x: int
    y: int


class Attack(Action, frozen=True):
    unit: int
    target: int


class EndTurn(Action, frozen=True):
    pass
