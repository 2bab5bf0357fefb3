"""Where parts meet undo, clocks, absence and the leak check."""

from textwrap import dedent, indent

import pytest

from tavola import Chance, Match, Seat, kit
from tavola.catalog.definition import DefinitionError
from tavola.catalog.loading import find_game
from tavola.parts import Deck, Hand, PerSeat, Row, Secret, Tabletop, each, move, several
from tavola.protocol import Clock
from tavola.rules import log
from tavola.rules.undo import reveals_a_secret
from tavola.table.clocks import Clocks


class Pennies(Tabletop):
    """Nearly every guess has a penny on top."""

    deck: Deck[str] = Deck(60 * ["penny"] + ["hut"])
    hands: PerSeat[Hand[str]]
    omen: Secret[str]

    def begin(self):
        self.omen.draw(60 * ["fair"] + ["foul"])
        self.take_turns(self.peek, self.draw, self.divine, self.burrow)

    @move
    def peek(self, seat):
        self.deck.show_at(-1, to=seat)

    @move
    def draw(self, seat):
        self.deck.deal(self.hands[seat])

    @move
    def divine(self, seat):
        self.omen.show(to=seat)

    @move
    def burrow(self, seat):
        self.deck.move_at(-1, to=self.deck, under=True)


@pytest.mark.parametrize("name", ["peek", "draw", "divine", "burrow"])
def test_no_undo_follows_a_look_however_likely_the_sight_was(name):
    for seed in range(5):
        match = Match(Pennies, seed=seed)
        match.steps, action = [], match.game.action(name)
        match.act(0, action)
        revealed = reveals_a_secret(Pennies, 2, match.steps[0], action, Chance(seed), 1)
        assert revealed == (name != "burrow")


def clocks_after(match, *moves):
    """Each move takes a second."""
    clocks = Clocks.start(Clock(move_s=30), match)
    for seat, name, *choices in moves:
        entry = log.Act(match.time + 1, seat, match.game.action(name, *choices))
        before = clocks.before(entry, match)
        match.enter(entry)
        clocks.note(entry, match, before)
    return clocks.left


class Rounds(Tabletop):
    votes: PerSeat[int]

    def begin(self):
        self.together(self.seats, self.vote)
        self.then(self.begin)

    @move
    def vote(self, seat):
        self.votes[seat] += 1


@pytest.mark.parametrize("last", [0, 1])
def test_the_last_to_choose_has_a_fresh_clock_in_the_next_round(last):
    assert clocks_after(Match(Rounds), (1 - last, "vote"), (last, "vote")) == [30, 30]


@pytest.mark.parametrize("last", [0, 1])
def test_skipping_an_absent_seat_does_not_choose_for_it_in_the_next_round(last):
    match = Match(Rounds)
    match.act(1 - last, Rounds.Vote())
    match.enter(log.Skip(0, last))
    assert (match.game.votes, match.awaited()) == ([1, 1], [0, 1])


class Raid(Tabletop):
    deck: Deck[str] = Deck(["raider", "penny", "hut", "hut"])
    hands: PerSeat[Hand[str]]

    def begin(self):
        self.deck.deal(self.hands)
        self.react(self.seats, self.shout)
        self.take_turns(self.raid, self.spend)

    @move
    def shout(self, seat): ...

    @move(when=lambda self, seat: "raider" in self.hands[seat])
    def raid(self, seat): ...

    @move(cards=several(lambda self, seat: self.hands[seat], 0, 1))
    def spend(self, seat, cards: list[str]): ...


@pytest.mark.parametrize("card", ["raider", "penny"])
def test_a_clock_does_not_tell_what_its_seat_holds(card):
    match = Match(Raid)
    match.game.arrange(match.game.hands[0], [card])
    assert clocks_after(match, (1, "shout")) == [30, 30]


class Seer(Tabletop):
    deck: Deck[int] = Deck(range(6))
    hands: PerSeat[Hand[int]]
    table: Row[int]

    def begin(self):
        self.take_turns(self.foresee, rounds=2)
        self.then(self.end)

    @move
    def foresee(self, seat):
        self.deck.show_at(-1, to=self.onlookers(seat))
        self.ask(seat, self.take, card=self.deck.top)

    def onlookers(self, seat):
        return None

    @move
    def take(self, seat: Seat, card: int):
        self.deck.deal(self.hands[seat])


class PassesAPeekAsAFact(Seer):
    def onlookers(self, seat):
        return seat


class AsksByAHiddenCard(Seer):
    @move
    def foresee(self, seat):
        self.ask(self.deck.top % 2, self.take, card=0)


@pytest.mark.parametrize("rules", [PassesAPeekAsAFact, AsksByAHiddenCard])
def test_the_check_finds_a_question_that_gives_a_secret_away(rules):
    with pytest.raises(kit.Fault, match="question") as caught:
        kit.check(rules, matches=4)
    assert caught.value.kind == "leak"


