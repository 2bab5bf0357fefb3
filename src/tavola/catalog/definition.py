"""Mistakes in a game's definition that can be found before anybody plays."""

import inspect
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any, get_args

import msgspec
from msgspec import inspect as types

from tavola.catalog.advice import describe_error, misspelt, nearest, place_of, place_of_error
from tavola.parts import Tabletop
from tavola.parts.staging import images_of
from tavola.rules import Absence, Action, Chance, Game, Options, Play, Refusal, Result
from tavola.rules.match import read_options, typed_options

_REQUIRED = ("legal", "apply", "view", "result")
_HOOKS = [name for name, _ in inspect.getmembers(Game, inspect.isroutine) if name[0] != "_"]
_SETTINGS = list(inspect.get_annotations(Game))
_SEVERAL_VALUES = types.TupleType | types.CollectionType | types.StructType | types.DataclassType
_NO_JSON_KEY = types.BoolType | types.NoneType | types.UnionType | _SEVERAL_VALUES


class DefinitionError(Exception):
    """One line: the file, the line in it, and what is wrong there."""


def mistake(owner: type, name: str, what: str) -> DefinitionError:
    return DefinitionError(f"{place_of(owner, name)}: {' '.join(what.split())}")


def failure(error: BaseException, place: str, doing: str = "") -> DefinitionError:
    """For an exception in the author's code. `place` stands in if no frame is theirs."""
    return DefinitionError(f"{place_of_error(error) or place}: {doing}{describe_error(error)}")


def fewest_players(rules: type[Game], options: Any = None, at_least: int = 1) -> int:
    """The smallest table that suits the options and, if any does, has so many seats."""
    sizes = sorted(rules.players, key=lambda size: (size < at_least, abs(size - at_least)))
    return next((n for n in sizes if suitable_options(rules, n, options) is not None), sizes[0])


def suitable_options(rules: type[Game], players: int, options: Any) -> Options | None:
    """None if the game refuses them at a table of that size."""
    with suppress(Refusal):
        return read_options(rules, players, options)
    return None


def unfit_result(game: Game) -> str | None:
    result: object = game.result()
    if result is None or (isinstance(result, Result) and isinstance(result.winners, Collection)):
        return None
    return f"`result` must give None or a `Result` with a list of winners, not {result!r}"


def unfit_legal(game: Game, players: int) -> tuple[str, str] | None:
    """The name that is at fault, and the mistake."""
    for seat in range(players):
        legal: object = game.legal(seat)
        if not isinstance(legal, Sequence):
            return "legal", f"`legal` must return a list, even an empty one, not {legal!r}"
        for action in legal:
            if unfit := unfit_action(game, action):
                return unfit
    return None


def unfit_field(game: Game) -> tuple[str, str] | None:
    """The first field that cannot be saved and loaded, and why."""
    for field in msgspec.structs.fields(game):
        if (value := getattr(game, field.name)) is msgspec.UNSET:
            continue
        try:
            saved = msgspec.msgpack.encode(value)
            msgspec.msgpack.decode(saved, type=field.type)
        except (TypeError, OverflowError, msgspec.MsgspecError) as error:
            return field.name, f"`{field.name}` does not fit its type: {describe_unfit(error)}"
    return None


def describe_unfit(error: Exception) -> str:
    """For an error from encoding a value, which is a `TypeError` for an object of a plain class."""
    advice = ". Use plain data, or a `msgspec.Struct` with typed fields"
    return describe_error(error) + advice * isinstance(error, TypeError)


def unfit_action(game: Game, action: object) -> tuple[str, str] | None:
    if isinstance(action, type):
        return "legal", f"the class {action.__name__} is offered; write `{action.__name__}()`"
    if type(action) not in game.actions:
        return "actions", f"{action!r} is legal, but not in `actions`"
    return None


def check_spelling(theirs: type) -> None:
    if typo := misspelt(theirs):
        name, meant = typo
        advice = f"nothing uses `{name}`. Did you mean `{meant}`? If not, give it another name"
        raise mistake(theirs, name, advice)


def check_rules(rules: type[Game]) -> None:
    if not (isinstance(rules, type) and issubclass(rules, Game)):
        raise DefinitionError(f"{rules!r} is not a subclass of `Game`")
    check_spelling(rules)
    _check_settings(rules)
    _check_methods(rules)
    _check_types(rules)
    _check_first_position(rules)
    _check_layout(rules)


def _check_settings(rules: type[Game]) -> None:
    for name in rules.__struct_fields__:
        if name in _SETTINGS:
            advice = "write it without a type, or give the field another name"
            raise mistake(rules, name, f"`{name}` is a setting of `Game`: {advice}")
        if name in _HOOKS:
            raise mistake(rules, name, f"the field `{name}` hides a method of `Game`; rename it")
    if not re.fullmatch(r"[a-z][a-z0-9_]*", str(rules.name)):
        raise mistake(rules, "name", "`name` takes lower-case letters, digits and underscores")
    players: Any = rules.players
    if not (isinstance(players, range) and players and players.start >= 1 and players.step > 0):
        raise mistake(rules, "players", "`players` must be a range: range(2, 5) is two to four")
    if rules.absence not in get_args(Absence):
        raise mistake(rules, "absence", f"`absence` is one of {', '.join(get_args(Absence))}")
    actions: Any = rules.actions
    listed = isinstance(actions, tuple | list) and actions
    if not (listed and all(isinstance(a, type) and issubclass(a, Action) for a in actions)):
        advice = "`actions` must list the game's `Action` classes, as in `actions = (Take,)`"
        raise mistake(rules, "actions", advice)
    if not (isinstance(rules.options_type, type) and issubclass(rules.options_type, Options)):
        raise mistake(rules, "options_type", "`options_type` must be a subclass of `Options`")
    for name, value in vars(rules).items() if rules.options_type is Options else ():
        if isinstance(value, type) and issubclass(value, Options) and value is not Options:
            raise mistake(rules, name, f"name the options as `options_type = {value.__name__}`")


