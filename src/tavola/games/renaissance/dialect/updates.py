"""Events and views as the server's messages."""

from collections.abc import Iterable, Iterator, Sequence

from tavola import Event, Result, Seat
from tavola.games.renaissance.dialect.messages import plain, structured
from tavola.games.renaissance.rules import View, events
from tavola.games.renaissance.rules.actions import Phase
from tavola.games.renaissance.rules.components import COLOURS, Resource, pile_of

_PHASES: dict[Phase, str] = {
    "setup_resources": "SETUP_CHOOSING_RESOURCES",
    "setup_leaders": "SETUP_DISCARDING_LEADERS",
    "start": "INITIAL",
    "marbles": "SHOPPING",
    "white": "SHOPPING_LEADER",
    "producing": "PRODUCING",
    "end": "FINAL",
}
_HIDDEN_LEADER = -1


class Updates:
    """The lines that tell one seat of one view, and of the events that led to it."""

    def __init__(self, view: View, seat: Seat, names: Sequence[str]) -> None:
        self.view = view
        self.seat = seat
        self.names = names
        self.actor = names[view.turn]

    def setup(self) -> Iterator[bytes]:
        view, width = self.view, len(COLOURS)
        assert view.deal is not None, "a legacy table has open piles"
        rows = [view.deal[first : first + width] for first in range(0, len(view.deal), width)]
        yield structured("DECK_SETUP", None, {"devDeck": rows})
        tray = [[marble.upper() for marble in row] for row in view.market.tray]
        market = {"marbleMatrix": tray, "slide": view.market.slide.upper()}
        yield structured("MARKET_SETUP", None, market)
        owned = view.hand + view.boards[self.seat].leaders
        yield structured("LEADERCARD_SETUP", self.names[self.seat], {"leaderList": owned})
        yield structured("GAME_STARTED", None, [self.names[seat] for seat in view.order])

    def replay(self) -> Iterator[bytes]:
        """What brings a client from the setup to this view."""
        view = self.view
        for dealt, left in zip(view.deal or (), view.pile_sizes, strict=True):
            for card in dealt[left:]:
                yield _pile("DEVELOP_CARD_DECK_UPDATED", self.actor, card)
        for seat in view.order:
            yield from self._board(seat)
        if view.lorenzo:
            yield _position("LORENZO_TRACK_UPDATE", self.actor, view.lorenzo.faith)
        yield self.turn_state()

    def changes(self, happened: Iterable[Event]) -> Iterator[bytes]:
        # The protocol tells of a production's faith before its output.
        for event in sorted(happened, key=lambda event: isinstance(event, events.Produced)):
            yield from self._change(event)

    def turn_state(self) -> bytes:
        state = {"player": self.actor, "phase": _PHASES[self.view.phase]}
        return structured("NEXT_TURN_STATE", None, state)

    def ending(self, result: Result) -> bytes:
        """The wire holds one winner, so a shared win names the earliest in turn order."""
        winner = next((seat for seat in self.view.order if seat in result.winners), None)
        score = self.view.scores[self.seat if winner is None else winner].total
        key = "" if winner is None else self.names[winner]
        return structured("GAME_ENDED", self.actor, {"key": key, "value": score})

    def _board(self, seat: Seat) -> Iterator[bytes]:
        board, owner = self.view.boards[seat], self.names[seat]
        for leader in board.leaders:
            yield structured("ACTIVATED_LEADERCARD_UPDATE", owner, {"cardId": leader})
        for slot, cards in enumerate(board.slots):
            yield from (_slot(owner, card, slot) for card in cards)
        for level, place in enumerate(board.warehouse):
            if place.resource and place.count:
                yield _warehouse(owner, level, place.resource, place.count)
        for kind, bag in (("CHEST_UPDATE", board.strongbox), ("TEMP_CHEST_UPDATE", board.pending)):
            yield from (_chest(kind, owner, *held) for held in bag.items())
        yield _position("TRACK_UPDATED", owner, board.faith)
        yield from (_report(owner, zone, won) for zone, won in enumerate(board.tiles))

    def _change(self, event: Event) -> Iterator[bytes]:
        names = self.names
        match event:
            case events.MarblesTaken(seat, line, index):
                taken = {"isRow": line == "row", "index": index}
                yield structured("MARKET_UPDATED", names[seat], taken)
            case events.WarehouseChanged(seat, place, resource, count):
                yield _warehouse(names[seat], place, resource, count)
            case events.StrongboxSpent(seat, resource, left, pending):
                yield _chest("CHEST_UPDATE", names[seat], resource, left)
                if pending:  # The graphical client has just forgotten it.
                    yield _chest("TEMP_CHEST_UPDATE", names[seat], resource, pending)
            case events.Produced(seat=seat, pending=totals):
                for resource, count in totals.items():
                    yield _chest("TEMP_CHEST_UPDATE", names[seat], resource, count)
            case events.OutputStored(seat):
                yield plain("CHEST_MERGED", names[seat])
            case events.CardBought(seat, card, slot):
                yield _slot(names[seat], card, slot)
                yield _pile("DEVELOP_CARD_DECK_UPDATED", names[seat], card)
            case events.LeaderActivated(seat, leader):
                yield structured("ACTIVATED_LEADERCARD_UPDATE", names[seat], {"cardId": leader})
            case events.LeaderDiscarded(seat, known):
                card_id = _HIDDEN_LEADER if known is None else known
                yield structured("DISCARDED_LEADERCARD", names[seat], {"cardId": card_id})
            case events.FaithMoved(seat, start, end):
                for space in range(start + 1, end + 1):
                    yield _position("TRACK_UPDATED", names[seat], space)
            case events.VaticanReport(section, favoured):
                for seat in self.view.order:
                    yield _report(names[seat], section, seat in favoured)
            case events.LorenzoMoved(end):
                yield _position("LORENZO_TRACK_UPDATE", self.actor, end)
            case events.CardRemoved(card):
                yield _pile("LORENZO_DECK_UPDATE", self.actor, card)
            case events.TokensShuffled():
                yield plain("LORENZO_SHUFFLE_UPDATE", self.actor)


def _pile(kind: str, actor: str, card: int) -> bytes:
    row, column = divmod(pile_of(card), len(COLOURS))
    return structured(kind, actor, {"row": row, "column": column})


def _slot(owner: str, card: int, slot: int) -> bytes:
    return structured("CARD_SLOT_UPDATE", owner, {"devCardID": card, "slotNumber": slot})


def _warehouse(owner: str, level: int, resource: Resource, count: int) -> bytes:
    content = {"resourceType": resource.upper(), "quantity": count, "level": level}
    return structured("WAREHOUSE_UPDATE", owner, content)


def _chest(kind: str, owner: str, resource: Resource, count: int) -> bytes:
    return structured(kind, owner, {"resourceType": resource.upper(), "quantity": count})


def _position(kind: str, owner: str, space: int) -> bytes:
    return structured(kind, owner, {"playerPosition": space})


def _report(owner: str, zone: int, won: bool) -> bytes:
    return structured("VATICAN_REPORT", owner, {"zone": zone, "active": won})
