"""Mistakes in a game's definition that can be found before anybody plays."""

import ast
import inspect
import linecache
import re
import sysconfig
import traceback
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from textwrap import dedent
from typing import TYPE_CHECKING, Any, get_args

import msgspec

from tavola.bots import Bot
from tavola.catalog.advice import describe_error, line_of_field, misspelt, nearest
from tavola.rules import Absence, Action, Chance, Game, Options, Play, Refusal, Result
from tavola.rules.match import action_type, read_options

if TYPE_CHECKING:
    from tavola.catalog.box import Box

_PACKAGE = Path(__file__).parents[1]
_REQUIRED = ("legal", "apply", "view", "result")
_HOOKS = [name for name, _ in inspect.getmembers(Game, inspect.isroutine) if name[0] != "_"]
_SETTINGS = list(inspect.get_annotations(Game))


class DefinitionError(Exception):
    """One line: the file, the line in it, and what is wrong there."""


def place_of(owner: type, name: str = "") -> str:
    """`file:line` of a class, or of where it or a base of it defines `name`."""
    bases = [base for base in owner.__mro__ if name in vars(base) and not _is_ours(base)]
    owner = bases[0] if bases else owner
    try:
        lines, first = inspect.getsourcelines(owner)
        body = ast.parse(dedent("".join(lines))).body[0]
    except (OSError, TypeError, SyntaxError):
        return owner.__qualname__
    named = [node for node in getattr(body, "body", ()) if name in _names_bound(node)]
    return f"{inspect.getsourcefile(owner)}:{first - 1 + (named[0] if named else body).lineno}"


