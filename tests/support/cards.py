"""A game for testing the core: secret hands, and options that turn on what else a game may have."""

from typing import Literal

from tavola import Action, Bot, Emote, Event, Game, Options, Piece, Result

TABLE_CARD = 17


class CardsOptions(Options):
    moves: int = 6  # the last to move wins
    steps: int = 1  # in a turn
    at_once: bool = False
    teams: bool = False
    backs: bool = True  # whether others see a hand's cards as backs, or only count them
    secret_choice: bool = False
    timer_s: float = 0.0
    padding: int = 0
    fault: Literal["", "setup", "apply", "view", "legal"] = ""


class Lay(Action):
    slot: int


class Drew(Event):
    seat: int
    card: str | None = None


class Rang(Event):
    pass


class Cards(Game):
    players = range(1, 5)
    actions = (Lay,)
    options_type = CardsOptions

    options: CardsOptions
    hands: list[list[str]]
    laid: list[str] = []
    last: int = 0

    @classmethod
    def setup(cls, players, options, play):
        assert options.fault != "setup", "planted"
        game = cls(options, [["", ""] for _ in range(players)])
        for seat in range(players):
            for slot in (0, 1):
                game.draw(seat, slot, play)
        if options.timer_s:
            play.set_timer("bell", options.timer_s)
        return game

    def draw(self, seat, slot, play):
        card = self.hands[seat][slot] = f"card{play.chance.below(1 << 48):012x}"
        play.emit(Drew(seat, card), to=seat, others=Drew(seat))

    def legal(self, seat):
        self.fail_in("legal")
        turn = len(self.laid) // self.options.steps % len(self.hands)
        return [Lay(0), Lay(1)] if self.options.at_once or seat == turn else []

    def apply(self, seat, action, play):
        self.laid.append(self.hands[seat][action.slot] if action.slot == 0 else "second")
        self.last = seat
        self.draw(seat, action.slot, play)
        self.fail_in("apply")

    def fail_in(self, place):
        """Laying the second card sets the planted fault off."""
        assert not (self.options.fault == place and "second" in self.laid), "planted"

    def mid_turn(self, seat):
        return len(self.laid) % self.options.steps != 0

    def team(self, seat):
        return seat % 2 if self.options.teams else seat

    def on_timer(self, name, play):
        play.emit(Rang())
        play.emote(0, Emote.THINK1)

    def view(self, seat):
        self.fail_in("view")
        hand = None if seat is None else self.hands[seat]
        return {"hand": hand, "moves": len(self.laid), "padding": "." * self.options.padding}

    def result(self):
        if len(self.laid) < self.options.moves:
            return None
        return Result([s for s in range(len(self.hands)) if self.team(s) == self.team(self.last)])

    def pieces(self, viewer):
        """Seat 1 knows its cards as 40 and 41, and others know their backs as 903 and 904."""
        known = {"table": Piece(TABLE_CARD + (100 if viewer == 2 else 0))}
        for seat, hand in enumerate(self.hands):
            for slot, card in enumerate(hand):
                if seat == viewer:
                    known[card] = Piece(40 + slot)
                elif self.options.backs:
                    known[card] = Piece(900 + 3 * seat + slot, hidden=True)
        return known

    def choosing_in_secret(self, seat):
        return self.options.secret_choice


class FirstBot(Bot):
    instant = True

    def choose(self, decision):
        return decision.legal[0]


class BrokenBot(Bot):
    instant = True

    def choose(self, decision):
        raise RuntimeError("planted")


class PonderingBot(Bot):
    """Runs in another process."""

    def choose(self, decision):
        return decision.legal[0]
