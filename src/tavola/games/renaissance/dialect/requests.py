"""An ACTION's payload as one of the game's actions, and a refusal as the protocol's error."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from tavola import Action, Refusal
from tavola.games.renaissance.dialect.unquoted import MalformedError, Value, parse
from tavola.games.renaissance.rules import Reason
from tavola.games.renaissance.rules import actions as do
from tavola.games.renaissance.rules.components import COLOURS, STARTING_RESOURCES

_GOODS: dict[str, do.Good] = {good.upper(): good for good in get_args(do.Good)}
_TOO_MANY = max(STARTING_RESOURCES) + 1


class Request(NamedTuple):
    """An action, and the error names by which it departs from the usual ones."""

    action: Action
    errors: dict[Reason, str] = {}


# A field's reader gives None for a value that is well formed and yet unusable.


def _integer(value: Value) -> int:
    if not isinstance(value, str) or not re.fullmatch(r"-?[0-9]{1,18}", value):
        raise MalformedError("not an integer")
    return int(value)


def _line(in_row: Value) -> do.Line:
    if in_row not in ("true", "false"):
        raise MalformedError("neither true nor false")
    return "row" if in_row == "true" else "column"


def _good(value: Value) -> do.Good | None:
    if not isinstance(value, str):
        raise MalformedError("not a resource's name")
    return _GOODS.get(value)


def _counts(value: Value) -> dict[do.Good, int] | None:
    if not isinstance(value, dict):
        raise MalformedError("not an object")
    counts = {name: _integer(count) for name, count in value.items() if count is not None}
    if len(counts) < len(value) or not counts.keys() <= _GOODS.keys():
        return None
    return {_GOODS[name]: count for name, count in counts.items()}


# What the game's actions cannot say becomes something that the rules refuse at the same step,
# so that a wrong player or phase is still reported first.


def _choose_resources(counts: dict[do.Good, int]) -> Request:
    if any(count < 0 for count in counts.values()):
        too_many = do.ChooseResources((_GOODS["GOLD"],) * _TOO_MANY)
        return Request(too_many, {Reason.WRONG_NUMBER: "NEGATIVE_QUANTITY"})
    goods = (good for good, count in counts.items() for _ in range(min(count, _TOO_MANY)))
    return Request(do.ChooseResources(tuple(goods)))


def _buy(row: int, column: int, slot: int) -> Request:
    if column not in range(len(COLOURS)):
        return Request(do.BuyCard(0, COLOURS[0], slot))
    return Request(do.BuyCard(row + 1, COLOURS[column], slot))


class _Form(NamedTuple):
    published_name: str
    fields: dict[str, Callable[[Value], object]]
    request: Callable[..., Request]


_FORMS = {
    "SETUP_CHOOSE_RESOURCES": _Form(
        "ChooseInitialResourcesAction", {"resources": _counts}, _choose_resources
    ),
    "SETUP_DISCARD_LEADERS": _Form(
        "DiscardInitialLeaderAction",
        {"leaderCardID1": _integer, "leaderCardID2": _integer},
        lambda first, second: Request(do.ReturnLeaders((first, second))),
    ),
    "SHOP_MARKET": _Form(
        "ShopMarketAction",
        {"inRow": _line, "index": _integer},
        lambda line, index: Request(do.TakeMarbles(line, index)),
    ),
    "INSERT_MARBLE": _Form(
        "InsertMarbleAction",
        {"marbleIndex": _integer},
        lambda index: Request(do.PlaceMarble(index)),
    ),
    "CHOOSE_WHITE_LEADER": _Form(
        "ChooseLeaderOnWhiteMarbleAction",
        {"leaderIndex": _integer},
        lambda leader: Request(do.ConvertWhite(leader)),
    ),
    "BUY_CARD": _Form(
        "BuyDevelopCardAction",
        {"row": _integer, "column": _integer, "cardSlotIndex": _integer},
        _buy,
    ),
    "PRODUCE": _Form(
        "ProductionAction",
        {"cardIndex": _integer},
        lambda slot: Request(
            do.ProduceCard(slot), {Reason.INPUT_LACKING: "NOT_ACTIVATABLE_PRODUCTION"}
        ),
    ),
    "BASE_PRODUCE": _Form(
        "BaseProductionAction",
        {"resource1": _good, "resource2": _good, "product": _good},
        lambda first, second, product: Request(do.ProduceBase((first, second), product)),
    ),
    "LEADER_PRODUCE": _Form(
        "LeaderProductionAction",
        {"leaderId": _integer, "product": _good},
        lambda leader, product: Request(do.ProduceLeader(leader, product)),
    ),
    "ACTIVATE_LEADER": _Form(
        "ActivateLeaderAction",
        {"leaderCardID": _integer},
        lambda leader: Request(do.ActivateLeader(leader)),
    ),
    "DISCARD_LEADER": _Form(
        "DiscardLeaderAction",
        {"leaderCardID": _integer},
        lambda leader: Request(do.DiscardLeader(leader)),
    ),
    "END_TURN": _Form("EndTurnAction", {}, lambda: Request(do.EndTurn())),
}
_FORMS |= {form.published_name: form for form in _FORMS.values()}
_PUBLISHED_FIELDS = {"resources": "resourcesMap", "leaderIndex": "leaderID"}

ERRORS = {
    Reason.NOT_YOUR_TURN: "WRONG_PLAYER",
    Reason.WRONG_PHASE: "WRONG_ACTION",
    Reason.WRONG_NUMBER: "WRONG_RESOURCES_NUMBER",
    Reason.FAITH_CHOSEN: "ABUSE_OF_FAITH",
    Reason.NOT_IN_HAND: "INVALID_LEADERCARD",
    Reason.SAME_LEADER: "INVALID_LEADERCARD",
    Reason.NO_SUCH_LINE: "INVALID_ROW_OR_COLUMN",
    Reason.NO_SUCH_MARBLE: "MARBLE_NOT_EXIST",
    Reason.NOT_A_WHITE_LEADER: "INVALID_LEADERCARD",
    Reason.NO_SUCH_CARD: "INVALID_DEVELOP_CARD",
    Reason.CANNOT_AFFORD: "NOT_BUYABLE",
    Reason.NO_SLOT_FITS: "NOT_BUYABLE",
    Reason.WRONG_SLOT: "INVALID_CARD_PLACEMENT",
    Reason.NO_SUCH_SLOT: "INVALID_CARD_PLACEMENT",
    Reason.EMPTY_SLOT: "NOT_ACTIVATABLE_PRODUCTION",
    Reason.ALREADY_PRODUCED: "ALREADY_PRODUCED",
    Reason.INPUT_LACKING: "NOT_ENOUGH_RESOURCES",
    Reason.NOT_YOUR_LEADER: "INVALID_LEADERCARD",
    Reason.LEADER_CANNOT_PRODUCE: "NOT_ACTIVATABLE_PRODUCTION",
    Reason.REQUIREMENT_UNMET: "NOT_ENOUGH_RESOURCES",
    Reason.LEADER_IS_ACTIVE: "CANNOT_DISCARD_ACTIVE_LEADER",
}


def read(payload: str | None) -> Request | None:
    """None for what the protocol calls an invalid action: a part is null, missing or unknown."""
    fields = None if payload is None else parse(payload)
    if fields is None:
        return None
    if not isinstance(fields, dict):
        raise MalformedError("an action is an object")
    tag = fields.get("type")
    if not isinstance(tag, str) or tag not in _FORMS:
        raise MalformedError("no such type of action")
    form, arguments = _FORMS[tag], []
    for name, reader in form.fields.items():
        value = fields.get(name, fields.get(_PUBLISHED_FIELDS.get(name, name)))
        arguments.append(None if value is None else reader(value))
    return None if None in arguments else form.request(*arguments)


def error_name(request: Request, refusal: Refusal) -> str:
    if refusal.code != "illegal":
        return "UNKNOWN_ERROR"
    names: dict[Any, str] = ERRORS | request.errors  # a `Reason` equals its own sentence
    return names.get(refusal.message, "WRONG_ACTION")  # the table's own: paused, or over
