"""The public surface is what the user docs and the examples show. `surface.txt` pins it.

Programs depend on each line there, so one goes only with an upgrade step in the changelog. To add
what the docs now show, run `python -m tests.test_surface`.
"""

import dataclasses
import enum
import importlib
import inspect
import re
from pathlib import Path

import msgspec
import typer

from tavola import Chance, Match, Piece, Play, Result, protocol
from tavola.cli import app
from tavola.server.api import ENDPOINTS
from tavola.server.configuration import configure
from tests.support.cards import Cards

PINNED = Path(__file__).with_name("surface.txt")
ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
MODULES = [
    "",
    ".rules",
    ".rules.log",
    ".parts",
    ".bots",
    ".kit",
    ".kit.learning",
    ".client",
    ".dialect",
]
# Others are handed these or subclass them, but only Tavola calls their constructors.
MADE_BY_TAVOLA = {"Connection", "Dialect", "Fault", "Listener", "Report", "Visit", "Wire"}


def words_shown(root=ROOT):
    """Every word of code on the user's pages and in the examples."""
    pages = {root / "README.md", *root.glob("docs/**/*.md")} - {root / "docs/architecture.md"}
    code = [file.read_text("utf-8") for file in root.glob("examples/**/*.py")]
    for page in pages:
        code += re.findall(r"(?s)```.*?```|`[^`]+`", page.read_text("utf-8"))
    return set(re.findall(r"\w+", " ".join(code)))


def is_shown(line, words):
    if line.startswith(("route ", "game ", "tavola.games.", "tavola.Emote")):
        return True
    if not line.startswith("tavola."):
        return re.findall(r"\w+", line)[-1] in words
    *_, owner, name = re.match(r"[\w.]+", line)[0].removesuffix(".__init__").split(".")
    optional = re.findall(r"(\w+)\?", line)
    return {name, *optional} <= words and (owner.islower() or bool({owner, owner.lower()} & words))


def parameters(name, function, first=0):
    """One line each, so that a new optional one is an addition."""
    yield f"{name}()"
    for place, parameter in enumerate(inspect.signature(function).parameters.values(), first):
        by_place = "" if parameter.kind is parameter.KEYWORD_ONLY else f"{place} "
        optional = "" if parameter.default is parameter.empty else "?"
        if parameter.name not in ("self", "cls"):
            yield f"{name}({by_place}{parameter.name}{optional})"


def members(name, kind):
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value}" for member in kind)
        return
    if dataclasses.is_dataclass(kind):
        yield from (f"{name}.{field.name}" for field in dataclasses.fields(kind))
    if kind in (Chance, Play, Result, Piece):  # structs that users make
        yield from parameters(f"{name}.__init__", kind, first=1)
    if kind is Match:  # Its attributes are made by its constructor.
        yield from (f"{name}.{member}" for member in vars(Match(Cards)) if member[0] != "_")
    for base in kind.__mro__:
        own = vars(base) if base.__module__.startswith("tavola") else {}
        for member, value in own.items():
            function = getattr(value, "__func__", value)
            constructor = member == "__init__" and base.__name__ not in MADE_BY_TAVOLA
            if inspect.isfunction(function) and (constructor or member[0] != "_"):
                yield from parameters(f"{name}.{member}", function)
            elif member[0] != "_":
                yield f"{name}.{member}"


def python():
    described = set()
    for module in (importlib.import_module(f"tavola{name}") for name in MODULES):
        for name in module.__all__:
            value, full_name = getattr(module, name), f"{module.__name__}.{name}"
            yield full_name
            if id(value) not in described and getattr(value, "__module__", "").startswith("tavola"):
                described.add(id(value))
                if inspect.isclass(value):
                    yield from members(full_name, value)
                elif inspect.isfunction(value):
                    yield from parameters(full_name, value)


def fields(name, struct):
    tag = struct.__struct_config__.tag
    name = f"{name} {tag!r}" if tag else name
    yield name
    for field in msgspec.structs.fields(struct):
        yield f"{name} {field.encode_name}{'' if field.required else '?'}"


def keys(section, path=""):
    for name, value in msgspec.structs.asdict(section).items():
        is_section = isinstance(value, msgspec.Struct)
        yield from keys(value, f"{path}{name}.") if is_section else [f"setting {path}{name}"]


def surface():
    yield from python()
    for name, value in vars(protocol).items():
        if hasattr(value, "__struct_fields__") and value.__module__.startswith(protocol.__name__):
            yield from fields(f"protocol {name}", value)
    yield from (f"route {endpoint.method} {endpoint.path}" for endpoint in ENDPOINTS)
    for name, command in typer.main.get_command(app).commands.items():
        yield from (f"command {name} {flag}" for p in command.params for flag in p.opts)
    configuration = configure([])
    yield from keys(configuration.settings)
    for game, (_, section) in configuration.dialects.items():
        yield from keys(section, f"dialects.{game}.")
    for game, box in configuration.boxes.items():
        yield from fields(f"game {game} option", box.rules.options_type)
        classes = importlib.import_module(f"tavola.games.{game}.actions")
        for action in box.rules.actions:
            yield f"tavola.games.{game}.actions.{getattr(classes, action.__name__).__name__}"
            yield from fields(f"game {game} action", action)
        yield from (f"game {game} bot {bot}" for bot in box.all_bots())


def shown():
    words = words_shown()
    return {line for line in surface() if is_shown(line, words)}


def pinned():
    return set(PINNED.read_text().splitlines())


def test_nothing_public_has_gone_or_changed():
    assert pinned() - set(surface()) == set()


def test_what_is_pinned_is_what_the_docs_show():
    assert pinned() == shown()


def test_every_route_is_in_the_docs():
    page = (DOCS / "protocol.md").read_text(encoding="utf-8")
    assert [e.path for e in ENDPOINTS if f"| `{e.method} {e.path}` |" not in page] == []


def test_every_link_in_the_docs_leads_somewhere():
    for page in (DOCS.parent / "README.md", *DOCS.rglob("*.md")):
        for target, anchor in re.findall(
            r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")
        ):
            path = page.parent / target if target else page
            assert path.exists(), f"{page.name}: {target}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
                slugs = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
                assert anchor in slugs, f"{page.name}: {target}#{anchor}"


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned() | shown())))
