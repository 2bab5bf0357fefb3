"""What an author's error means for a game, where it is, and what to do about it."""

import ast
import inspect
import linecache
import re
import sysconfig
import traceback
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from textwrap import dedent

from msgspec import Struct

from tavola.rules import Chance, Game, Play

_PACKAGE, _STDLIB = Path(__file__).parents[1], sysconfig.get_path("stdlib")
_MODULE_OF_A_FILE = re.compile(r"tavola_file_\w+\.")
_MUTABLE = (ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp, ast.BinOp)
_TYPO = 0.82  # alike enough for `resampel`, but not for `can_play` beside `in_play`


def describe_error(error: BaseException) -> str:
    text = error.msg if isinstance(error, SyntaxError) else " ".join(str(error).split())
    if hasattr(error, "place"):
        return str(getattr(error, "message", text))
    if advice := _on_a_class(error)[1] or _on_an_attribute(error):
        text = f"{text.partition('. ')[0].rstrip('.')}. {advice}"
    return f"{type(error).__name__}: {_MODULE_OF_A_FILE.sub('', text)}".removesuffix(": ")


def place_of_error(error: BaseException) -> str | None:
    """`file:line` of the author's innermost frame, unless the error names a place itself."""
    if place := getattr(error, "place", None):
        return str(place)
    if isinstance(error, SyntaxError) and error.filename:
        return f"{error.filename}:{error.lineno or 1}"
    frames = authors_frames(error)
    return f"{frames[-1].filename}:{_on_a_class(error)[0] or frames[-1].lineno}" if frames else None


def place_of(owner: type, name: str = "") -> str:
    """`file:line` of a class, or of where it or a base of it defines `name`."""
    owner = next((base for base in _authors_classes(owner) if name in vars(base)), owner)
    try:
        lines, first = inspect.getsourcelines(owner)
        body = ast.parse(dedent("".join(lines))).body[0]
    except (OSError, TypeError, SyntaxError):
        return owner.__qualname__
    named = [node for node in getattr(body, "body", ()) if name == _name_bound(node)]
    return f"{inspect.getsourcefile(owner)}:{first - 1 + (named[0] if named else body).lineno}"


def authors_frames(error: BaseException) -> list[traceback.FrameSummary]:
    return [each for each in traceback.extract_tb(error.__traceback__) if is_authors(each.filename)]


def is_authors(filename: str) -> bool:
    path = Path(filename)
    if path.is_relative_to(_PACKAGE):
        return path.is_relative_to(_PACKAGE / "games")
    if "site-packages" in path.parts:
        return "msgspec" not in path.parts
    return filename[0] != "<" and not path.is_relative_to(_STDLIB)


def misspelt(theirs: type) -> tuple[str, str] | None:
    """A name that nothing in its file uses, and the setting or hook of ours that it resembles.

    Every hook has a default, so such a typo would otherwise do nothing, and say nothing.
    """
    bases = _authors_classes(theirs)
    ours = next(base for base in theirs.__mro__ if base not in bases)
    given = {name: item for base in bases for name, item in vars(base).items() if name[0] != "_"}
    offered = {*_public_names(ours), *inspect.get_annotations(ours)}
    for name, item in given.items():
        is_move = hasattr(item, "choices")  # which the flow uses by its name
        if is_move or name in offered or name in getattr(theirs, "__struct_fields__", ()):
            continue
        meant = nearest(name, offered - given.keys(), _TYPO)
        alike = meant and _arity(theirs, name) == _arity(ours, meant)
        if meant and alike and not any(_is_used(name, base) for base in bases):
            return name, meant
    return None


def nearest(name: str, names: Iterable[str], likeness: float = 0.7) -> str | None:
    return next(iter(get_close_matches(name, sorted(names), 1, likeness)), None)


def _on_a_class(error: BaseException) -> tuple[int, str]:
    """A struct that could not be made has no types to ask, so find the mistake in its source."""
    nodes = _failing_line(error) if isinstance(error, TypeError | ValueError) else []
    for made in (node for node in nodes if isinstance(node, ast.ClassDef)):
        after_default = False
        for node in made.body:
            if _name_bound(node) in ("__init__", "__new__"):
                return made.lineno, "List the fields with their types, and fill them in `setup`"
            if not isinstance(node, ast.AnnAssign):
                continue
            if isinstance(node.value, _MUTABLE) and len(ast.unparse(node.value)) > len("[]"):
                return node.lineno, "Leave the default out, and pass the value in `setup`"
            if _name_bound(node) == "type" and isinstance(error, ValueError):
                return made.lineno, "`type` names the class on the wire; call the field `kind`"
            if after_default and not node.value:
                advice = "write settings such as `players` with no type"
                return node.lineno, f"Put the fields without a default first, and {advice}"
            after_default |= node.value is not None
    return 0, ""


def _on_an_attribute(error: BaseException) -> str:
    if not isinstance(error, AttributeError):
        return ""
    if isinstance(error.obj, Chance | Play):
        return f"It has {', '.join(f'`{each}`' for each in _public_names(error.obj))}"
    if isinstance(error.obj, Struct) and (meant := nearest(str(error.name), dir(error.obj))):
        return f"Did you mean `{meant}`?"
    targets = [(error.obj, error.name)]
    # A failed assignment does not say on which object it failed, but its frame does.
    for node in _failing_line(error) if error.obj is None else ():
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            frame = [*traceback.walk_tb(error.__traceback__)][-1][0]
            targets.append((frame.f_locals.get(ast.unparse(node.value)), node.attr))
    for owner, name in targets:
        if isinstance(owner, Game) and name not in owner.__struct_fields__:
            return f"Give it a type: declare `{name}` in the class, as in `{name}: int = 0`"
        if isinstance(owner, Struct) and owner.__struct_config__.frozen and error.obj is None:
            return "Actions, events and options are frozen; make a new one"
    return ""


def _failing_line(error: BaseException) -> list[ast.AST]:
    """The syntax on the line that raised, if that is the author's."""
    for frame in traceback.extract_tb(error.__traceback__)[-1:]:
        if is_authors(frame.filename):
            nodes = _parse(linecache.getlines(frame.filename))
            return [node for node in nodes if getattr(node, "lineno", 0) == frame.lineno]
    return []


def _parse(lines: Iterable[str]) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse("".join(lines))))
    except SyntaxError:  # The file has been edited since it was loaded.
        return []


def _is_used(name: str, owner: type) -> bool:
    try:
        nodes = _parse(inspect.findsource(owner)[0])
    except (OSError, TypeError):
        return True
    return any(isinstance(node, ast.Attribute) and node.attr == name for node in nodes)


def _authors_classes(owner: type) -> list[type]:
    ours = ("tavola.rules", "tavola.bots", "tavola.parts", "msgspec", "builtins")
    return [base for base in owner.__mro__ if not base.__module__.startswith(ours)]


def _public_names(item: object) -> list[str]:
    return [name for name in dir(item) if name[0] != "_"]


def _arity(owner: type, name: str) -> int | None:
    """None for a setting."""
    item = inspect.getattr_static(owner, name, None)
    function = getattr(item, "__func__", item)
    return function.__code__.co_argcount if inspect.isfunction(function) else None


def _name_bound(node: ast.AST) -> str | None:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.AnnAssign(target=ast.Name(id=name)) | ast.Assign(targets=[ast.Name(id=name), *_]):
            return name
    return None
