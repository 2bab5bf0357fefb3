"""A round of Brawl, from the choice of characters to the last freeze."""

from collections import Counter
from collections.abc import Hashable
from typing import Self

from msgspec import structs

from tavola.games.brawl.rules import row
from tavola.games.brawl.rules.actions import (
    AddBase,
    CardPlay,
    Choose,
    Discard,
    Draw,
    Move,
    PlayOnBase,
    PlayOnSide,
    Reconsider,
    Take,
)
from tavola.games.brawl.rules.cards import Card
from tavola.games.brawl.rules.characters import CHARACTERS, DECKS, FREEZES, Character
from tavola.games.brawl.rules.events import Chose, Dealt, Discarded, Drew, Played, Took
from tavola.games.brawl.rules.options import BrawlOptions
from tavola.games.brawl.rules.row import SEATS, Base
from tavola.games.brawl.rules.view import Fighter, Phase, View
from tavola.rules import Chance, Emote, Game, Piece, Play, Refusal, Result, Seat

DEAL_TIMER = "deal"
PLAYED_OUT = "all_bases_frozen"  # the reason of a result
CHOICES = (*(Choose(character) for character in CHARACTERS), Choose())


class Brawl(Game):
    actions = (Choose, Reconsider, Draw, Take, Discard, AddBase, PlayOnSide, PlayOnBase)
    options_type = BrawlOptions
    realtime = True
    one_view = True
    absence = "pause"

    fighters: list[Fighter]
    countdown_s: int
    next_base: int
    phase: Phase = "choosing"
    bases: list[Base] = []
    decks: list[list[Card]] = []  # the only secret; the top card is the last

    @classmethod
    def setup(cls, players: int, options: BrawlOptions, play: Play) -> Self:
        fighters = [Fighter(name, kept=name is not None) for name in options.characters]
        game = cls(fighters, options.countdown_s, options.first_base)
        game._count_down(play)
        return game

    def legal(self, seat: Seat) -> list[Move]:
        fighter = self.fighters[seat]
        if self.phase == "fighting":
            if fighter.hand is not None:
                return [*row.plays(self.bases, fighter.hand), Discard()]
            moves: list[Move] = [Draw()] if fighter.deck_size else []
            return [*moves, Take()] if fighter.discard else moves
        if self.phase == "choosing":
            return [*CHOICES]
        return [Reconsider()] if self.phase == "countdown" and fighter.kept else []

    def check(self, seat: Seat, action: Move) -> None:
        if isinstance(action, (Choose, Reconsider)):
            if action not in self.legal(seat):
                raise Refusal("You cannot change your character that way now.")
        elif self.phase != "fighting":
            raise Refusal("The round is over." if self.phase == "over" else "Wait for the deal.")
        elif reason := self._objection(self.fighters[seat], action):
            raise Refusal(reason)

    def _objection(self, fighter: Fighter, move: Draw | Take | Discard | CardPlay) -> str | None:
        if isinstance(move, (Draw, Take)):
            if isinstance(move, Draw) and not fighter.deck_size:
                return "Your deck is empty."
            if fighter.hand is not None:
                return "Play or discard the card in your hand first."
            return None if fighter.discard or type(move) is Draw else "Your discard pile is empty."
        if fighter.hand is None:
            return "You hold no card."
        return None if isinstance(move, Discard) else row.objection(self.bases, fighter.hand, move)

    def apply(self, seat: Seat, action: Move, play: Play) -> None:
        fighter = self.fighters[seat]
        match action:
            case Draw():
                self._draw(seat, play)
            case Take():
                fighter.hand = fighter.discard.pop()
                play.emit(Took(seat, fighter.hand))
            case Choose(character):
                self._set_character(seat, character or play.chance.choice(CHARACTERS), play)
            case Reconsider():
                self._set_character(seat, None, play)
            case _:
                card, fighter.hand = fighter.hand, None
                assert card is not None
                if isinstance(action, Discard):
                    fighter.discard.append(card)
                    play.emit(Discarded(seat, card))
                else:
                    self._play(seat, card, action, play)

    def _set_character(self, seat: Seat, character: Character | None, play: Play) -> None:
        self.fighters[seat] = Fighter(character)
        play.emit(Chose(seat, character))
        if character is None:
            self.phase = "choosing"
            play.cancel_timer(DEAL_TIMER)
        self._count_down(play)

    def _count_down(self, play: Play) -> None:
        if not all(fighter.character for fighter in self.fighters):
            return
        if self.countdown_s:
            self.phase = "countdown"
            play.set_timer(DEAL_TIMER, self.countdown_s)
        else:
            self._deal(play)

    def _deal(self, play: Play) -> None:
        for seat, fighter in enumerate(self.fighters):
            assert fighter.character is not None
            fighter.unseen = dict(DECKS[fighter.character])
            fighter.unseen[Card.BASE] -= 1
            fighter.deck_size = sum(fighter.unseen.values())
            self.decks.append(_stacked(fighter.unseen, play.chance))
            self.bases.append(Base.of(self.next_base + seat, seat))
        self.next_base += len(SEATS)
        self.phase = "fighting"
        play.emit(Dealt())
        if self.fighters[0].character == self.fighters[1].character:
            play.emote(1, Emote.MIRROR_START)

    def _draw(self, seat: Seat, play: Play) -> None:
        fighter = self.fighters[seat]
        fighter.hand = card = self.decks[seat].pop()
        fighter.deck_size -= 1
        fighter.unseen[card] -= 1
        if not fighter.unseen[card]:
            del fighter.unseen[card]
        play.emit(Drew(seat, card))
        if fighter.deck_size in (FREEZES, 0):
            play.emote(seat, Emote.LOW_CARDS if fighter.deck_size else Emote.NO_CARDS)

    def _play(self, seat: Seat, card: Card, move: CardPlay, play: Play) -> None:
        self.bases = row.after(self.bases, seat, card, move, self.next_base)
        if isinstance(move, AddBase):
            play.emit(Played(seat, card, self.next_base))
            self.next_base += 1
        else:
            side = move.side if isinstance(move, PlayOnSide) else None
            play.emit(Played(seat, card, move.base, side))
        if row.all_frozen(self.bases):
            self.phase = "over"

    def view(self, seat: Seat | None) -> View:
        roster = DECKS if self.phase == "choosing" else None
        return View(self.phase, self.fighters, self.bases, row.score(self.bases), roster)

    def result(self) -> Result | None:
        if self.phase != "over":
            return None
        points = row.score(self.bases)
        winners = [seat for seat in SEATS if points[seat] > points[1 - seat]]
        return Result(winners, points, PLAYED_OUT)

    def awaits(self, seat: Seat) -> bool:
        return self.phase == "fighting" or self.fighters[seat].character is None

    def underway(self) -> bool:
        return self.phase in ("fighting", "over")

    def on_timer(self, name: str, play: Play) -> None:
        self._deal(play)

    def on_leave(self, seat: Seat, play: Play) -> None:
        if not self.underway() and self.fighters[seat].character:
            self._set_character(seat, None, play)

    def resample(self, seat: Seat, chance: Chance) -> Self:
        guess = self.copy()
        if self.underway():
            guess.decks = [_stacked(fighter.unseen, chance) for fighter in self.fighters]
        return guess

    def invariant(self) -> None:
        if not self.underway():
            assert not self.bases and not self.decks
            return
        assert 1 <= len({base.id for base in self.bases}) == len(self.bases) <= row.LONGEST_ROW
        assert (self.phase == "over") == row.all_frozen(self.bases)
        freezes = sum(base.frozen for base in self.bases)
        for fighter, deck in zip(self.fighters, self.decks, strict=True):
            assert Counter(deck) == fighter.unseen and len(deck) == fighter.deck_size
            assert all(card is Card.FREEZE for card in deck[:FREEZES])
            freezes += [*deck, *fighter.discard, fighter.hand].count(Card.FREEZE)
        assert freezes == FREEZES * len(SEATS)

    def pieces(self, viewer: Seat | None) -> dict[Hashable, Piece]:
        """Seat `s` has deck `3s`, hand `3s + 1` and discard pile `3s + 2`. Base `b` has the sides
        `3b + 3` and `3b + 4`, and is itself `3b + 5`."""
        ids = []
        if self.underway():
            for seat, fighter in enumerate(self.fighters):
                ids += [3 * seat, 3 * seat + 2]
                if fighter.hand is not None:
                    ids.append(3 * seat + 1)
        for base in self.bases:
            ids += range(3 * base.id + 3, 3 * base.id + 6)
        return {id: Piece(id) for id in ids}

    def next_options(self, options: BrawlOptions) -> BrawlOptions:
        """Base ids go on counting, so that a late move cannot land in the next round."""
        characters = tuple(fighter.character for fighter in self.fighters)
        return structs.replace(options, characters=characters, first_base=self.next_base)


def _stacked(cards: dict[Card, int], chance: Chance) -> list[Card]:
    """Shuffled, with the freezes at the bottom."""
    others = [card for card in Counter(cards).elements() if card is not Card.FREEZE]
    return [Card.FREEZE] * cards.get(Card.FREEZE, 0) + chance.shuffled(others)
