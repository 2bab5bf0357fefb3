"""The texts for players in JavaScript and Python source."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TypeGuard

from tavola.catalog.definition import DefinitionError
from tavola.catalog.translations import PLACEHOLDER

# The context of a sentence that the server fills in. The page knows it by its other words.
FILLED_IN = "server"


class Text(NamedTuple):
    english: str
    plural: str | None = None
    context: str | None = None


def has_words(text: str) -> bool:
    return any(map(str.isalpha, PLACEHOLDER.sub("", text)))


def titled(identifier: str) -> str:
    """As the page makes a label of a name."""
    words = identifier.replace("_", " ")
    return words[:1].upper() + words[1:]


def texts_in(file: Path) -> Iterator[Text]:
    if file.suffix == ".py":
        return _in_python_file(file)
    return _in_javascript(file)


# Babel's own extractor misses a call among the arguments of another.
_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`"""
_ARGUMENT = rf"\s*((?:{_STRING})(?:\s*\+\s*(?:{_STRING}))*)\s*"
_ESCAPE = re.compile(r"\\(?:u\{([\da-f]+)\}|u([\da-f]{4})|x([\da-f]{2})|(.))", re.I | re.S)
_CONTROLS = {"n": "\n", "t": "\t", "\n": ""}
_CALL = re.compile(rf"(?<![\w$])(?<![^.]\.)(t|tn|tc)\({_ARGUMENT}(?:,{_ARGUMENT})?")


def _unquoted(literal: str) -> str:
    def character(escape: re.Match[str]) -> str:
        digits = escape[1] or escape[2] or escape[3]
        return chr(int(digits, 16)) if digits else _CONTROLS.get(escape[4], escape[4])

    text = _ESCAPE.sub(character, literal[1:-1])
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _in_javascript(file: Path) -> Iterator[Text]:
    source = file.read_text(encoding="utf-8", errors="replace")
    for call in _CALL.finditer(source):
        name, *written = call.groups("")
        first, second = ("".join(map(_unquoted, re.findall(_STRING, it))) for it in written)
        if "${" in first + second or source.startswith("+", call.end()):
            advice = 'write the whole sentence, as in t("{name} wins.", { name })'
        elif name != "t" and not second:
            advice = f"`{name}` takes two strings first, written out"
        else:
            plural = second if name == "tn" else None
            yield Text(second, context=first) if name == "tc" else Text(first, plural)
            continue
        line = source.count("\n", 0, call.start()) + 1
        raise DefinitionError(f"{file}:{line}: {advice}")


_SENTENCE = re.compile(r"[^a-z\s].* .*[.?!…]", re.DOTALL)
_MARK = re.compile(rb"# (do not )?translate\b")
_TAKES_TEXT = re.compile(r"(.*\.)?(Refusal|say)")
_FOR_PROGRAMMERS = re.compile(r"(log|logger|logging|warnings|re)\..*|print|.*(Error|[Mm]istake)")


def notices_in(file: Path) -> Iterator[Text]:
    """Of a dialect's texts, the page shows only what is given as a `notice`."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        match node:
            case ast.keyword("notice", text):
                yield from _in_python(text)
            case ast.Assign([ast.Name(name)], text) if name.strip("_").lower() == "notice":
                yield from _in_python(text)


def _in_python_file(file: Path) -> Iterator[Text]:
    """Whatever is given to `Refusal` or `say`, and any other string that is a whole sentence.

    A sentence that quotes `code` is meant for a programmer. A comment within a statement
    overrules this: `# translate` takes all its strings, and `# do not translate` none.
    """
    source = file.read_bytes()
    tree, lines = ast.parse(source), source.splitlines()
    for node in ast.walk(tree):
        if not isinstance(node, ast.Assign | ast.AnnAssign | ast.Expr | ast.Return | ast.Raise):
            continue
        if mark := _MARK.search(b"".join(lines[node.lineno - 1 : node.end_lineno])):
            for constant in (each for each in ast.walk(node) if isinstance(each, ast.Constant)):
                if mark[1]:
                    constant.value = ""
                elif _is_wording(constant.value):
                    yield Text(constant.value)
    yield from _in_python(tree)


def _is_wording(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and has_words(value) and "_" not in PLACEHOLDER.sub("", value)


def _in_python(node: ast.AST, is_text: bool = False) -> Iterator[Text]:
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert():
            return
        case ast.Constant(str(text)):
            if _is_for_players(text, is_text):
                yield Text(text)
        case ast.JoinedStr():
            if _is_for_players(text := _pattern_of(node), is_text):
                yield Text(text, context=FILLED_IN if PLACEHOLDER.search(text) else None)
        case ast.IfExp(_, body, otherwise):
            yield from (*_in_python(body, is_text), *_in_python(otherwise, is_text))
        case ast.Call(function, arguments, keywords):
            name = ast.unparse(function)
            if _FOR_PROGRAMMERS.fullmatch(name):
                return
            for at, argument in enumerate(arguments):
                yield from _in_python(argument, at == 0 and bool(_TAKES_TEXT.fullmatch(name)))
            # The page shows a timer's name and a result's reason as labels.
            labels = [each.value for each in keywords if each.arg == "reason"]
            labels += {"Result": arguments[2:], "set_timer": arguments[:1]}.get(
                name.split(".")[-1], []
            )
            for label in labels:
                yield from (
                    Text(titled(it.english)) for it in _in_python(label, True) if not it.context
                )
            for inner in (function, *keywords):
                yield from _in_python(inner)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _in_python(child)


def _is_for_players(text: str, is_text: bool) -> bool:
    return (is_text or bool(_SENTENCE.fullmatch(text))) and "`" not in text and has_words(text)


def _pattern_of(text: ast.JoinedStr) -> str:
    """f"Hold for {deal.offer}." becomes "Hold for {offer}."."""
    names: dict[str, str] = {}
    parts = []
    for part in text.values:
        if isinstance(part, ast.FormattedValue):
            if (source := ast.unparse(part)) not in names:
                name = _name_of(part.value)
                names[source] = f"{name}{len(names) + 1}" if name in names.values() else name
            parts.append(f"{{{names[source]}}}")
        elif isinstance(part, ast.Constant):
            parts.append(str(part.value).replace("{", "{{").replace("}", "}}"))
    return "".join(parts)


def _name_of(value: ast.expr) -> str:
    match value:
        case ast.Name(name) | ast.Attribute(_, name):
            return name.strip("_").lower() or "value"
        case ast.Call(_, [inner, *_]) if not isinstance(inner, ast.Constant):
            return _name_of(inner)
        case ast.Call(ast.Attribute(inner)) | ast.Subscript(inner) | ast.BinOp(inner):
            return _name_of(inner)
        case ast.BoolOp(_, [inner, *_]):
            return _name_of(inner)
    return "value"
