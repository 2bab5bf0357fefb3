"""Games with one deliberate fault each."""

import random
import time

from tavola import Action, Bot, Box, Choice, Game, Piece, Refusal, Result
from tavola.bots import Encoder
from tests.kit.games import Duel, Laid, Lay


class Crashes(Duel):
    def apply(self, seat, action, play):
        super().apply(seat, action, play)
        self.hands[seat][0]


class HasNotOneView(Duel):
    one_view = True


class CrashesOnItsTimer(Duel):
    def apply(self, seat, action, play):
        super().apply(seat, action, play)
        play.set_timer("hurry", 3600)

    def on_timer(self, name, play):
        raise KeyError(name)


class CrashesWhenOneResigns(Duel):
    def on_resign(self, seat, play):
        self.hands.pop(2)


class DeadEnd(Duel):
    def legal(self, seat):
        return [] if 7 in self.laid else super().legal(seat)


class Pass(Action):
    pass


class Endless(Game):
    actions = (Pass,)
    secrets = False

    def legal(self, seat):
        return [Pass()]

    def apply(self, seat, action, play):
        pass

    def view(self, seat):
        return {}

    def result(self):
        return None


class RefusesALegalAction(Duel):
    def check(self, seat, action):
        super().check(seat, action)
        if action.card == 7:
            raise Refusal("Not the seven.")


class AcceptsAnIllegalAction(Duel):
    def check(self, seat, action):
        if action.card not in self.hands[seat]:
            raise Refusal("You do not hold that card.")


class RefusesTooLate(Duel):
    def apply(self, seat, action, play):
        super().apply(seat, action, play)
        if action.card == 7:
            raise Refusal("Not the seven.")


class ShufflesWithRandom(Duel):
    @classmethod
    def setup(cls, players, options, play):
        deck = random.sample(range(12), 6)
        return cls([sorted(deck[:3]), sorted(deck[3:])])


class ReadsTheClock(Duel):
    moved_at: int = 0

    def apply(self, seat, action, play):
        super().apply(seat, action, play)
        self.moved_at = time.perf_counter_ns()


class DrawsFromASet(Duel):
    motto: list[str] = []

    def apply(self, seat, action, play):
        super().apply(seat, action, play)
        self.motto = play.chance.shuffled(set("abcdefghijklmnop"))

    def view(self, seat):
        return super().view(seat) | {"motto": self.motto}


class StateChangesType(Duel):
    last: list[int] = []

    def apply(self, seat, action, play):
        super().apply(seat, action, play)
        self.last = (seat, action.card)


class HoldsAPlainObject(Duel):
    tokens: list[object] = []

    def apply(self, seat, action, play):
        super().apply(seat, action, play)
        self.tokens.append(object())


class ViewChangesTheState(Duel):
    looks: int = 0

    def view(self, seat):
        self.looks += 1
        return super().view(seat)


class ViewCannotBeSent(Duel):
    def view(self, seat):
        return super().view(seat) | {"ranks": map(str, self.laid) if self.laid else None}


class ViewLeaks(Duel):
    def view(self, seat):
        return super().view(seat) | {"totals": [sum(hand) for hand in self.hands]}


class SpectatorsSeeHands(Duel):
    def view(self, seat):
        return super().view(seat or 0)


class EventLeaks(Duel):
    def apply(self, seat, action, play):
        super().apply(seat, action, play)
        play.emit(Laid(seat, max(self.hands[seat], default=None)))


class DealIsAnnounced(Duel):
    @classmethod
    def setup(cls, players, options, play):
        game = super().setup(players, options, play)
        play.emit(Laid(0, game.hands[0][0]))
        return game


class LegalActionsLeak(Duel):
    def legal(self, seat):
        actions = super().legal(seat)
        return [a for a in actions if a.card + 1 not in self.hands[1 - seat]] or actions


class RefusalLeaks(Duel):
    def check(self, seat, action):
        if action.card in self.hands[1 - seat]:
            raise Refusal("Your opponent holds that card.")
        super().check(seat, action)


class PieceIdsLeak(Duel):
    def pieces(self, viewer):
        return {card: Piece(card, hidden=True) for hand in self.hands for card in hand}


class ResampleChangesNothing(Duel):
    def view(self, seat):
        return {"hands": self.hands, "laid": self.laid}

    def resample(self, seat, chance):
        return self.copy()


class ResampleDoublesACard(Duel):
    def resample(self, seat, chance):
        guess = self.copy()
        guess.hands[1 - seat] = chance.shuffled(range(12))[: len(self.hands[1 - seat])]
        return guess


class LosesACard(Duel):
    def apply(self, seat, action, play):
        super().apply(seat, action, play)
        self.laid[:] = [card for card in self.laid if card != 7]


class WinnerHasNoSeat(Duel):
    def result(self):
        return super().result() and Result([2])


class ResultIsASeat(Duel):
    def result(self):
        return (result := super().result()) and result.winners[0]


class ResampleSharesAList(Duel):
    def resample(self, seat, chance):
        guess = super().resample(seat, chance)
        guess.laid = self.laid
        return guess


class LaysInTwoChoices(Duel):
    """First whether the card is odd, and then which it is."""

    def open_actions(self, seat):
        return [Lay] if self.legal(seat) else []

    def check(self, seat, action):
        if action not in self.legal(seat):
            raise Refusal("You cannot lay that.")

    def next_choice(self, seat, kind, chosen):
        if not chosen:
            return Choice("odd", self.parities(seat))
        return Lay(chosen[1]) if chosen[1:] else Choice("card", self.cards(seat, chosen[0]))

    def parities(self, seat):
        return sorted({card % 2 for card in self.hands[seat]})

    def cards(self, seat, odd):
        return [card for card in self.hands[seat] if card % 2 == odd]


class ChoiceLeadsNowhere(LaysInTwoChoices):
    def parities(self, seat):
        return [0, 1]


class ChoicesEndInARefusal(LaysInTwoChoices):
    def cards(self, seat, odd):
        return [*super().cards(seat, odd), 12]


class LaterChoiceLeaks(LaysInTwoChoices):
    def cards(self, seat, odd):
        return sorted(super().cards(seat, odd), reverse=11 in self.hands[1 - seat])


class Guesser(Bot):
    def choose(self, decision):
        return Lay(0)


class Meddler(Bot):
    instant = True

    def choose(self, decision):
        return Lay(decision.view["hand"].pop())


class Crowded(Encoder):
    action_count = 6

    def index(self, seat, view, action):
        return action.card // 2

    def encode(self, seat, view):
        return self.many_hot(view["hand"], 12)


ILLEGAL_BOT = Box(Duel, bots={"guesser": Guesser})
MEDDLING_BOT = Box(Duel, bots={"meddler": Meddler})
SHARED_INDEX = Box(Duel, encoder=f"{__name__}:Crowded")
