"""Masters of Renaissance: setup, the course of a turn, and the result."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import repeat
from typing import Self, cast

from tavola.games.renaissance.rules import actions as do
from tavola.games.renaissance.rules import (
    development,
    events,
    faith,
    invariant,
    leaders,
    legality,
    market,
    pieces,
    solo,
)
from tavola.games.renaissance.rules.board import Board
from tavola.games.renaissance.rules.components import (
    LEADERS,
    LEADERS_DEALT,
    STARTING_FAITH,
    TOKENS,
    Resource,
)
from tavola.games.renaissance.rules.options import RenaissanceOptions
from tavola.games.renaissance.rules.position import Lorenzo, Position, Used
from tavola.games.renaissance.rules.view import View
from tavola.rules import Action, Chance, Piece, Play, Refusal, Result, Seat

_SETUP = ("setup_resources", "setup_leaders")


class Renaissance(Position):
    name = "renaissance"
    title = "Masters of Renaissance"
    players = range(1, 5)
    actions = do.ACTIONS
    options_type = RenaissanceOptions

    @classmethod
    def setup(cls, players: int, options: RenaissanceOptions, play: Play) -> Self:
        chance = play.chance
        piles = development.deal_piles(chance)
        deck = chance.shuffled(LEADERS)
        order = chance.shuffled(range(players))
        game = cls(
            order=order,
            turn=order[0],
            boards=[Board() for _ in order],
            market=market.fill(chance),
            piles=piles,
            deal=[list(pile) for pile in piles] if options.open_piles else None,
            hands=[[deck.pop() for _ in range(LEADERS_DEALT)] for _ in order],
            discards=[[] for _ in order],
            lorenzo=Lorenzo() if players == 1 else None,
            tokens=chance.shuffled(TOKENS) if players == 1 else [],
            used=Used(),
        )
        game.tally()
        for seat, spaces in zip(order, STARTING_FAITH, strict=False):
            faith.gain(game, seat, spaces, play)
        return game

    def legal(self, seat: Seat) -> Sequence[Action]:
        return legality.legal(self) if seat == self.turn else ()

    def check(self, seat: Seat, action: Action) -> None:
        if reason := legality.objection(self, seat, action):
            raise Refusal(reason.value)

    def apply(self, seat: Seat, action: Action, play: Play) -> None:
        self.turn_begun = True
        match action:
            case do.PlaceMarble(index):
                market.place(self, index, play)
            case do.EndTurn():
                self._end_turn(play)
            case do.TakeMarbles(line, index):
                market.take(self, line, index, play)
            case do.DiscardMarble(index):
                market.discard(self, index, play)
            case do.ConvertWhite(leader):
                market.convert_white(self, leader, play)
            case do.BuyCard():
                development.buy(self, action, play)
            case do.ProduceCard(slot):
                development.produce_card(self, slot, play)
            case do.ProduceBase():
                development.produce_base(self, action, play)
            case do.ProduceLeader():
                development.produce_leader(self, action, play)
            case do.ActivateLeader(leader):
                leaders.activate(self, leader, play)
            case do.DiscardLeader(leader):
                leaders.discard(self, leader, play)
            case do.ChooseResources(resources):
                self._choose_resources(cast(tuple[Resource, ...], resources), play)
            case do.ReturnLeaders(pair):
                self._return_leaders(pair, play)
        self.scores[seat] = self.boards[seat].score()  # `faith` sees to the others' scores

    def view(self, seat: Seat | None) -> View:
        return View(
            self.order,
            self.turn,
            self.phase,
            self.round,
            self.ending,
            self.market,
            self.marbles,
            market.no_room(self),
            self.used,
            list(map(next, map(reversed, self.piles), repeat(None))),  # the top cards
            list(map(len, self.piles)),
            self.deal,
            self.boards,
            self.scores,
            list(map(len, self.hands)),
            [] if seat is None else self.hands[seat],
            [] if seat is None else self.discards[seat],
            self.lorenzo,
        )

    def result(self) -> Result | None:
        if self.phase != "over":
            return None
        totals = [score.total for score in self.scores]
        if self.ending in ("lorenzo_faith", "colour_gone"):
            return Result([], totals, "lorenzo")
        standing = {
            seat: (totals[seat], board.resource_count())
            for seat, board in enumerate(self.boards)
            if seat not in self.resigned
        }
        best = max(standing.values())
        return Result([seat for seat in standing if standing[seat] == best], totals)

    def awaits(self, seat: Seat) -> bool:
        return seat == self.turn and self.phase != "over"

    def mid_turn(self, seat: Seat) -> bool:
        return self.awaits(seat) and self.turn_begun

    def on_leave(self, seat: Seat, play: Play) -> None:
        """A client that comes back could not rebuild the marbles in its hand."""
        if seat == self.turn:
            market.place_all(self, play)
            self.tally()

    def on_resign(self, seat: Seat, play: Play) -> None:
        self.resigned.append(seat)

    def skip(self, seat: Seat, play: Play) -> None:
        if self.phase in _SETUP:
            while self.turn == seat and self.phase in _SETUP:
                self.apply(seat, play.chance.choice(self.legal(seat)), play)
        else:
            market.place_all(self, play)
            self.apply(seat, do.EndTurn(), play)

    def resample(self, seat: Seat, chance: Chance) -> Self:
        game = self.copy()
        if game.deal is None:
            game.piles = [chance.shuffled(sorted(pile[:-1])) + pile[-1:] for pile in game.piles]
        game.tokens = chance.shuffled(sorted(game.tokens))
        seen = {*game.hands[seat], *game.discards[seat]}
        seen.update(leader for board in game.boards for leader in board.leaders)
        unseen = chance.shuffled(leader for leader in LEADERS if leader not in seen)
        for other in game.order:
            if other != seat:
                game.hands[other] = [unseen.pop() for _ in game.hands[other]]
                game.discards[other] = [unseen.pop() for _ in game.discards[other]]
        return game

    def invariant(self) -> None:
        invariant.check(self)

    def pieces(self, viewer: Seat | None) -> Mapping[Hashable, Piece]:
        return pieces.pieces(self, viewer)

    def choosing_in_secret(self, seat: Seat) -> bool:
        return len(self.hands[seat]) == LEADERS_DEALT

    def _choose_resources(self, resources: tuple[Resource, ...], play: Play) -> None:
        if resources:
            play.emit(events.ResourcesChosen(self.turn, resources))
        for resource in resources:
            market.store(self, resource, play)
        self.phase = "setup_leaders"

    def _return_leaders(self, pair: tuple[int, int], play: Play) -> None:
        for leader in pair:
            leaders.give_up(self, leader)
        play.emit(events.LeadersKept(self.turn))
        self._pass_turn()

    def _end_turn(self, play: Play) -> None:
        development.store_output(self, play)
        if self.lorenzo and not self.ending:
            solo.reveal_token(self, self.lorenzo, play)
        if self.ending and self.turn == self.order[-1]:
            self.phase = "over"
        else:
            self._pass_turn()

    def _pass_turn(self) -> None:
        place = (self.order.index(self.turn) + 1) % len(self.order)
        self.turn = self.order[place]
        self.turn_begun = False
        if place == 0:
            self.round += 1
        self.phase = "start" if self.round else "setup_resources"
