"""Prepares the body of a game's class before msgspec makes a struct of it."""

import copy
import inspect
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from msgspec import Struct, StructMeta, field

from tavola.parts.flow import FlowingGame
from tavola.parts.mistake import Mistake
from tavola.parts.moves import is_move
from tavola.parts.part import Each, Part

_HOOKS_WITH_PLAY = ("apply", "on_timer", "on_leave", "on_return", "on_timeout", "on_resign", "skip")


class TabletopMeta(StructMeta):
    """Lets fields come in any order, and start as a part, a list or a dict."""

    def __new__(
        mcs, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **config: Any
    ) -> Any:
        starts = {k: v for k, v in namespace.items() if isinstance(v, Struct | list | dict)}
        starts = {key: start for key, start in starts.items() if not key.startswith("__")}
        for key, start in starts.items():
            namespace[key] = field(default_factory=partial(copy.deepcopy, start))
        is_game = bases != (FlowingGame,)
        for key in _HOOKS_WITH_PLAY if is_game else ():
            if inspect.isfunction(hook := namespace.get(key)) and not is_move(hook):
                namespace[key] = _with_parts(hook)
        config["kw_only"] = True
        rules: Any = super().__new__(mcs, name, bases, namespace, **config)
        for key in starts.keys() - set(rules.__struct_fields__):
            if isinstance(starts[key], Part | Each):
                raise Mistake(f"`{key}` needs a type to be a field, as in `deck: Deck[str] = ...`")
            setattr(rules, key, starts[key])
        if is_game:
            rules._derive(namespace)
        return rules


def _with_parts(hook: Callable[..., None]) -> Callable[..., None]:
    """A hook that is written by hand may change parts and add steps too."""

    @wraps(hook)
    def wrapper(self: Any, *arguments: Any) -> None:
        self._enter(arguments[-1], lambda entry: hook(self, *arguments))

    return wrapper
