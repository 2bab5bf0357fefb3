"""What a player can do, and in which phase of a turn."""

from typing import Literal, TypeAlias

from msgspec.structs import force_setattr

from tavola.games.renaissance.rules.components import Colour
from tavola.rules import Action

Line: TypeAlias = Literal["row", "column"]
# Faith can be asked for, so that the refusal can say why it is not to be had.
Good: TypeAlias = Literal["gold", "servant", "shield", "stone", "faith"]
Phase: TypeAlias = Literal[
    "setup_resources", "setup_leaders", "start", "marbles", "white", "producing", "end", "over"
]


class ChooseResources(Action, frozen=True):
    """The starting resources, in any order. The first player chooses none."""

    resources: tuple[Good, ...]

    def __post_init__(self) -> None:
        force_setattr(self, "resources", tuple(sorted(self.resources)))


class ReturnLeaders(Action, frozen=True):
    """Put two of the four dealt leaders back in the box."""

    leaders: tuple[int, int]

    def __post_init__(self) -> None:
        force_setattr(self, "leaders", tuple(sorted(self.leaders)))


class TakeMarbles(Action, frozen=True):
    line: Line
    index: int


class PlaceMarble(Action, frozen=True):
    """Resolve one of the marbles in hand. A resource that cannot fit is discarded."""

    index: int


class DiscardMarble(Action, frozen=True):
    """Give up a marble's resource, whether or not it would fit."""

    index: int


class ConvertWhite(Action, frozen=True):
    """Say which of two leaders turns the white marble just placed into a resource."""

    leader: int


class BuyCard(Action, frozen=True):
    level: int
    colour: Colour
    slot: int


class ProduceCard(Action, frozen=True):
    slot: int


class ProduceBase(Action, frozen=True):
    inputs: tuple[Good, Good]
    output: Good

    def __post_init__(self) -> None:
        force_setattr(self, "inputs", tuple(sorted(self.inputs)))


class ProduceLeader(Action, frozen=True):
    leader: int
    output: Good


class ActivateLeader(Action, frozen=True):
    leader: int


class DiscardLeader(Action, frozen=True):
    leader: int


class EndTurn(Action, frozen=True):
    pass


_PRODUCTIONS = (ProduceCard, ProduceBase, ProduceLeader)
_LEADER_ACTIONS = (ActivateLeader, DiscardLeader)

ACCEPTS: dict[Phase, tuple[type[Action], ...]] = {
    "setup_resources": (ChooseResources,),
    "setup_leaders": (ReturnLeaders,),
    "start": (TakeMarbles, BuyCard, *_PRODUCTIONS, *_LEADER_ACTIONS),
    "marbles": (PlaceMarble, DiscardMarble),
    "white": (ConvertWhite,),
    "producing": (*_PRODUCTIONS, *_LEADER_ACTIONS, EndTurn),
    "end": (*_LEADER_ACTIONS, EndTurn),
    "over": (),
}
ACTIONS = tuple(dict.fromkeys(kind for kinds in ACCEPTS.values() for kind in kinds))
