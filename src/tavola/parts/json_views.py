"""Everyone's view as JSON, for a table, which sends them all after each move.

What is public is encoded once, with a gap for each part of which some seat sees more. A part is
encoded again only when it has changed. The bytes are those of `view`.
"""

from collections.abc import Iterable, Sequence
from itertools import compress, count, repeat
from operator import ne
from typing import Any

from msgspec import Raw, json
from msgspec.structs import replace

from tavola.parts.audience import bit_of
from tavola.parts.boards import Board, Track
from tavola.parts.description import parts_in
from tavola.rules import Seat
from tavola.rules.game import Views

_encode = json.Encoder().encode
_GAP = Raw(b"\0")  # JSON never holds this byte, whatever a player writes
_SPECTATORS = bit_of(None)
_NO_BACKS = Raw(b"{}")


class JsonViews:
    def __init__(self, game: Any) -> None:
        description = game._description
        self._game = game
        self._bits = [*map(bit_of, game.seats)]
        self._parts = parts_in(game, description.part_fields)
        self._encoded_as: list[Any] = [None] * len(self._parts)
        self._fillings: list[list[bytes] | None] = [None] * len(self._parts)  # spectators' last
        self._clues = Raw()
        self._fields: list[Any] = [None] * len(description.fields)
        self._plain: list[tuple[int, str]] = []
        self._places: list[tuple[Any, Any]] = []  # each part's list or dict, and its key in that
        for at, each in enumerate(description.fields):
            if not each.part:
                self._plain.append((at, each.name))
            elif each.container:
                held = self._fields[at] = each.container(getattr(game, each.name))
                self._places += zip(repeat(held), held if type(held) is dict else range(len(held)))
            else:
                self._places.append((self._fields, at))

    def __call__(self, viewers: Sequence[Seat | None]) -> Views:
        game, fields = self._game, self._fields
        flow, description = game.flow, game._description
        for at in compress(count(), map(ne, self._parts, self._encoded_as)):
            self._encode_part(at)
        for at, name in self._plain:
            fields[at] = getattr(game, name)
        fillings: list[Iterable[bytes]] = [*filter(None, self._fillings)]
        question, backs = game._view_question(None), _NO_BACKS
        if question and (question.manner == "together" or description.picks_positions):
            question = _GAP
            fillings.append(map(_encode, map(game._view_question, viewers)))
        if flow.has_backs:
            backs = _GAP
            fillings.append(map(_encode, map(game._view_backs, map(bit_of, viewers))))
        if not self._clues:
            self._clues = Raw(_encode(game._view_clues()))
        view = description.view(*fields, flow.turn, question, flow.out, backs, self._clues)
        if not fillings:
            return dict.fromkeys(viewers, Raw(_encode(view)))
        fill = _encode(view).replace(b"%", b"%%").replace(b"\0", b"%b").__mod__
        by_viewer = zip(*fillings, strict=False)  # The spectators' may not be wanted.
        return dict(zip(viewers, map(Raw, map(fill, by_viewer)), strict=False))

    def _encode_part(self, at: int) -> None:
        part, (holder, key) = self._parts[at], self._places[at]
        public = _encode(part._view(_SPECTATORS))
        if insiders := part._insiders():
            seen = [_encode(part._view(bit)) if bit & insiders else public for bit in self._bits]
            holder[key], self._fillings[at] = _GAP, [*seen, public]
        else:
            holder[key], self._fillings[at] = Raw(public), None
        if getattr(part, "clues", None) != getattr(self._encoded_as[at], "clues", None):
            self._clues = Raw()
        # Equal boards may list their pieces in another order, so they are always encoded.
        self._encoded_as[at] = None if isinstance(part, (Board, Track)) else replace(part)
