import pytest

from tavola import Chance, Match, Play
from tavola.bots import Decision, MctsBot
from tavola.catalog.loading import find_game
from tavola.parts import Tabletop, move, several
from tests.kit.games import EXAMPLES


class Lock(Tabletop):
    """One of 360 ways to make the first move wins."""

    def begin(self):
        self.take_turns(self.open)

    @move(key=["iron", "gold", "tin"], digits=several(range(10), 3))
    def open(self, seat, key: str, digits: list[int]):
        self.end(seat if (key, digits) == ("gold", [2, 5, 7]) else 1 - seat)


def test_the_search_goes_through_a_move_choice_by_choice():
    class Patient(MctsBot):
        playouts = 3000

    decision = Decision.at(Match(Lock), 0, Patient, Chance(0), budget_s=60)
    assert len(decision.legal) <= 20
    assert Patient().choose(decision) == Lock.Open("gold", [2, 5, 7])


@pytest.mark.parametrize("name", ["hearts", "claims", "salt_road"])
def test_a_playout_ends_the_game_and_leaves_the_original_alone(name):
    match = Match(find_game(EXAMPLES / f"{name}.py").rules, players=4)
    before, game = match.snapshot(), match.game.copy()
    assert game.play_at_random(Play(4, Chance(0)), 3) == 3
    assert game.play_at_random(Play(4, Chance(0)), 5000) < 5000
    game.invariant()
    assert game.result().winners
    assert match.snapshot() == before


@pytest.mark.parametrize("name", ["hearts", "hex", "hoax", "backgammon", "claims"])
def test_the_short_way_of_a_playout_plays_as_the_long_way_does(name):
    rules = find_game(EXAMPLES / f"{name}.py").rules
    long, short = Match(rules).game, Match(rules).game
    play = Play(len(long.seats), Chance(0))
    while long.result() is None:
        awaited = [seat for seat in long.seats if long.awaits(seat)]
        question = long.view(None).question
        is_short = question.manner == "ask" and len(question.moves) == 1
        seat = awaited[0] if is_short else play.chance.choice(question.seats)
        long.apply(seat, long.random_action(seat, play.chance), play)
    short.play_at_random(Play(len(long.seats), Chance(0)), 5000)
    assert short.view(0) == long.view(0)