def place_of_error(error: BaseException) -> str | None:
    """`file:line` of the author's innermost frame."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{error.filename}:{error.lineno or 1}"
    frames = [f for f in traceback.extract_tb(error.__traceback__) if is_authors(f.filename)]
    if not frames:
        return None
    file, line = frames[-1].filename, frames[-1].lineno or 1
    return f"{file}:{line_of_field(error, ''.join(linecache.getlines(file)), line)}"


def is_authors(filename: str) -> bool:
    path = Path(filename)
    if path.is_relative_to(_PACKAGE):
        return path.is_relative_to(_PACKAGE / "games")
    if "site-packages" in path.parts:
        return "msgspec" not in path.parts
    return filename[0] != "<" and not path.is_relative_to(sysconfig.get_path("stdlib"))


def fewest_players(rules: type[Game], options: Any = None, at_least: int = 1) -> int:
    """The smallest table that suits the options and, if any does, has so many seats."""
    sizes = sorted(rules.players, key=lambda size: (size < at_least, abs(size - at_least)))
    for size in sizes:
        with suppress(Refusal):
            read_options(rules, size, options)
            return size
    return sizes[0]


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
        try:
            saved = msgspec.msgpack.encode(getattr(game, field.name))
            msgspec.msgpack.decode(saved, type=field.type)
        except (TypeError, OverflowError, msgspec.MsgspecError) as error:
            return field.name, f"`{field.name}` does not fit its type: {describe_error(error)}"
    return None


def unfit_action(game: Game, action: object) -> tuple[str, str] | None:
    if isinstance(action, type):
        return "legal", f"the class {action.__name__} is offered; write `{action.__name__}()`"
    if type(action) not in game.actions:
        return "actions", f"{action!r} is legal, but not in `actions`"
    return None


def check_spelling(theirs: type, ours: type) -> None:
    if slip := misspelt(theirs, ours):
        name, meant = slip
        advice = f"nothing uses `{name}`. Did you mean `{meant}`? If not, give it another name"
        raise _mistake(theirs, name, advice)


def check_box(box: "Box") -> None:
    """Raise a `DefinitionError` for the first mistake."""
    versions = [box.rules, *(each if isinstance(each, type) else each.rules for each in box.older)]
    for rules in versions:
        check_rules(rules)
    if len({rules.version for rules in versions}) < len(versions):
        raise _mistake(box.rules, "version", "`older` repeats a version; raise `version`")
    for name, bot in box.bots.items():
        if not (isinstance(bot, type) and issubclass(bot, Bot)):
            raise _mistake(box.rules, "", f"the bot {name!r} must be a subclass of `Bot`")
        check_spelling(bot, Bot)
        if bot.choose is Bot.choose:
            raise _mistake(bot, "", f"{bot.__name__} needs a `choose` method")
    if box.ui is not None and not (Path(box.ui) / "index.js").is_file():
        raise _mistake(box.rules, "", f"the UI's folder {box.ui} holds no index.js")
    if box.usual_players not in (None, *box.rules.players):
        advice = f"the box's `usual_players` is {box.usual_players!r}, which is not in `players`"
        raise _mistake(box.rules, "players", advice)


def check_rules(rules: type[Game]) -> None:
    if not (isinstance(rules, type) and issubclass(rules, Game)):
        raise DefinitionError(f"{rules!r} is not a subclass of `Game`")
    check_spelling(rules, Game)
    _check_settings(rules)
    _check_methods(rules)
    _check_types(rules)
    _check_first_position(rules)


def _check_settings(rules: type[Game]) -> None:
    for name in rules.__struct_fields__:
        if name in _SETTINGS:
            advice = "write it without a type, or give the field another name"
            raise _mistake(rules, name, f"`{name}` is a setting of `Game`: {advice}")
        if name in _HOOKS:
            raise _mistake(rules, name, f"the field `{name}` hides a method of `Game`; rename it")
    if not re.fullmatch(r"[a-z][a-z0-9_]*", str(rules.name)):
        raise _mistake(rules, "name", "`name` takes lower-case letters, digits and underscores")
    players: Any = rules.players
    if not (isinstance(players, range) and players and players.start >= 1 and players.step > 0):
        raise _mistake(rules, "players", "`players` must be a range: range(2, 5) is two to four")
    if rules.absence not in get_args(Absence):
        raise _mistake(rules, "absence", f"`absence` is one of {', '.join(get_args(Absence))}")
    actions: Any = rules.actions
    listed = isinstance(actions, tuple | list) and actions
    if not (listed and all(isinstance(a, type) and issubclass(a, Action) for a in actions)):
        advice = "`actions` must list the game's `Action` classes, as in `actions = (Take,)`"
        raise _mistake(rules, "actions", advice)
    if not (isinstance(rules.options_type, type) and issubclass(rules.options_type, Options)):
        raise _mistake(rules, "options_type", "`options_type` must be a subclass of `Options`")
    for name, value in vars(rules).items() if rules.options_type is Options else ():
        if isinstance(value, type) and issubclass(value, Options) and value is not Options:
            raise _mistake(rules, name, f"name the options as `options_type = {value.__name__}`")


def _check_methods(rules: type[Game]) -> None:
    for name in _HOOKS:
        ours, theirs = getattr(Game, name), getattr(rules, name)
        if name in _REQUIRED and ours is theirs:
            like = nearest(name, vars(rules).keys() - {*_HOOKS, *rules.__struct_fields__}, 0.6)
            guess = f"; is `{like}` meant to be it?" if like else ""
            raise _mistake(rules, like or "", f"{rules.__name__} needs a `{name}` method{guess}")
        if inspect.ismethod(ours) and inspect.isfunction(inspect.getattr_static(rules, name)):
            raise _mistake(rules, name, f"`{name}` must be a @classmethod")
        wanted = list(inspect.signature(ours).parameters)
        try:
            inspect.signature(theirs).bind(*wanted)
        except TypeError:
            arguments = ", ".join(["cls", *wanted] if inspect.ismethod(ours) else wanted)
            raise _mistake(rules, name, f"`{name}` must take ({arguments})") from None


def _check_types(rules: type[Game]) -> None:
    for struct in (rules, rules.options_type, *rules.actions):
        try:
            msgspec.msgpack.Decoder(struct)
        except (TypeError, NameError) as error:
            raise _mistake(struct, "", f"a field's type is unfit: {error}") from None
    try:
        msgspec.json.Decoder(action_type(rules))
    except TypeError as error:
        raise _mistake(rules, "actions", f"two actions share a name: {error}") from None
    for field in msgspec.structs.fields(rules.options_type):
        if field.required:
            advice = f"the option `{field.name}` needs a default"
            raise _mistake(rules.options_type, field.name, advice)


def _check_first_position(rules: type[Game]) -> None:
    players = next((count for count in rules.players if _starts_with(rules, count)), None)
    if players is None:
        raise _mistake(rules, "check_options", "`check_options` refuses the default options")
    required = [field.name for field in msgspec.structs.fields(rules) if field.required]
    if required and inspect.getattr_static(rules, "setup") is vars(Game)["setup"]:
        advice = f"`{required[0]}` has no value at the start: give it a default, or write `setup`"
        raise _mistake(rules, required[0], advice)
    hook, viewer = "setup", ""
    try:
        game: Any = rules.setup(players, rules.options_type(), Play(players, Chance(0, 1)))
        if type(game) is not rules:
            raise _mistake(rules, "setup", "`setup` must return the game, as in `return cls(...)`")
        if blamed := unfit_field(game):
            raise _mistake(rules, *blamed)
        hook = ""
        game.copy()
        for seat in (None, *range(players)):
            hook, viewer = "view", " for a spectator (seat None)" if seat is None else ""
            msgspec.json.encode(game.view(seat))
        hook, viewer = "legal", ""
        if blamed := unfit_legal(game, players):
            raise _mistake(rules, *blamed)
        hook = "result"
        if unfit := unfit_result(game):
            raise _mistake(rules, "result", unfit)
    except DefinitionError:
        raise
    except Exception as error:
        place = place_of_error(error) or place_of(rules, hook)
        doing = f"`{hook}` fails{viewer} in" if hook else "a field's value does not fit its type in"
        raise DefinitionError(
            f"{place}: {doing} the first position: {describe_error(error)}"
        ) from error


def _starts_with(rules: type[Game], players: int) -> bool:
    try:
        read_options(rules, players, None)
    except Refusal:
        return False
    except Exception as error:
        place = place_of_error(error) or place_of(rules, "check_options")
        raise DefinitionError(f"{place}: {describe_error(error)}") from error
    return True


def _mistake(owner: type, name: str, what: str) -> DefinitionError:
    return DefinitionError(f"{place_of(owner, name)}: {' '.join(what.split())}")


def _is_ours(base: type) -> bool:
    return base.__module__.startswith(("tavola.rules", "tavola.bots", "msgspec", "builtins"))


def _names_bound(node: ast.stmt) -> list[str]:
    match node:
        case ast.FunctionDef(name=name) | ast.AnnAssign(target=ast.Name(id=name)):
            return [name]
        case ast.ClassDef(name=name):
            return [name]
        case ast.Assign(targets=targets):
            return [target.id for target in targets if isinstance(target, ast.Name)]
    return []