def test_a_fact_that_was_shown_to_everyone_is_no_leak():
    assert kit.check(Seer, matches=4).notes == []


class KeepsAmongItsHand(Tabletop):
    deck: Deck[int] = Deck(range(8))
    hands: PerSeat[Hand[int]]
    picks: PerSeat[Secret[int]]

    def begin(self):
        self.deck.deal(self.hands, 2)
        self.take_turns(self.pick, rounds=2)
        self.then(self.end)

    @move(card=lambda self, seat: self.hands[seat])
    def pick(self, seat, card: int):
        self.picks[seat].keep(card, among=self.hands[seat])


class PassesAChoiceToAStep(KeepsAmongItsHand):
    @move(card=lambda self, seat: self.hands[seat])
    def pick(self, seat, card: int):
        self.react(1 - seat, self.object).otherwise(self.resolve, card)

    @move
    def object(self, seat): ...

    def resolve(self, card: int): ...


@pytest.mark.parametrize("rules", [KeepsAmongItsHand, PassesAChoiceToAStep])
def test_the_check_finds_a_secret_that_only_a_guess_would_show(rules):
    with pytest.raises(kit.Fault, match="never redraws it"):
        kit.check(rules, matches=6)


class Open(Tabletop):
    hands: PerSeat[Hand[int]] = each(Hand([1, 2]))
    bids: PerSeat[Secret[int]]
    purse: int = 3

    @move(card=[1, 2], bid=[0, 1])
    def pick(self, seat, card: int, bid: int):
        """{seat} names {card}."""
        self.bids[seat].keep(bid, among=range(self.purse))
        self.react(1 - seat, self.object).otherwise(self.resolve, card + self.next_seat(seat))

    @move
    def object(self, seat): ...

    def resolve(self, card: int): ...


class PassesAPieceToAStep(Open):
    @move
    def pick(self, seat):
        self.ask(1 - seat, self.object)
        self.then(self.resolve, card=max(self.hands[seat]))


class PassesAPieceByWayOfAMethod(Open):
    @move
    def pick(self, seat):
        self.accuse(max(self.hands[seat]) % 2)

    def accuse(self, seat):
        self.react(0, self.object).otherwise(self.resolve, seat)


class DrawsAmongTheDeck(Pennies):
    def begin(self):
        left = list(self.deck)[:3]
        self.omen.draw(left)


def open_a_window(game, card):
    game.react(0, game.object).otherwise(game.resolve, card)


class GoesOnElsewhere(Open):
    @move(card=[1, 2])
    def pick(self, seat, card: int):
        open_a_window(self, card)


class CallsItselfGame(Open):
    def resolve(game, card: int):
        game.react(0, game.object).otherwise(game.resolve, max(game.hands[0]))


class KeepsItsChoiceBack(Open):
    @move(card=[1, 2])
    def pick(self, seat, card: int):
        self.react(1 - seat, self.object).otherwise(self.resolve, card)


class HidesOnlyAChoice(Tabletop):
    @move(number=[1, 2])
    def think(self, seat, number: int):
        """{seat} thinks of a number."""
        self.ask(1 - seat, self.think)
        self.then(self.settle, number)

    def settle(self, number: int): ...


class NestsTurns(Tabletop):
    deck: Deck[int] = Deck([0, 1])

    def begin(self):
        self.take_turns(self.sell)

    @move
    def sell(self, seat):
        self.turns.go_to(self.deck.top)
        self.take_turns(self.bid, rounds=1)

    @move
    def bid(self, seat): ...


def picking(body, folder):
    """`Open`, with this body for its move. The source must be in a file to be read."""
    path = folder / "picking.py"
    path.write_text(f"""
from tests.parts.test_at_a_table import *

class Picking(Open):
    def begin(self):
        self.take_turns(self.choose)

    @move(card=[1, 2])
    def choose(self, seat, card: int):
{indent(dedent(body), 8 * " ")}

    @move
    def confess(self, seat, card: int): ...

    def punish(self, seat):
        self.then(self.resolve, 0)

    def holds_one(self):
        return 1 in self.hands[0]

    @property
    def top(self):
        return max(self.hands[0])
""")
    return find_game(str(path)).rules


