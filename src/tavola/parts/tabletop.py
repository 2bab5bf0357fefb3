"""The class that a game of parts subclasses. It derives the hooks of `Game`."""

import copy
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar, dataclass_transform
from zlib import crc32

from msgspec import field, msgpack
from msgspec.structs import force_setattr, replace

from tavola.parts import guessing, playouts
from tavola.parts.audience import Audience, bit_of
from tavola.parts.description import Description, Question, parts_in
from tavola.parts.disclosure import discloses_nothing
from tavola.parts.encoding import DerivedEncoding
from tavola.parts.entry import CURRENT, Entry
from tavola.parts.fields import FIXED, PartDict, PartList
from tavola.parts.flow import WINDOW_TIMER, FlowingGame
from tavola.parts.json_views import JsonViews
from tavola.parts.layout import Layout
from tavola.parts.metaclass import TabletopMeta
from tavola.parts.mistake import Mistake
from tavola.parts.moves import Decline, Move
from tavola.parts.part import Part
from tavola.parts.piles import Clue, Pile, back_of, in_order
from tavola.parts.steps import Ask, Flow
from tavola.rules import Action, Chance, Choice, Options, Piece, Play, Refusal, Seat
from tavola.rules.choice import Encoding

T = TypeVar("T")

IDS_PER_PART = 10_000
_PARTS = (Part, PartList, PartDict)
_ALL_AS_SAMPLES = 100  # with more ways to make a move, bots are given a few at random
_RANDOM_SAMPLES = 20


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
class Tabletop(FlowingGame, metaclass=TabletopMeta):
    """A game that declares its parts as fields, its moves with `@move`, and `begin`.

    A field that is no part is public. Any hook of `Game` may still be written by hand.
    """

    View: ClassVar[Any]
    layout: ClassVar[Layout] = Layout()

    def begin(self) -> None:
        """Deal, and say what happens first."""

    def action(self, move: str, /, *choices: Any, **named: Any) -> Action:
        """The action of a move, or of "decline", as an answer to the open question."""
        kind: Any = Decline if move == "decline" else self._description.moves[move].kind
        ask = self._open_question()
        action: Action = kind(*choices, **named, window=ask.window if ask else 0)
        return action

    def all_actions(self, seat: Seat) -> Iterator[Action]:
        """Every action of the seat, with each move of several choices in all its forms."""
        yield from self.legal(seat)
        if ask := self._question_for(seat):
            for move in self._moves_of(ask, listed=False):
                yield from move.actions(self, self._known(seat, ask, move), ask.window)

    def arrange(self, pile: Pile[T], pieces: Iterable[T]) -> None:
        """For tests: make a pile hold these pieces, by swapping them for those that it holds."""
        wanted, spare, missing = list(pieces), list(pile), []
        if len(wanted) != len(spare):
            raise Mistake(f"{pile.label} holds {len(spare)} pieces, so name as many")
        for piece in wanted:
            spare.remove(piece) if piece in spare else missing.append(piece)
        others = [each for each in self._piles() if each is not pile]
        others.sort(key=lambda each: each.audience != 0)  # hands that were arranged come last
        for piece, instead in zip(missing, spare, strict=True):
            if (holder := next((each for each in others if piece in each), None)) is None:
                raise Mistake(f"no other pile holds {piece!r}")
            held = list(holder)
            held[held.index(piece)] = instead
            holder._keep(held if holder.ordered else in_order(held), [], [])
        pile._keep(wanted if pile.ordered else in_order(wanted), [], [])

    # The game itself

    @classmethod
    def setup(cls, players: int, options: Any, play: Play) -> Self:
        fields = cls._description.fields
        starts = {f.name: options if f.name == "options" else f.start(players) for f in fields}
        game = cls(flow=Flow(players), **starts)
        game._enter(play, game._begin)
        return game

    def legal(self, seat: Seat) -> Sequence[Action]:
        if (ask := self._question_for(seat)) is None:
            return []
        actions: list[Action] = []
        for name in ask.moves:
            if (move := self._description.moves[name]).listed:
                actions += move.actions(self, self._known(seat, ask, move), ask.window)
        if ask.manner.startswith("react"):
            actions.append(Decline(ask.window))
        elif not actions and not self._possible(seat, ask):
            raise self._dead_end(seat, ask)
        return actions

    def apply(self, seat: Seat, action: Any, play: Play) -> None:
        self._enter(play, self._answer, seat, self.flow.steps[-1], action)

    def view(self, seat: Seat | None) -> Any:
        description, flow, viewer = self._description, self.flow, bit_of(seat)
        *fields, turn, out = description.read_fields(self)
        clues: dict[str, Any] = {}
        for at, see in description.viewers:
            fields[at] = see(fields[at], viewer, clues)
        backs = self._view_backs(viewer) if flow.has_backs else {}
        return description.view(*fields, turn, self._view_question(seat), out, backs, clues)

    def json_views(self) -> JsonViews | None:
        return None if "view" in self._description.overrides else JsonViews(self)

    # Legality

    def check(self, seat: Seat, action: Any) -> None:
        move = self._description.moves_by_kind.get(type(action))
        if move is None and type(action) is not Decline:
            super().check(seat, action)
            return
        ask = self._question_for(seat)
        if action.window and action.window != (ask.window if ask else 0):
            raise Refusal("That question is closed.")
        if ask is None:
            raise Refusal("It is not your move.")
        if not (move.name in ask.moves if move else ask.manner.startswith("react")):
            raise Refusal("You cannot do that now.")
        if action.window != ask.window:
            raise Refusal(f"This answer must name its `window`, which is {ask.window}.")
        if move:
            move.check(self, self._known(seat, ask, move), action)
        if self._description.lists_by_hand:
            super().check(seat, action)

    def open_actions(self, seat: Seat) -> Sequence[type[Action]]:
        ask = self._question_for(seat)
        if ask is None or self._description.listed.issuperset(ask.moves):
            return ()
        return [move.kind for move in self._possible(seat, ask)]

    def samples(self, seat: Seat, chance: Chance) -> Sequence[Action]:
        if (ask := self._question_for(seat)) is None:
            return ()
        samples: list[Action] = []
        for move in self._moves_of(ask, listed=False):
            known = self._known(seat, ask, move)
            actions = list(islice(move.actions(self, known, ask.window), _ALL_AS_SAMPLES + 1))
            if len(actions) > _ALL_AS_SAMPLES:
                drawn = (move.draw(self, known, ask.window, chance) for _ in range(_RANDOM_SAMPLES))
                actions = list({msgpack.encode(each): each for each in drawn if each}.values())
            samples += actions
        return samples

    def next_choice(
        self, seat: Seat, kind: type[Action], chosen: Sequence[Any]
    ) -> Choice | Action | None:
        if (move := self._description.moves_by_kind.get(kind)) is None:
            return None
        if (ask := self._question_for(seat)) is None:
            raise Refusal("It is not your move.")
        if move.name not in ask.moves:
            raise Refusal("You cannot do that now.")
        return move.next_choice(self, self._known(seat, ask, move), ask.window, chosen)

    def random_action(self, seat: Seat, chance: Chance) -> Action | None:
        """Each possible move is as likely as any other, however many forms it has."""
        description = self._description
        if description.lists_by_hand:
            return super().random_action(seat, chance)
        if (ask := self._question_for(seat)) is None:
            return None
        names = [*ask.moves, ""] if ask.manner.startswith("react") else ask.moves
        for name in chance.shuffled(names) if len(names) > 1 else names:
            if not name:
                return Decline(ask.window)
            move = description.moves[name]
            if action := move.draw(self, self._known(seat, ask, move), ask.window, chance):
                return action
        raise self._dead_end(seat, ask)

    # Turns and time

    def awaits(self, seat: Seat) -> bool:
        steps = self.flow.steps
        if steps and type(ask := steps[-1]) is Ask:
            return seat == ask.seats[0] if ask.manner == "react_in_order" else seat in ask.seats
        return self._description.lists_by_hand and super().awaits(seat)

    def on_timer(self, name: str, play: Play) -> None:
        if name == WINDOW_TIMER and (ask := self._open_question()):
            self._enter(play, self._time_out, ask)

    def skip(self, seat: Seat, play: Play) -> None:
        """An absent seat lets a reaction window pass."""
        if (ask := self._question_for(seat)) and ask.manner.startswith("react"):
            self.apply(seat, Decline(ask.window), play)
        else:
            super().skip(seat, play)

    # Secrets

    def resample(self, seat: Seat, chance: Chance) -> Self:
        guess, viewer = self.copy(), bit_of(seat)
        if not self.secrets:
            return guess
        guessing.redraw(guess._piles(), viewer, chance, self.flow.has_backs)
        for part in parts_in(guess, self._description.other_fields):
            part._redraw(viewer, chance)
        for step in guess.flow.steps if self._description.seals else ():
            if type(step) is Ask and step.sealed:
                step.sealed = {
                    other: sealed if other == seat else guess._guess_sealed(other, step, chance)
                    for other, sealed in step.sealed.items()
                }
        return guess

    @classmethod
    def can_resample(cls) -> bool:
        """A `view` by hand may hide a plain field, which the derived guess would give away."""
        overrides = cls._description.overrides
        return not cls.secrets or "resample" in overrides or "view" not in overrides

    def count_unseen(self, seat: Seat) -> int:
        parts = parts_in(self, self._description.part_fields)
        return sum(part._count_unseen(bit_of(seat)) for part in parts)

    def invariant(self) -> None:
        for each in self._description.part_fields:
            for name, _, part in each.places(getattr(self, each.name)):
                assert part.name == name, f"{part.label} is also in `{name}`"
        assert self._census() == self.flow.census, "a piece has been doubled or lost"

    def copy(self) -> Self:
        twin, flow = copy.copy(self), replace(self.flow)
        flow.steps = [replace(step) for step in flow.steps]
        force_setattr(twin, "flow", flow)
        for name, copier in self._description.copiers:
            force_setattr(twin, name, copier(getattr(self, name)))
        return twin

    # Bots and presence

    def play_at_random(self, play: Play, moves: int) -> int:
        if self._description.plays_by_hand:
            return super().play_at_random(play, moves)
        return playouts.play_at_random(self, Entry(self, play, heard=False), moves)

    @classmethod
    def type_of_view(cls) -> Any:
        return super().type_of_view() if "view" in cls._description.overrides else cls.View

    @classmethod
    def derived_encoding(cls, players: int, options: Any) -> Encoding | None:
        if cls._description.lists_by_hand or "view" in cls._description.overrides:
            return None
        play = Play(players, Chance(0))
        return DerivedEncoding(cls.setup(players, options, play), cls._description, play)

    def pieces(self, viewer: Seat | None) -> Mapping[Hashable, Piece]:
        """An id is a part's number from 1, times `IDS_PER_PART`, plus an index in its view.

        Where a pile has no order, a place in it would tell of rank, so a viewer who cannot see all
        of it gets no ids.
        """
        bit = bit_of(viewer)
        found: dict[Hashable, Piece] = {}
        for number, part in enumerate(parts_in(self, self._description.part_fields), 1):
            for index, hidden in enumerate(part._pointable(bit)):
                found[part.name, index] = Piece(number * IDS_PER_PART + index, hidden)
        return found

    # The machinery

    if not TYPE_CHECKING:  # or any misspelt field would pass

        def __setattr__(self, name: str, value: Any) -> None:
            if name in self._description.part_names:
                raise Mistake(f"`{name}` cannot be replaced: {FIXED}")
            if isinstance(value, _PARTS):
                raise Mistake(f"`{name}` is public, so it cannot hold a part; copy out the pieces")
            try:
                force_setattr(self, name, value)
            except AttributeError:
                advice = f"declare it in the class, with a type, as in `{name}: int = 0`"
                raise Mistake(f"`{name}` is no field; {advice}") from None

    def __post_init__(self) -> None:
        for each in self._description.part_fields:
            if each.container:
                force_setattr(self, each.name, each.guarded(getattr(self, each.name)))

    @classmethod
    def _derive(cls, own: dict[str, Any]) -> None:
        inherited = getattr(cls, "_description", None)
        by_hand = [kind for kind in cls.actions if not inherited or kind not in inherited.kinds]
        description = cls._description = Description(cls, Tabletop)
        cls.actions = (*by_hand, *description.kinds)
        for each in description.fields:
            if each.name == "options":
                if not (isinstance(each.hint, type) and issubclass(each.hint, Options)):
                    raise each.mistake(
                        "holds the table's options, so its type is an `Options` class"
                    )
                cls.options_type = each.hint
        by_parts = not description.overrides & {"view", "resample"}
        if by_parts:
            cls.secrets = description.has_secrets()
        elif "secrets" not in own:
            cls.secrets = True
        cls._awaits_every_mover = not description.plays_by_hand
        cls._allows_all_legal = not (description.lists_by_hand or "check" in description.overrides)
        if "one_view" not in own:
            cls.one_view = by_parts and not (cls.secrets or description.picks_positions)
        if "safe_to_sample" not in own:
            cls.safe_to_sample = by_parts and discloses_nothing(cls, Tabletop, description)

    def _enter(self, play: Play, change: Callable[..., None], *arguments: Any) -> None:
        """Make a change, and then run the steps that it leads to."""
        entry = CURRENT.get()
        if entry and entry.game is self:
            change(entry, *arguments)
            self._run_steps(entry)
            return
        token = CURRENT.set(entry := Entry(self, play))
        try:
            change(entry, *arguments)
            self._run_steps(entry)
        finally:
            CURRENT.reset(token)

    def _begin(self, entry: Entry) -> None:
        for each in self._description.part_fields:
            for name, owner, part in each.places(getattr(self, each.name)):
                if each.part is None or type(part) is not each.part:
                    raise each.mistake(f"starts as {part!r}, which is not of its declared type")
                part.name = name
                try:
                    part._set_up(owner)
                except Mistake as mistake:
                    raise Mistake(mistake.message, each.mistake("").place) from None
        for number, pile in enumerate(self._piles()):
            pile.pool = number
            self.flow.has_backs |= any(map(back_of, pile))
        self.begin()
        self.flow.census = self._census()

    def _piles(self) -> list[Pile[Any]]:
        return parts_in(self, self._description.pile_fields)

    def _census(self) -> int:
        pieces = [msgpack.encode(piece) for pile in self._piles() for piece in pile]
        return crc32(b"".join(sorted([*pieces, *self.flow.boxed])))

    def _take_from_box(self, piece: object) -> None:
        flow, boxed = self.flow, list(self.flow.boxed)
        flow.has_backs |= bool(back_of(piece))
        if (key := msgpack.encode(piece)) in boxed:
            boxed.remove(key)
            flow.boxed = tuple(boxed)
        elif flow.census is not None:
            if holder := next((pile for pile in self._piles() if piece in pile), None):
                raise Mistake(f"{piece!r} would be in two places; `move` it from {holder.label}")
            raise Mistake(f"{piece!r} is not in the box; put every piece in a pile at the start")

    def _merge_pools(self, kept: int, dropped: int) -> None:
        for pile in self._piles():
            if pile.pool == dropped:
                pile.pool = kept

    def _question_for(self, seat: Seat) -> Ask | None:
        steps = self.flow.steps
        if steps and type(ask := steps[-1]) is Ask and seat in ask.seats:
            return None if ask.manner == "react_in_order" and seat != ask.seats[0] else ask
        return None

    def _moves_of(self, ask: Ask, listed: bool) -> list[Move]:
        moves = self._description.moves
        return [moves[name] for name in ask.moves if moves[name].listed is listed]

    def _possible(self, seat: Seat, ask: Ask) -> list[Move]:
        """Of the moves that are not listed."""
        moves = self._moves_of(ask, listed=False)
        return [move for move in moves if move.is_possible(self, self._known(seat, ask, move))]

    def _guess_sealed(self, seat: Seat, ask: Ask, chance: Chance) -> bytes:
        for name in chance.shuffled(ask.moves):
            move = self._description.moves[name]
            if action := move.draw(self, self._known(seat, ask, move), ask.window, chance):
                return msgpack.encode(action)
        raise self._dead_end(seat, ask)

    def _view_clues(self) -> dict[str, list[list[Clue]]]:
        return {pile.name: pile.clues for pile in self._piles() if pile.clues}

    def _view_backs(self, viewer: Audience) -> dict[str, list[str | None]]:
        hidden = (pile for pile in self._piles() if not pile.audience & viewer)
        return {pile.name: backs for pile in hidden if any(backs := pile._backs(viewer))}

    def _view_question(self, seat: Seat | None) -> Question | None:
        steps = self.flow.steps
        if not steps or type(ask := steps[-1]) is not Ask:
            return None
        if ask.manner == "ask" and self._description.unprompted.issuperset(ask.moves):
            return Question("ask", ask.seats, ask.moves, ask.facts)
        prompt, parts = "", {}
        for name in ask.moves:
            move = self._description.moves[name]
            prompt = f"{prompt} {move.prompt}".strip()
            if move.lists_positions and seat is not None and self._question_for(seat):
                parts[name.strip("_")] = move.part(self, self._known(seat, ask, move))
        sealed = msgpack.decode(ask.sealed[seat]) if seat in ask.sealed else None
        return Question(ask.manner, ask._awaited(), ask.moves, ask.facts, prompt, parts, sealed)
