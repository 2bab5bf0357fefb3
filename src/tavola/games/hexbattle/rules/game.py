"""Hex battle: in a turn one unit may move and then attack, and the last army standing wins."""

from collections.abc import Hashable, Mapping
from functools import cache
from typing import Self

from msgspec.structs import replace

from tavola.games.hexbattle.rules import grid
from tavola.games.hexbattle.rules.actions import Attack, EndTurn, Move
from tavola.games.hexbattle.rules.deployment import check_room, deploy
from tavola.games.hexbattle.rules.events import Attacked, Eliminated, Moved, Passed
from tavola.games.hexbattle.rules.options import HexOptions
from tavola.games.hexbattle.rules.units import Unit, empty_hexes, hexes_of, reachable
from tavola.games.hexbattle.rules.view import View
from tavola.rules import Action, Emote, Game, Piece, Play, Refusal, Result, Seat


class HexBattle(Game):
    name = "hexbattle"
    title = "Hex battle"
    players = range(2, 6)
    actions = (Move, Attack, EndTurn)
    options_type = HexOptions
    secrets = False
    one_view = True

    seats: int
    terrain: grid.Terrain
    units: tuple[Unit, ...]
    turn: Seat = 0
    moved: int | None = None
    quiet_turns: int = 0
    eliminated: tuple[Seat, ...] = ()  # in the order of their fall

    @classmethod
    def check_options(cls, players: int, options: HexOptions) -> None:
        check_room(players, options)

    @classmethod
    def setup(cls, players: int, options: HexOptions, play: Play) -> Self:
        return cls(players, *deploy(players, options, play.chance))

    def legal(self, seat: Seat) -> list[Action]:
        if not self.awaits(seat):
            return []
        own = [u for u in self.units if u.seat == seat and self.moved in (None, u.id)]
        foes = [unit for unit in self.units if unit.seat != seat]
        hostile = hexes_of(foes)
        actions: list[Action] = []
        for unit in own:
            if (near := grid.around(unit.hex)) & hostile:
                actions += [Attack(unit.id, foe.id) for foe in foes if foe.hex & near]
        if self.moved is None:
            empty = empty_hexes(self.terrain, self.units)
            for unit in own:
                actions += grid.pick(_all_moves(unit.id), reachable(unit, empty))
        actions.append(EndTurn())
        return actions

    def check(self, seat: Seat, action: Move | Attack | EndTurn) -> None:
        if not self.in_play(seat):
            raise Refusal("You have no units left.")
        if not self.awaits(seat):
            raise Refusal("It is not your turn.")
        if isinstance(action, EndTurn):
            return
        unit = self.unit(action.unit)
        if unit.seat != seat:
            raise Refusal("That unit is not yours.")
        if self.moved not in (None, unit.id):
            raise Refusal("Only the unit that moved may act in this turn.")
        if isinstance(action, Move):
            self._check_move(unit, action.x, action.y)
            return
        target = self.unit(action.target)
        if target.seat == seat:
            raise Refusal("You cannot attack your own unit.", emote=Emote.ERROR_TARGET)
        if not grid.around(unit.hex) & target.hex:
            raise Refusal("That enemy is not next to your unit.", emote=Emote.ERROR_TARGET)

    def apply(self, seat: Seat, action: Move | Attack | EndTurn, play: Play) -> None:
        if isinstance(action, Move):
            self._move(self.unit(action.unit), action.x, action.y, play)
        elif isinstance(action, Attack):
            self._attack(self.unit(action.unit), self.unit(action.target), play)
        else:
            self.skip(seat, play)

    def view(self, seat: Seat | None) -> View:
        return View(self.terrain, self.units, self.turn, self.moved, self.quiet_turns)

    def result(self) -> Result | None:
        """A seat's score is the number of players that it outlasted."""
        if len(self.eliminated) < self.seats - 1:
            return None
        winner = self.units[0].seat
        order = (*self.eliminated, winner)
        return Result([winner], [order.index(seat) for seat in range(self.seats)])

    def awaits(self, seat: Seat) -> bool:
        return seat == self.turn and len(self.eliminated) < self.seats - 1

    def mid_turn(self, seat: Seat) -> bool:
        return seat == self.turn and self.moved is not None

    def in_play(self, seat: Seat) -> bool:
        return seat not in self.eliminated

    def skip(self, seat: Seat, play: Play) -> None:
        play.emit(Passed(seat, self.moved is not None))
        self.quiet_turns += 1
        self._pass_turn()

    def on_resign(self, seat: Seat, play: Play) -> None:
        """The army leaves a battle that goes on without it."""
        if self.in_play(seat) and self.seats - len(self.eliminated) > 2:
            self.units = tuple(unit for unit in self.units if unit.seat != seat)
            self._eliminate(seat, play)
            if seat == self.turn:
                self._pass_turn()

    def invariant(self) -> None:
        occupied = hexes_of(self.units)
        assert occupied.bit_count() == len(self.units), "two units share a hex"
        assert not occupied & ~grid.ground_of(self.terrain), "a unit stands on a wall"
        assert all(0 < unit.hp <= unit.max_hp for unit in self.units)
        assert {unit.seat for unit in self.units} == set(filter(self.in_play, range(self.seats)))
        assert self.in_play(self.turn)
        assert self.moved is None or self.unit(self.moved).seat == self.turn

    def copy(self) -> Self:
        return replace(self)  # every field is immutable

    def pieces(self, viewer: Seat | None) -> Mapping[Hashable, Piece]:
        """Players point at hexes, numbered row by row."""
        return _hex_pieces(len(self.terrain) * len(self.terrain[0]))

    def unit(self, number: int) -> Unit:
        for unit in self.units:
            if unit.id == number:
                return unit
        raise Refusal("There is no such unit on the field.")

    def _check_move(self, unit: Unit, x: int, y: int) -> None:
        if self.moved is not None:
            raise Refusal("That unit has moved already. Attack, or end your turn.")
        if not grid.on_field(self.terrain, x, y):
            raise Refusal("That hex is off the field.")
        if self.terrain[y][x] == grid.WALL:
            raise Refusal("That hex is a wall.")
        empty = empty_hexes(self.terrain, self.units)
        if not empty & grid.hex_at(x, y):
            raise Refusal("A unit stands on that hex.")
        if not reachable(unit, empty) & grid.hex_at(x, y):
            raise Refusal("That hex is out of the unit's reach.")

    def _move(self, unit: Unit, x: int, y: int, play: Play) -> None:
        arrived = replace(unit, x=x, y=y)
        path = grid.route(unit.hex, arrived.hex, empty_hexes(self.terrain, self.units))
        self._put(arrived)
        self.moved = unit.id
        play.emit(Moved(arrived, path))

    def _attack(self, unit: Unit, target: Unit, play: Play) -> None:
        damage = play.chance.between(*unit.damage)
        target = replace(target, hp=max(target.hp - damage, 0))
        self._put(target)
        play.emit(Attacked(unit, target, damage))
        if not any(other.seat == target.seat for other in self.units):
            self._eliminate(target.seat, play)
        self.quiet_turns = 0
        self._pass_turn()

    def _put(self, changed: Unit) -> None:
        units = [changed if unit.id == changed.id else unit for unit in self.units]
        self.units = tuple(units if changed.hp else [unit for unit in units if unit.hp])

    def _eliminate(self, seat: Seat, play: Play) -> None:
        self.eliminated += (seat,)
        play.emit(Eliminated(seat))
        play.emote(seat, Emote.DEATH_LINE)

    def _pass_turn(self) -> None:
        self.moved = None
        self.turn = (self.turn + 1) % self.seats
        while not self.in_play(self.turn):
            self.turn = (self.turn + 1) % self.seats


@cache
def _all_moves(unit: int) -> list[Move]:
    """Made once, since a turn can offer several hundred."""
    return [Move(unit, x, y) for x, y in grid.POINTS]


@cache
def _hex_pieces(hexes: int) -> Mapping[Hashable, Piece]:
    return {number: Piece(number) for number in range(hexes)}
