"""Parts and hooks in one game."""

import pytest

from tavola import Action, Match, Refusal, Result, kit
from tavola.games.hexbattle.rules.game import HexBattle
from tavola.parts import Deck, Hand, PerSeat, Tabletop, move
from tavola.rules import log


class Draw(Action):
    pass


class ByHand(Tabletop):
    """Only its secrecy is derived."""

    actions = (Draw,)

    deck: Deck[int] = Deck(range(6))
    hands: PerSeat[Hand[int]]

    def legal(self, seat):
        return [Draw()] if seat == len(self.deck) % 2 else []

    def apply(self, seat, action, play):
        self.deck.deal(self.hands[seat])

    def result(self):
        return None if self.deck else Result([0])


def test_a_game_may_use_a_deck_and_write_the_rest_by_hand():
    match = Match(ByHand)
    play = match.act(0, Draw())
    assert (match.awaited(), match.game.view(1).hands) == ([1], [[None], []])
    assert play.events(0)[0].pieces == list(match.game.hands[0])
    assert kit.check(ByHand, matches=3).redrawn


class Race(Tabletop):
    players = range(3, 4)
    steps: PerSeat[int]

    def begin(self):
        self.take_turns(self.run)

    @move(length=[1, 2])
    def run(self, seat, length: int):
        self.steps[seat] += length

    def result(self):
        return Result([self.steps.index(2)]) if 2 in self.steps else None

    def on_resign(self, seat, play):
        self.knock_out(seat)


def test_a_result_by_hand_stops_the_steps():
    match = Match(Race)
    match.act(0, Race.Run(2))
    assert (match.result.winners, match.game.view(0).question) == ([0], None)


def test_a_hook_may_change_the_flow():
    match = Match(Race)
    match.enter(log.Resign(0, 0))
    assert match.awaited() == [1]


def test_legal_may_narrow_what_is_derived():
    class Slow(Race):
        def legal(self, seat):
            return super().legal(seat)[:1]

    with pytest.raises(Refusal):
        Match(Slow).act(0, Slow.Run(2))
    kit.check(Slow, matches=2)


def test_strangers_get_guesses_only_while_secrecy_is_derived():
    class Private(Race):
        def view(self, seat):
            return None if seat is None else self.steps[seat]

    assert (Race.safe_to_sample, Private.safe_to_sample) == (True, False)
    assert not Private.can_resample()


def test_a_view_by_hand_is_made_for_each_seat():
    class Turned(HexBattle):
        def view(self, seat):
            return seat

    class Private(Race):
        def view(self, seat):
            return seat

    assert [rules.one_view for rules in (HexBattle, Race, Turned, Private)] == [
        True,
        True,
        False,
        False,
    ]
