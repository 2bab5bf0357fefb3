"""Whether a guess at a game is fit for strangers.

A guess keeps the pending steps with their arguments, the order of turns, and the values that a
secret is `among`. No view has those, so an author may not notice that a secret went there. This is
a taint analysis of the game's source. It vouches for a game only if they follow from public facts.
"""

import ast
import inspect
from collections.abc import Iterable, Iterator
from textwrap import indent
from typing import Any

from tavola.parts.description import Description
from tavola.parts.values import Secret

_ASKING = {"ask", "react", "together", "ask_again"}
_ADDING = {*_ASKING, "take_turns", "then", "otherwise"}
_TURNING = {"go_to", "skip", "reverse", "stop", "cut_short"}
_KEEPING = {"keep", "draw", "clear"}  # of a `Secret`
_PUBLIC = {*_ADDING, "seats", "turn", "turns", "others", "next_seat", "team", "in_play", "say"}
_DECIDED_BY_ANY_PART = (
    *(ast.BoolOp, ast.Try, ast.With),
    *(ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
)

# What can be tainted in a method, besides its variables.
_RESULT, _BEING_CALLED, _GOING_ON = "<result>", "<being called>", "<going on>"


def discloses_nothing(rules: type, base: type, description: Description) -> bool:
    methods: list[tuple[str, Any]] = []
    try:
        for owner in (owner for owner in rules.__mro__ if owner not in base.__mro__):
            for name, it in vars(owner).items():
                if inspect.isfunction(function := getattr(it, "fget", it)):
                    if [*inspect.signature(function).parameters][:1] != ["self"]:
                        return False
                    tree: Any = ast.parse(f"if 1:\n{indent(inspect.getsource(function), ' ')}")
                    methods.append((name, tree.body[0].body[0]))
    except (OSError, SyntaxError):  # typed at a prompt, or a lambda in the middle of a line
        return False
    return not _Analysis(rules, base, methods, description).finds_a_leak()


class _Analysis:
    """A value is tainted if it may tell a secret. Code is guarded if its being run may."""

    def __init__(
        self, rules: type, base: type, methods: list[tuple[str, Any]], description: Description
    ) -> None:
        self._methods, self._own = methods, {name for name, _ in methods}
        self._hidden = {each.name: each for each in description.hiding_fields}
        self._may_tell = {*self._hidden, *dir(base)} - _PUBLIC
        self._steps = {
            f"self.{name}" for name, _ in methods if inspect.isfunction(getattr(rules, name))
        }
        self._has_secrets = any(each.part is Secret for each in description.fields)
        self._called = [_name(call) for _, tree in methods for call in _nodes(tree, ast.Call)]
        # These may run after a step has been added. Sealed moves are played in a row.
        self._may_follow = {*self._called, *(description.moves if description.seals else ())}
        passed_on = {name for _, tree in methods for name in _passed_on(tree)}
        self._tainted = {(name, _BEING_CALLED) for name in passed_on}  # a method, and a name in it
        self._leaks = bool(passed_on & (_ADDING | _TURNING))
        for name, tree in methods:
            if move := description.moves.get(name):
                unheard = {*move.chosen}.difference(move.told, self._heard(name, tree))
                self._tainted |= {(name, it) for it in unheard}

    def finds_a_leak(self) -> bool:
        before = None
        while before != self._tainted:
            before = self._tainted.copy()
            for name, tree in self._methods:
                self._method = name
                self._is_first_step = name not in self._may_follow
                if self._read_all(getattr(tree, "body", [tree]), (name, _GOING_ON) in before):
                    self._tainted.add((name, _RESULT))
        return self._leaks

    def _heard(self, move: str, tree: ast.AST) -> Iterator[str]:
        """The keywords of what the move always says, and of a question that is put at once."""
        telling = {"say"} if move in self._may_follow else {"say", *_ASKING}
        for statement in getattr(tree, "body", ()):
            calls = _nodes(statement, ast.Call)
            if isinstance(statement, ast.Expr | ast.Assign):
                told = (it for call in calls if _name(call) in telling for it in call.keywords)
                yield from (ast.unparse(it.value) for it in told)
            if _nodes(statement, ast.Return):
                return
            if not (_ADDING | self._own).isdisjoint(map(_name, calls)):
                telling = {"say"}

    def _read_all(self, nodes: Iterable[ast.AST | None], guarded: bool) -> bool:
        return True in [self._read(node, guarded) for node in nodes if node]

    def _read(self, node: ast.AST, guarded: bool) -> bool:
        """Whether its value is tainted."""
        match node:
            case ast.Attribute(ast.Name("self"), name):
                return name in self._may_tell or (name, _RESULT) in self._tainted
            case ast.Name("self"):
                self._leaks = True  # The rules go on in code that is not read here.
            case ast.Name(name, ast.Load()):
                return (self._method, name) in self._tainted
            case ast.Call(ast.Name("len"), [part]) | ast.UnaryOp(ast.Not(), part):
                return self._read_size(part, guarded)
            case ast.Call():
                return self._read_call(node, guarded)
            case ast.MatchAs() | ast.MatchStar() if guarded:
                self._tainted.add((self._method, node.name or ""))
            case ast.Return() | ast.Break() | ast.Continue() if guarded:
                self._tainted.add((self._method, _GOING_ON))
            case ast.For() | ast.While():
                self._is_first_step = False
        if guarded and isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            self._taint_variable(node)
        tainted = self._read_cause(node, guarded)
        return self._read_all(ast.iter_child_nodes(node), guarded or tainted) or tainted

    def _read_cause(self, node: ast.AST, guarded: bool) -> bool:
        """Of what decides whether the rest of the node runs, or what it assigns."""
        match node:
            case ast.If() | ast.IfExp() | ast.While():
                return self._read_size(node.test, guarded)
            case ast.For():
                return self._read(node.iter, guarded)
            case ast.Assign() | ast.AugAssign() | ast.AnnAssign() | ast.NamedExpr():
                return self._read_all([node.value], guarded)
            case ast.Match():
                return self._read_all([node.subject, *(it.guard for it in node.cases)], guarded)
        if isinstance(node, _DECIDED_BY_ANY_PART):
            return self._read_all(ast.iter_child_nodes(node), guarded)
        return isinstance(node, ast.FunctionDef)  # Its calls are not followed.

    def _read_size(self, node: ast.AST, guarded: bool) -> bool:
        """Everyone knows how much a part holds."""
        match node:
            case ast.Attribute(ast.Name("self"), name) if name in self._hidden:
                return False
            case ast.Subscript(ast.Attribute(ast.Name("self"), name), key) if name in self._hidden:
                return not self._hidden[name].container or self._read(key, guarded)
        return self._read(node, guarded)

    def _read_call(self, call: ast.Call, guarded: bool) -> bool:
        name, own = _name(call), self._own
        values = dict.fromkeys(call.args, "") | {it.value: it.arg for it in call.keywords}
        tainted = {
            value: keyword
            for value, keyword in values.items()
            if not (name in _ADDING and ast.unparse(value) in self._steps)
            and self._read(value, guarded)
        }
        result = self._read(call.func, guarded) or bool(tainted)
        if guarded or tainted:
            self._taint_variable(getattr(call.func, "value", call))  # as in `found.append(card)`
        is_hidden = guarded or (self._method, _BEING_CALLED) in self._tainted
        if name in own:
            trees = [tree for each, tree in self._methods if each == name]
            names = [it.arg for tree in trees for it in _nodes(tree, ast.arg) if tainted]
            self._tainted |= {(name, it) for it in names + [_BEING_CALLED] * is_hidden}
        if self._keeps_something(call):
            if name in _KEEPING:  # A guess shows which of the secrets holds a value.
                is_hidden |= self._read_size(getattr(call.func, "value", call), guarded)
            self._leaks |= is_hidden or any(
                not self._is_harmless(name, keyword, value is next(iter(values)))
                for value, keyword in tainted.items()
            )
        self._is_first_step &= name not in own | _ADDING
        return result

    def _keeps_something(self, call: ast.Call) -> bool:
        name = _name(call)
        if name in _ADDING or ast.unparse(call.func) == f"self.{name}":
            return name in _ADDING
        if name == "go_to":  # It takes effect before anyone can look, unless a turn asks again.
            return not _ASKING.isdisjoint(self._called) or self._called.count("take_turns") > 1
        return name in _TURNING or (name in _KEEPING and self._has_secrets)

    def _is_harmless(self, method: str, keyword: str | None, is_first: bool) -> bool:
        """A secret may hold a secret. A method's first question is put at once, in the open."""
        if method == "keep":
            return keyword == "value" or (is_first and not keyword)
        is_seat = keyword == "first" if method == "take_turns" else method == "ask" and is_first
        return is_seat and self._is_first_step

    def _taint_variable(self, node: ast.AST) -> None:
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
        if isinstance(node, ast.Name):
            self._tainted.add((self._method, node.id))


def _passed_on(method: ast.AST) -> Iterator[str]:
    """The methods that go into a variable, a dict or a lambda. Their calls are not followed."""
    deferred = {call for it in _nodes(method, ast.Lambda) for call in _nodes(it, ast.Call)}
    calls = {*_nodes(method, ast.Call)} - deferred
    steps = [it for call in calls if _name(call) in _ADDING for it in call.args]
    for node in {*_nodes(method, ast.Attribute)}.difference(steps, (call.func for call in calls)):
        if ast.unparse(node.value) in ("self", "self.turns"):
            yield node.attr


def _name(call: ast.Call) -> str:
    return getattr(call.func, "attr", "")


def _nodes(tree: ast.AST, kind: type) -> list[Any]:
    return [node for node in ast.walk(tree) if isinstance(node, kind)]
