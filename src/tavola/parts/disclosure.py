"""Whether a guess at a game is fit for strangers.

A guess keeps the arguments of pending steps, and the values that a secret is `among`. No view has
those, so an author may not notice that a secret went there. This reads the game's source, and
vouches for it only if each such value is plainly made of what everyone knows.
"""

import ast
import inspect
from collections.abc import Iterator
from textwrap import indent
from typing import Any

from tavola.parts.description import Description
from tavola.parts.values import Secret

_PUBLIC_METHODS = {"seats", "turn", "others", "next_seat"}
_TELLING = {"say", "ask", "react", "together"}  # everyone hears their keywords


def discloses_nothing(rules: type, base: type, description: Description) -> bool:
    owners = [owner for owner in rules.__mro__ if owner not in base.__mro__]
    methods = [
        inspect.unwrap(it) for o in owners for it in vars(o).values() if inspect.isfunction(it)
    ]
    try:
        trees = {m: ast.parse(f"if 1:\n{indent(inspect.getsource(m), ' ')}") for m in methods}
    except (OSError, SyntaxError):  # typed at a prompt, or a lambda in the middle of a line
        return False
    hidden = {each.name for each in description.hiding_fields}
    public = _PUBLIC_METHODS | {each.name for each in description.fields} - hidden
    has_secrets = any(each.part is Secret for each in description.fields)
    called = {name for tree in trees.values() for name, call in _calls(tree) if _is_own(call)}
    for method, tree in trees.items():
        code, parameters = method.__code__, {node.arg for node in _nodes(tree, ast.arg)}
        unknown = {*code.co_varnames, *code.co_cellvars, *parameters}
        unknown -= _known(description, method, tree, called)
        unknown |= {node.id for node in _nodes(tree, ast.Name) if type(node.ctx) is ast.Store}
        for name, call in _calls(tree):
            values = [*call.args, *(keyword.value for keyword in call.keywords)]
            if any(_is_self(value) for value in values):
                return False  # The rules go on in code that is not read here.
            if name in ("then", "otherwise") or (name == "keep" and has_secrets):
                values = [*call.args[1:], *(k.value for k in call.keywords if k.arg != "value")]
            elif not (name == "draw" and has_secrets) or _is_own(call):
                continue
            if not all(_is_public(value, unknown, public) for value in values):
                return False
    return True


def _known(description: Description, method: Any, tree: ast.AST, called: set[str]) -> set[str]:
    """The names whose values everyone knows. A step's arguments are judged where it is added."""
    name, known = method.__name__, set(list(inspect.signature(method).parameters)[1:])
    if name in called:
        known.clear()
    elif move := description.moves.get(name):
        known -= set(move.chosen) - set(move.told)
    told = [k.value for each, call in _calls(tree) if each in _TELLING for k in call.keywords]
    return known | {value.id for value in told if isinstance(value, ast.Name)}


def _is_public(node: ast.AST, unknown: set[str], public: set[str]) -> bool:
    if isinstance(node, ast.Attribute) and _is_self(node.value):
        return node.attr in public
    if isinstance(node, ast.Name):
        return node.id not in unknown
    return all(_is_public(child, unknown, public) for child in ast.iter_child_nodes(node))


def _calls(tree: ast.AST) -> Iterator[tuple[str, ast.Call]]:
    return ((getattr(call.func, "attr", ""), call) for call in _nodes(tree, ast.Call))


def _nodes(tree: ast.AST, kind: type) -> Iterator[Any]:
    return (node for node in ast.walk(tree) if isinstance(node, kind))


def _is_own(call: ast.Call) -> bool:
    return isinstance(call.func, ast.Attribute) and _is_self(call.func.value)


def _is_self(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id == "self"
