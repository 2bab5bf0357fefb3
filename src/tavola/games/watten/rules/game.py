"""One round of Watten, deal after deal to the target score."""

from collections.abc import Hashable, Sequence
from typing import Literal, Self

from msgspec import UNSET, UnsetType, structs

from tavola.games.watten.rules import actions, events, legality
from tavola.games.watten.rules.cards import HAND_SIZE, Card
from tavola.games.watten.rules.deal import Deal, Secrets, Trick
from tavola.games.watten.rules.dealing import deal_out
from tavola.games.watten.rules.knowledge import Knowledge
from tavola.games.watten.rules.options import WattenOptions, house_rules
from tavola.games.watten.rules.presets import (
    GESTRICHEN_MARGIN,
    GESTRICHEN_STAKES,
    TRICKS_TO_WIN,
    HouseRules,
)
from tavola.games.watten.rules.ranking import Ranking, naming_of, ranking
from tavola.games.watten.rules.view import View
from tavola.rules import Action, Chance, Game, Piece, Play, Refusal, Result, Seat

# Ids for presence. A card whose face shows goes by its own number.
FIRST_BACK = 100  # + 10 * seat + its place in the hand
FIRST_PLAYER = 200  # + seat


class Watten(Game):
    version = 2
    players = range(2, 5)
    actions = actions.ACTIONS
    options_type = WattenOptions

    rules: HouseRules
    scores: tuple[int, ...]
    rounds: tuple[int, ...]
    deal: Deal
    hidden: Secrets
    gestrichen: tuple[bool, ...] = ()
    last_trick: Trick | None = None
    last_deal: events.DealWon | None = None
    resigned: tuple[Seat, ...] = ()
    revealed: events.NamingRevealed | UnsetType = UNSET  # unset, it is no part of a stored state

    @classmethod
    def check_options(cls, players: int, options: WattenOptions) -> None:
        house_rules(players, options)

    @classmethod
    def setup(cls, players: int, options: WattenOptions, play: Play) -> Self:
        rules, zeros = house_rules(players, options), (0,) * players
        first = deal_out(rules, players, 1, options.forehand, play.chance.shuffled(rules.pack))
        game = cls(rules, zeros, options.rounds or zeros, *first)
        game.begin_deal(play)
        return game

    def legal(self, seat: Seat) -> Sequence[Action]:
        if seat not in self.deal.awaited:
            return ()
        return legality.choices(self.rules, self.deal, self.hidden, seat, self.gestrichen[seat])

    def check(self, seat: Seat, action: Action) -> None:
        if action not in self.legal(seat):
            raise Refusal(legality.objection(self.view(seat), seat, action))

    def awaits(self, seat: Seat) -> bool:
        return seat in self.deal.awaited

    def team(self, seat: Seat) -> int:
        return seat % 2 if len(self.scores) == 4 else seat

    def apply(self, seat: Seat, action: Action, play: Play) -> None:
        deal = self.deal
        match action:
            case actions.PlayCard(card):
                self._play_card(seat, card, play)
            case actions.Raise():
                deal.raiser = seat
                deal.offer = deal.stake + 1
                play.emit(events.Raised(seat, deal.offer))
                deal.phase, deal.awaited = "offer", (deal.next_opponent(seat),)
            case actions.Hold():
                assert deal.offer is not None
                deal.stake, deal.offer = deal.offer, None
                play.emit(events.Held(seat, deal.stake))
                deal.phase, deal.awaited = "playing", (deal.turn,)
            case actions.Fold():
                play.emit(events.Folded(seat))
                self._score(1 - deal.side(seat), "fold", play)
            case actions.Keep():
                deal.kept = True
                play.emit(events.Kept(seat))
                self._await_naming()
            case actions.Ask(request):
                deal.requests += ((seat, request),)
                play.emit(events.Asked(seat, request))
                other = deal.dealer if seat == deal.forehand else deal.forehand
                deal.phase, deal.awaited = "request", (other,)
            case actions.Answer(request, agree):
                play.emit(events.Answered(seat, request, agree))
                self._settle_request(request, agree, play)
            case actions.NameSchlag(schlag):
                self.hidden.schlag = schlag
                play.emit(events.SchlagNamed(seat, schlag))
                deal.awaited = (deal.namers[1],)
            case actions.NameTrump(trump):
                self.hidden.trump = trump
                play.emit(events.TrumpNamed(seat, trump))
                self._begin_play(play)
            case actions.ShowCard(card):
                self._choose_card(seat, card, play)

    def view(self, seat: Seat | None) -> View:
        deal, hidden = self.deal, self.hidden
        told = self.rules.naming == "aloud" or deal.is_seer(seat)
        hand = tuple(hidden.hands[seat]) if seat is not None and deal.sees_hand(seat) else None
        powers, shown = None, hidden.shown
        if told and deal.named:
            if hand is not None:
                powers = tuple(map(self._ranking().power.__getitem__, hand))
        elif shown != (None, None):
            shown = (
                hidden.shown[0] if seat == deal.namers[0] else None,
                hidden.shown[1] if seat == deal.namers[1] else None,
            )
        return View(
            self.rules,
            self.scores,
            self.rounds,
            self.gestrichen,
            tuple(map(len, hidden.hands)),
            structs.replace(deal),
            self.last_trick,
            self.last_deal,
            hand,
            powers,
            hidden.schlag if told else None,
            hidden.trump if told else None,
            shown,
            self.revealed or None,
        )

    def result(self) -> Result | None:
        return Result(self._leaders(), self.scores) if self.deal.phase == "over" else None

    def result_so_far(self) -> Result:
        return Result(self._leaders(), self.scores)

    def on_resign(self, seat: Seat, play: Play) -> None:
        seats = range(self.deal.players)
        self.resigned += tuple(other for other in seats if self.team(other) == self.team(seat))
        if len({self.team(other) for other in seats if other not in self.resigned}) == 1:
            self._end_round(play)

    def next_options(self, options: WattenOptions) -> WattenOptions:
        forehand = (self.deal.forehand + 1) % self.deal.players
        return structs.replace(options, forehand=forehand, rounds=self.rounds)

    def resample(self, seat: Seat, chance: Chance) -> Self:
        view = self.view(seat)
        return structs.replace(self, deal=view.deal, hidden=Knowledge(view, seat).draw(chance))

    def invariant(self) -> None:
        """The cards are all there once, and the deal so far was played by the rules."""
        rules, deal, hidden = self.rules, self.deal, self.hidden
        hands = [list(hand) for hand in hidden.hands]
        if deal.named:
            order = self._ranking()
            for trick in deal.tricks:
                assert (trick.leader + order.winner(trick.cards)) % deal.players == trick.winner
            for number, seat, before, card in reversed(deal.plays()):
                hands[seat].append(card)
                duty = deal.duty(rules, order, number, seat, before)
                assert not duty or card in duty.allows(hands[seat])
        assert all(len(hand) == HAND_SIZE for hand in hands)
        dealt = {card for hand in hands for card in hand}
        assert len(dealt) == HAND_SIZE * deal.players and dealt <= set(rules.pack)
        known = [*deal.licked, *zip(deal.namers, hidden.shown, strict=True)]
        assert all(card is None or card in hands[seat] for seat, card in known)
        assert self._maschine_holder(hands) == deal.maschine
        schlag_card, trump_card = hidden.shown
        if schlag_card is not None and trump_card is not None:
            assert naming_of(rules, schlag_card, trump_card) == (hidden.schlag, hidden.trump)

    def pieces(self, viewer: Seat | None) -> dict[Hashable, Piece]:
        pieces: dict[Hashable, Piece] = {card: Piece(card) for card in self.deal.trick}
        for seat, hand in enumerate(self.hidden.hands):
            pieces["player", seat] = Piece(FIRST_PLAYER + seat)
            face_up = seat == viewer and self.deal.sees_hand(seat)
            for place, card in enumerate(hand):
                back = FIRST_BACK + 10 * seat + place
                pieces[seat, place] = Piece(card) if face_up else Piece(back, hidden=True)
        return pieces

    def choosing_in_secret(self, seat: Seat) -> bool:
        return self.rules.naming == "shown" and not self.deal.named and self.deal.is_seer(seat)

    # The deal and the naming

    def begin_deal(self, play: Play) -> None:
        """Announce the deal that lies on the table, and go on to its first decision."""
        rules, deal, hands = self.rules, self.deal, self.hidden.hands
        self.gestrichen = tuple(
            rules.gestrichen != "off"
            and self._score_of(deal.side(seat)) >= rules.target - GESTRICHEN_MARGIN
            for seat in range(deal.players)
        )
        play.emit(events.Dealt(deal.number, deal.forehand, deal.dealer))
        for seat, card in deal.licked:
            play.emit(events.Licked(seat, card))
        deal.maschine = self._maschine_holder(hands)
        if deal.maschine is not None:
            play.emit(events.MaschineShown(deal.maschine, rules.top_cards))
            self._score(deal.side(deal.maschine), "maschine", play)
            return
        for seat in (deal.forehand, deal.dealer):
            play.emit(events.HandSeen(tuple(hands[seat])), to=seat)
        if rules.naming == "dealt":
            self._show_cards(hands[deal.forehand][0], hands[deal.dealer][0], play)
        else:
            self._await_naming()
        # Others see which place in a hand is pointed at, so no place may mean anything.
        for seat in (deal.forehand, deal.dealer, *(seat for seat, _ in deal.licked)):
            play.chance.shuffle(hands[seat])

    def _deal_again(self, number: int, forehand: Seat, play: Play) -> None:
        pack = play.chance.shuffled(self.rules.pack)
        self.deal, self.hidden = deal_out(self.rules, self.deal.players, number, forehand, pack)
        self.begin_deal(play)

    def _maschine_holder(self, hands: list[list[Card]]) -> Seat | None:
        if not self.rules.maschine:
            return None
        top_cards = set(self.rules.top_cards)
        return next((seat for seat, hand in enumerate(hands) if top_cards.issubset(hand)), None)

    def _await_naming(self) -> None:
        deal = self.deal
        deal.phase = "naming"
        if self.rules.naming == "shown":
            deal.awaited = tuple(sorted(set(deal.namers) - set(deal.chosen)))
        elif not deal.kept and legality.requests(self.rules, deal, deal.dealer):
            # Without a turn of its own the dealer would have to race forehand to ask.
            deal.phase, deal.awaited = "keeping", (deal.dealer,)
        else:
            deal.awaited = (deal.namers[0],)

    def _settle_request(self, request: str, agree: bool, play: Play) -> None:
        deal = self.deal
        if agree and request == "schoenere":
            self._deal_again(deal.number, deal.forehand, play)
            return
        if agree:
            deal.namers, deal.chosen = (deal.dealer, deal.forehand), ()
            self.hidden.shown = (None, None)
        self._await_naming()

    def _choose_card(self, seat: Seat, card: Card, play: Play) -> None:
        deal, (schlag_card, trump_card) = self.deal, self.hidden.shown
        if seat == deal.namers[0]:
            schlag_card = card
        else:
            trump_card = card
        deal.chosen += (seat,)
        play.emit(events.CardChosen(seat))
        if schlag_card is None or trump_card is None:
            self.hidden.shown = schlag_card, trump_card
            self._await_naming()
        else:
            self._show_cards(schlag_card, trump_card, play)

    def _show_cards(self, schlag_card: Card, trump_card: Card, play: Play) -> None:
        hidden = self.hidden
        hidden.shown = schlag_card, trump_card
        hidden.schlag, hidden.trump = naming_of(self.rules, schlag_card, trump_card)
        told = events.CardsShown(hidden.schlag, hidden.trump, schlag_card, trump_card)
        play.emit(told, to=self.deal.namers, others=events.NamedInSecret())
        self._begin_play(play)

    # The play

    def _ranking(self) -> Ranking:
        assert self.hidden.schlag is not None and self.hidden.trump is not None
        return ranking(self.rules, self.hidden.schlag, self.hidden.trump)

    def _begin_play(self, play: Play) -> None:
        deal = self.deal
        deal.named = True
        for seat, hand in enumerate(self.hidden.hands):
            if not deal.is_seer(seat):
                play.emit(events.HandSeen(tuple(hand)), to=seat)
        deal.phase, deal.awaited = "playing", (deal.forehand,)
        if self.gestrichen[deal.forehand] == self.gestrichen[deal.dealer]:
            return
        seer = deal.forehand if self.gestrichen[deal.forehand] else deal.dealer
        stake, lead = GESTRICHEN_STAKES[self.rules.gestrichen]
        if abs(self._score_of(0) - self._score_of(1)) >= lead:
            play.emit(events.StakeDemanded(seer, stake))
            deal.phase, deal.awaited, deal.offer, deal.stake_fixed = "offer", (seer,), stake, True

    def _play_card(self, seat: Seat, card: Card, play: Play) -> None:
        deal, hidden = self.deal, self.hidden
        hidden.hands[seat].remove(card)
        deal.trick += (card,)
        play.emit(events.CardPlayed(seat, card, deal.trick))
        if len(deal.trick) < deal.players:
            deal.awaited = (deal.turn,)
            return
        best = self._ranking().winner(deal.trick)
        trick = self.last_trick = Trick(
            deal.leader, deal.trick, (deal.leader + best) % deal.players
        )
        deal.tricks += (trick,)
        deal.leader, deal.trick, deal.awaited = trick.winner, (), (trick.winner,)
        won = deal.tricks_won()
        by_seat = tuple(won[deal.side(other)] for other in range(deal.players))
        self._announce_trick(
            events.TrickWon(trick.winner, trick.leader, trick.cards, by_seat), play
        )
        if max(won) >= TRICKS_TO_WIN and not (self.rules.all_tricks and hidden.hands[seat]):
            self._score(won.index(max(won)), "tricks", play)

    def _announce_trick(self, won: events.TrickWon, play: Play) -> None:
        best = won.cards[(won.seat - won.leader) % self.deal.players]
        explained = structs.replace(won, power=self._ranking().power[best])
        if self.rules.naming == "aloud":
            play.emit(explained)
        else:
            play.emit(explained, to=self.deal.namers, others=won)

    def _reveal_naming(self, play: Play) -> None:
        if self.rules.naming == "shown" and self.deal.named:
            assert self.hidden.schlag is not None and self.hidden.trump is not None
            self.revealed = events.NamingRevealed(self.hidden.schlag, self.hidden.trump)
            play.emit(self.revealed)

    # The score

    def _score(self, side: int, by: Literal["tricks", "fold", "maschine"], play: Play) -> None:
        deal = self.deal
        winners = deal.members(side)
        self.scores = _add(self.scores, winners, deal.stake)
        self.last_deal = events.DealWon(winners, deal.stake, by, self.scores)
        self._reveal_naming(play)
        play.emit(self.last_deal)
        if max(self.scores) < self.rules.target:
            self._deal_again(deal.number + 1, (deal.forehand + 1) % deal.players, play)
        else:
            self._end_round(play)

    def _end_round(self, play: Play) -> None:
        self.deal.phase, self.deal.awaited, self.deal.offer = "over", (), None
        self.rounds = _add(self.rounds, self._leaders(), 1)
        play.emit(events.RoundWon(self._leaders(), self.scores, self.rounds))

    def _score_of(self, side: int) -> int:
        return max(self.scores[seat] for seat in self.deal.members(side))

    def _leaders(self) -> tuple[Seat, ...]:
        scores = {seat: n for seat, n in enumerate(self.scores) if seat not in self.resigned}
        return tuple(seat for seat, score in scores.items() if score == max(scores.values()))


class FirstWatten(Watten):
    """Version 1 explained no trick, and revealed nothing after a blind deal."""

    name = "watten"
    title = "Watten"
    version = 1

    def _announce_trick(self, won: events.TrickWon, play: Play) -> None:
        play.emit(won)

    def _reveal_naming(self, play: Play) -> None:
        pass


def _add(counts: tuple[int, ...], seats: tuple[Seat, ...], amount: int) -> tuple[int, ...]:
    return tuple(count + amount * (seat in seats) for seat, count in enumerate(counts))