@pytest.mark.parametrize(
    "body",
    [
        "if 1 in self.hands[seat]: self.then(self.resolve, 0)",
        "if card == 1: self.punish(seat)",
        "if self.holds_one(): self.ask(seat, self.object)",
        "if self.top: self.ask_again()",
        "if self.bids[0].value: self.turns.skip()",
        "if card == 1: return\nself.then(self.resolve, 0)",
        "card == 1 and self.turns.reverse()",
        "for _ in range(card): self.then(self.resolve, 0)",
        "[self.punish(seat) for it in self.hands[0] if it == 1]",
        "match card:\n case 1: self.punish(seat)",
        "match card:\n case it: pass\nself.then(self.resolve, it)",
        "lied = False\nif card == 1: lied = True\nif lied: self.punish(seat)",
        "found = []\nfound.append(card)\nself.then(self.resolve, len(found))",
        "found = [0]\nfound[0] = card\nself.then(self.resolve, found[0])",
        "self.then(self.resolve if card == 1 else self.punish, 0)",
        "self.then(self.resolve, self.top)",
        "self.then(self.resolve, self.chance.below(6))",
        "if len(self.legal(0)) > 1: self.punish(seat)",
        "self.then(self.resolve, max(self.seats, key=self.holds_one))",
        "self.ask(0, self.object)\nself.ask(card - 1, self.object)",
        "for _ in self.seats: self.ask(card - 1, self.object)",
        "self.turns.go_to(card - 1)\nself.ask(0, self.object)",
        "if card == 1: self.bids[0].keep(0, among=[0, 1])",
        "def later(): self.punish(seat)\nif card == 1: later()",
        "later = lambda: self.punish(seat)\nif card == 1: later()",
        "{1: self.punish, 2: print}[card](seat)",
        "later = self.then\nlater(self.resolve, card)",
        "if card == 1: self.say('{card}', card=card)\nelse: self.then(self.resolve, card)",
        "if self.purse:\n self.then(self.resolve, card)\n return\nself.say('{card}', card=card)",
        "self.react(1 - seat, self.object)\nself.ask(seat, self.confess, card=card)",
        "self.bids[card - 1].keep(0, among=[0, 1])",
        "if card == 1: self.bids[0].clear()",
        "self.ask(card - 1, self.object)\nself.together(self.seats, self.choose)",
    ],
)
def test_strangers_get_no_guesses_where_a_secret_decides_what_is_pending(body, tmp_path):
    assert not picking(body, tmp_path).safe_to_sample


@pytest.mark.parametrize(
    "body",
    [
        "if self.hands[seat]: self.punish(seat)",
        "if len(self.hands[seat]) > 1: self.punish(seat)",
        "if not self.hands[seat]: self.turns.stop()",
        "if card == 1: self.purse += 1\nself.then(self.resolve, self.purse)",
        "for other in self.others(seat): self.ask(other, self.object)",
        "self.ask(card - 1, self.object)\nself.then(self.resolve, 0)",
        "self.say('{card}', card=card)\nif card == 1: self.punish(seat)",
        "self.then(self.resolve, max(self.seats, key=self.next_seat))",
        "self.then(self.resolve, max(self.seats, key=lambda it: self.next_seat(it)))",
        "self.bids[seat].clear()",
        "self.react(1 - seat, self.confess, card=card).otherwise(self.resolve, card)",
    ],
)
def test_strangers_get_guesses_where_what_is_pending_follows_from_public_facts(body, tmp_path):
    assert picking(body, tmp_path).safe_to_sample


def test_strangers_get_guesses_by_default_only_where_no_step_or_secret_can_hold_a_secret():
    assert Open.safe_to_sample
    for rules in (
        *(KeepsAmongItsHand, PassesAChoiceToAStep, DrawsAmongTheDeck, CallsItselfGame),
        *(PassesAPieceToAStep, PassesAPieceByWayOfAMethod, GoesOnElsewhere, KeepsItsChoiceBack),
        *(NestsTurns, HidesOnlyAChoice),
    ):
        assert not rules.safe_to_sample, rules


class Market(Tabletop):
    players = range(3, 4)

    stalls: Row[str] = Row(["fig", "nut"])
    baskets: PerSeat[Row[str]]

    def begin(self):
        self.together(self.seats, self.take, seconds=9).otherwise(self.end, 2)
        self.then(self.end, 0)

    @move(good=lambda self: self.stalls)
    def take(self, seat, good: str):
        self.stalls.move(good, to=self.baskets[seat])


def test_of_sealed_moves_for_one_piece_the_first_gets_it_and_the_others_choose_again():
    match = Match(Market)
    match.advance(5)
    for seat in (2, 1, 0):
        play = match.act(seat, match.game.action("take", "nut"))
    said = [event.values["seat"] for event in play.events(None) if "earlier" in repr(event)]
    assert (said, match.awaited(), match.timers) == ([1, 2], [1, 2], {"window": 14})
    for seat in (2, 1):
        assert [action.good for action in match.legal(seat)] == ["fig"]
        match.act(seat, match.legal(seat)[0])
    assert match.game.view(None).baskets == [["nut"], ["fig"], []]
    assert match.result.winners == [0]
    assert kit.check(Market, matches=6).notes == []


def test_a_fault_in_begin_is_not_blamed_on_a_hook_that_the_author_never_wrote():
    class Greedy(Seer):
        def begin(self):
            self.deck.deal(self.hands, 4)

    with pytest.raises(DefinitionError, match="the game cannot begin: `deck` holds 6"):
        kit.check(Greedy)