def _check_methods(rules: type[Game]) -> None:
    for name in _HOOKS:
        ours, theirs = getattr(Game, name), getattr(rules, name)
        if name in _REQUIRED and ours is theirs:
            like = nearest(name, vars(rules).keys() - {*_HOOKS, *rules.__struct_fields__}, 0.6)
            guess = f"; is `{like}` meant to be it?" if like else ""
            raise mistake(rules, like or "", f"{rules.__name__} needs a `{name}` method{guess}")
        if inspect.ismethod(ours) and inspect.isfunction(inspect.getattr_static(rules, name)):
            raise mistake(rules, name, f"`{name}` must be a @classmethod")
        wanted = list(inspect.signature(ours).parameters)
        try:
            inspect.signature(theirs).bind(*wanted)
        except TypeError:
            arguments = ", ".join(["cls", *wanted] if inspect.ismethod(ours) else wanted)
            raise mistake(rules, name, f"`{name}` must take ({arguments})") from None


def _check_types(rules: type[Game]) -> None:
    for struct in (rules, rules.options_type, *rules.actions):
        try:
            msgspec.msgpack.Decoder(struct)
        except (TypeError, NameError) as error:
            raise mistake(struct, "", f"a field's type is unfit: {error}") from None
    tags = [kind.__struct_config__.tag for kind in dict.fromkeys(rules.actions)]
    if twice := [tag for tag in tags if tags.count(tag) > 1]:
        raise mistake(rules, "actions", f"two actions share the name `{twice[0]}`")
    for struct in (rules.options_type, *rules.actions):
        for field in msgspec.structs.fields(struct):
            if any(isinstance(key, _NO_JSON_KEY) for key in _keys(types.type_info(field.type), [])):
                advice = "so a dict's keys must be strings, numbers or enums. Use a list of pairs"
                raise mistake(struct, field.name, f"`{field.name}` travels as JSON, {advice}")
    for field in msgspec.structs.fields(rules.options_type):
        if field.required:
            advice = f"the option `{field.name}` needs a default"
            raise mistake(rules.options_type, field.name, advice)
    try:
        typed_options(rules, rules.options_type())
    except (TypeError, msgspec.ValidationError) as error:
        raise mistake(rules.options_type, "", f"a default does not fit: {error}") from None


def _keys(kind: object, seen: list[int]) -> Iterator[types.Type]:
    """The type of the keys of each dict within a type."""
    if isinstance(kind, types.DictType):
        yield getattr(kind.key_type, "type", kind.key_type)
    if isinstance(kind, types.Type | types.Field | tuple) and id(kind) not in seen:
        seen.append(id(kind))
        for inner in kind if isinstance(kind, tuple) else msgspec.structs.astuple(kind):
            yield from _keys(inner, seen)


def _check_first_position(rules: type[Game]) -> None:
    players = next((count for count in rules.players if _starts_with(rules, count)), None)
    if players is None:
        raise mistake(rules, "check_options", "`check_options` refuses the default options")
    required = [field.name for field in msgspec.structs.fields(rules) if field.required]
    if required and inspect.getattr_static(rules, "setup") is vars(Game)["setup"]:
        advice = f"`{required[0]}` has no value at the start: give it a default, or write `setup`"
        raise mistake(rules, required[0], advice)
    hook, viewer = "setup", ""
    try:
        game: Any = rules.setup(players, rules.options_type(), Play(players, Chance(0, 1)))
        if type(game) is not rules:
            raise mistake(rules, "setup", "`setup` must return the game, as in `return cls(...)`")
        if blamed := unfit_field(game):
            raise mistake(rules, *blamed)
        hook = ""
        game.copy()
        for seat in (None, *range(players)):
            hook, viewer = "view", " for a spectator (seat None)" if seat is None else ""
            msgspec.json.encode(game.view(seat))
        hook, viewer = "legal", ""
        if blamed := unfit_legal(game, players):
            raise mistake(rules, *blamed)
        hook = "result"
        if unfit := unfit_result(game):
            raise mistake(rules, "result", unfit)
    except DefinitionError:
        raise
    except Exception as error:
        if hook == "setup" and issubclass(rules, Tabletop):
            raise failure(error, place_of(rules, "begin"), "the game cannot begin: ") from error
        doing = f"`{hook}` fails{viewer} in" if hook else "a field's value does not fit its type in"
        raise failure(error, place_of(rules, hook), f"{doing} the first position: ") from error


def _check_layout(rules: type[Game]) -> None:
    try:
        images_of(rules)
    except Exception as error:
        raise failure(error, place_of(rules, "layout")) from error


def _starts_with(rules: type[Game], players: int) -> bool:
    try:
        return suitable_options(rules, players, None) is not None
    except Exception as error:
        raise failure(error, place_of(rules, "check_options")) from error
