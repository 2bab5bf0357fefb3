"""What an author's error means for a game, and what to do about it."""

import ast
import inspect
import re
from collections.abc import Iterable
from difflib import get_close_matches

from msgspec import Struct

from tavola.rules import Chance, Game, Play

# Python's and msgspec's own words, with what they mean here.
_ADVICE = {
    r"is read-only$": "Give it a type, as in `turn: int = 0`, to make it a field of the state",
    r"non-empty mutable collection": "Leave the default out, and pass the value in `setup`",
    r"cannot follow optional fields": (
        "Put the fields without a default first, and write settings such as `players` with no type"
    ),
    r"cannot define __(init|new)__": "List the fields with their types, and fill them in `setup`",
    r"tag_field='type' conflicts": "`type` names the class on the wire; call the field `kind`",
    r"Encoding objects of type \w+ is unsupported": (
        "Use plain data, or make that class a `msgspec.Struct` with typed fields"
    ),
    r"^immutable type": "Actions, events and options are frozen; make a new one",
    r"null bytes|\(unicode error\) 'utf-8'|Non-UTF-8 code": "Save the file as UTF-8",
}
_OWN_ADVICE = re.compile(r"\. (Instead configure a|Either reorder the struct) .*")
_MODULE_OF_A_FILE = re.compile(r"tavola_file_\w+\.")
_FIELD_AT_FAULT = re.compile(r"mutable collection \((.*)\) as|Required field '(\w+)' cannot follow")
_MUTABLE = (ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp, ast.BinOp)
_A_SLIP = 0.82  # alike enough for `resampel`, but not for `can_play` beside `in_play`


def describe_error(error: BaseException) -> str:
    text = error.msg if isinstance(error, SyntaxError) else " ".join(str(error).split())
    text = _MODULE_OF_A_FILE.sub("", _OWN_ADVICE.sub("", text))
    if advice := advice_on(error):
        text = f"{text.rstrip('.')}. {advice}"
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def advice_on(error: BaseException) -> str | None:
    for words, advice in _ADVICE.items():
        if re.search(words, str(error)):
            return advice
    missing = re.fullmatch(r"'(\w+)' object has no attribute '(\w+)'", str(error))
    if not (missing and isinstance(error, AttributeError)):
        return None
    owner, name = missing.groups()
    if isinstance(error.obj, Chance | Play):
        return f"It has {', '.join(f'`{each}`' for each in public_names(error.obj))}"
    if isinstance(error.obj, Struct) and (meant := nearest(name, public_names(error.obj))):
        return f"Did you mean `{meant}`?"
    if owner in _names_of_games(Game):
        return f"Each part of the state is a field: declare `{name}` in the class, with a type"
    return None


def line_of_field(error: BaseException, source: str, class_line: int) -> int:
    """msgspec blames the class for a field's fault, so find the field."""
    if not (fault := _FIELD_AT_FAULT.search(str(error))):
        return class_line
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ClassDef) and node.lineno == class_line:
            for field in (each for each in node.body if isinstance(each, ast.AnnAssign)):
                filled = isinstance(field.value, _MUTABLE) and len(ast.unparse(field.value)) > 2
                if ast.unparse(field.target) == fault[2] or (fault[1] and filled):
                    return field.lineno
    return class_line


def misspelt(theirs: type, ours: type) -> tuple[str, str] | None:
    """A name that nothing in its file uses, and the setting or hook of `ours` that it resembles.

    Every hook has a default, so such a slip would otherwise do nothing, and say nothing.
    """
    bases = [base for base in theirs.__mro__ if base not in ours.__mro__]
    given = dict.fromkeys(name for base in bases for name in vars(base) if name[0] != "_")
    offered = {*public_names(ours), *inspect.get_annotations(ours)}
    fields = getattr(theirs, "__struct_fields__", ())
    for name in given:
        if name in offered or name in fields:
            continue
        meant = nearest(name, offered - given.keys(), _A_SLIP)
        alike = meant and _arity(theirs, name) == _arity(ours, meant)
        if meant and alike and not any(_is_used(name, base) for base in bases):
            return name, meant
    return None


def nearest(name: str, names: Iterable[str], likeness: float = 0.7) -> str | None:
    return next(iter(get_close_matches(name, sorted(names), 1, likeness)), None)


def public_names(item: object) -> list[str]:
    return [name for name in dir(item) if name[0] != "_"]


def _arity(owner: type, name: str) -> int | None:
    """None for a setting."""
    item = inspect.getattr_static(owner, name, None)
    function = getattr(item, "__func__", item)
    return function.__code__.co_argcount if inspect.isfunction(function) else None


def _is_used(name: str, owner: type) -> bool:
    try:
        tree = ast.parse("".join(inspect.findsource(owner)[0]))
    except (OSError, TypeError, SyntaxError):
        return True
    return any(isinstance(node, ast.Attribute) and node.attr == name for node in ast.walk(tree))


def _names_of_games(base: type[Game]) -> set[str]:
    """Python does not say on which object an assignment failed, only its class's name."""
    return {base.__name__}.union(*map(_names_of_games, base.__subclasses__()))
