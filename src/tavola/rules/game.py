"""The class that a game's rules subclass."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from typing import Any, ClassVar, Literal, Self, TypeAlias, get_type_hints

from msgspec import Raw, Struct, msgpack

from tavola.rules.chance import Chance
from tavola.rules.choice import Choice, Encoding
from tavola.rules.play import Play
from tavola.rules.values import Action, Options, Piece, Refusal, Result, Seat, snake_case

Absence: TypeAlias = Literal["wait", "tell", "skip", "pause", "stand_in", "abort"]
Views: TypeAlias = dict[Seat | None, Raw]  # as JSON

_LONGEST_TURN = 1000


class Game(Struct):
    """A game's whole state as fields, and its rules as methods.

    A game gives `actions`, `legal`, `apply`, `view` and `result`; the rest has defaults.
    Only the methods that take a `Play` may change the state.
    """

    name: ClassVar[str] = ""  # in URLs and records; by default the class's, in snake case
    title: ClassVar[str] = ""
    players: ClassVar[range] = range(2, 3)
    actions: ClassVar[tuple[type[Action], ...]] = ()
    options_type: ClassVar[type[Options]] = Options
    version: ClassVar[int] = 1  # raise it when an old log would replay differently
    secrets: ClassVar[bool] = True  # False lets bots search the state itself, with no `resample`
    one_view: ClassVar[bool] = False  # every seat's view is the spectators', so it is made once
    safe_to_sample: ClassVar[bool] = False  # `resample` hides every secret, even from strangers
    realtime: ClassVar[bool] = False
    absence: ClassVar[Absence] = "wait"  # what the table does about a player whose link is gone
    _awaits_every_mover: ClassVar[bool] = True  # so a seat that is not awaited has no action
    _allows_all_legal: ClassVar[bool] = True  # so an action that `legal` gave needs no `check`

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own, parent = vars(cls), next(base for base in cls.__mro__[1:] if issubclass(base, Game))
        cls._awaits_every_mover = cls.awaits is Game.awaits
        cls._allows_all_legal = cls.check is Game.check
        if "view" in own and "one_view" not in own:
            cls.one_view = False
        # Another version of a game keeps its name, by which stored tables find it.
        # Any other subclass is a game of its own.
        if own.get("name") or not parent.actions or cls.version == parent.version:
            cls.name = own.get("name") or snake_case(cls.__name__)
            cls.title = own.get("title") or cls.name.replace("_", " ").capitalize()

    # The game itself

    @classmethod
    def setup(cls, players: int, options: Any, play: Play) -> Self:
        """The first position."""
        return cls()

    def legal(self, seat: Seat) -> Sequence[Action]:
        """What the seat may do now. There is no built-in turn: whoever has an action may act."""
        raise NotImplementedError

    def apply(self, seat: Seat, action: Any, play: Play) -> None:
        """Carry out an action that passed `check`."""
        raise NotImplementedError

    def view(self, seat: Seat | None) -> Any:
        """All that the seat (None: a spectator) may see and must remember."""
        raise NotImplementedError

    def json_views(self) -> Callable[[Sequence[Seat | None]], Views] | None:
        """A function that encodes the views of this object faster than one by one, if there is one.

        It is given all the seats in order, and None after them if there are spectators.
        """
        return None

    def result(self) -> Result | None:
        """None until the game is over."""
        raise NotImplementedError

    def result_so_far(self) -> Result | None:
        """Who leads, and with what scores, for a tournament that stops the game. None is a draw."""
        return None

    # Legality

    def check(self, seat: Seat, action: Any) -> None:
        """Raise a `Refusal` unless the action is allowed. Override for speed or for reasons."""
        if type(action) not in self.open_actions(seat) and action not in self.legal(seat):
            raise Refusal(
                "You cannot do that now." if self.awaits(seat) else "It is not your move."
            )

    def open_actions(self, seat: Seat) -> Sequence[type[Action]]:
        """Kinds of action that the seat may take now but that cannot be listed."""
        return ()

    def samples(self, seat: Seat, chance: Chance) -> Sequence[Action]:
        """Some acceptable open actions, for bots. They must follow from the seat's view alone."""
        return ()

    def next_choice(
        self, seat: Seat, kind: type[Action], chosen: Sequence[Any]
    ) -> Choice | Action | None:
        """For an open action of several choices: what follows the values `chosen` so far.

        That is the next choice, or the finished action. None says that this kind is filled in as a
        form. `chosen` may be decoded JSON from a client, and a wrong value raises a `Refusal`.
        """
        return None

    def random_action(self, seat: Seat, chance: Chance) -> Action | None:
        """Any one action that the seat may take now."""
        actions = [*self.legal(seat), *self.samples(seat, chance)]
        return chance.choice(actions) if actions else None

    @classmethod
    def check_options(cls, players: int, options: Any) -> None:
        """Raise a `Refusal` if these options do not go together, or not with so many players."""

    # Turns and sides

    def awaits(self, seat: Seat) -> bool:
        """Whether the game waits for this seat. This is public, and it runs the seat's clock."""
        return bool(self.legal(seat) or self.open_actions(seat))

    def mid_turn(self, seat: Seat) -> bool:
        """Asked after the seat's action: whether that was one step of a turn that goes on."""
        return False

    def team(self, seat: Seat) -> int:
        """Seats with the same number resign and are rated together."""
        return seat

    def in_play(self, seat: Seat) -> bool:
        """False once the seat is knocked out, so that its leaving disturbs nobody."""
        return True

    def underway(self) -> bool:
        """False while players still prepare. An absence then neither pauses nor ends the game."""
        return True

    # Time and absence

    def on_timer(self, name: str, play: Play) -> None:
        """A timer from `play.set_timer` ran out."""

    def on_leave(self, seat: Seat, play: Play) -> None:
        """The seat's player has gone. Not called where the policy for absence is `wait`."""

    def on_return(self, seat: Seat, play: Play) -> None:
        """The seat's player is back, after `on_leave`."""

    def on_timeout(self, seat: Seat, play: Play) -> None:
        """The seat's clock ran out. If it is still awaited afterwards, a bot finishes its turn."""

    def on_resign(self, seat: Seat, play: Play) -> None:
        """The seat gave up. While two other sides remain, a bot makes any moves it still has."""

    def skip(self, seat: Seat, play: Play) -> None:
        """End the turn of an awaited seat that is not there to play it; by default, at random."""
        for _ in range(_LONGEST_TURN):
            choices = [*self.legal(seat), *self.samples(seat, play.chance)]
            self.apply(seat, play.chance.choice(choices), play)
            if self.result() is not None or not (self.mid_turn(seat) and self.awaits(seat)):
                return

    # Secrets

    def resample(self, seat: Seat, chance: Chance) -> Self:
        """A new state that keeps all that the seat has learnt and redraws everything else."""
        if self.secrets:
            raise NotImplementedError(f"{self.title} has secrets and no `resample`")
        return self.copy()

    @classmethod
    def can_resample(cls) -> bool:
        return not cls.secrets or cls.resample is not Game.resample

    def count_unseen(self, seat: Seat) -> int:
        """How many things the seat has not seen. A move that lowers this is never taken back."""
        return 0

    def invariant(self) -> None:
        """Assert what holds in every state, resampled ones too. `tavola check` calls it."""

    def copy(self) -> Self:
        """A deep copy, by way of a snapshot."""
        copy: Self = _snapshot_decoder(type(self)).decode(msgpack.encode(self))
        return copy

    # Bots

    def play_at_random(self, play: Play, moves: int) -> int:
        """Make up to so many random moves, for a search. Gives how many there were to make.

        Nobody hears the events, seats may forget what they have seen, and timers do not run out.
        """
        seats, chance = range(play.players), play.chance
        for made in range(moves):
            awaited = [seat for seat in seats if self.awaits(seat)] if self.result() is None else ()
            if not awaited:
                return made
            seat = awaited[0] if len(awaited) == 1 else chance.choice(awaited)
            if (action := self.random_action(seat, chance)) is None:
                return made
            self.apply(seat, action, play)
        return moves

    @classmethod
    def type_of_view(cls) -> Any:
        """What `view` says that it returns. Without an annotation, a view travels as plain data."""
        return get_type_hints(cls.view, include_extras=True).get("return", Any)

    @classmethod
    def derived_encoding(cls, players: int, options: Any) -> Encoding | None:
        """The game as numbers, if it can be learnt with no `Encoder`."""
        return None

    # Presence

    def pieces(self, viewer: Seat | None) -> Mapping[Hashable, Piece]:
        """What can be pointed at: for each thing's own key, the id that this viewer knows it by."""
        return {}

    def choosing_in_secret(self, seat: Seat) -> bool:
        """While this holds, nobody sees where the seat points."""
        return False

    # Rematches

    def next_options(self, options: Any) -> Options:
        """The options of the table that follows this finished one, with what carries over."""
        same: Options = options
        return same


@cache
def _snapshot_decoder(rules: type[Game]) -> msgpack.Decoder[Any]:
    return msgpack.Decoder(rules)
