"""A form with a seat in it, beside a board and a hand."""

from tavola import Action, Event, Game, Seat


class Give(Action):
    friend: Seat
    present: str


class Gave(Event):
    seat: Seat
    present: str
    target: Seat
    wrapped: bool = True


class Gifts(Game):
    actions = (Give,)

    def legal(self, seat):
        return []

    def open_actions(self, seat):
        return [Give]

    def apply(self, seat, action, play):
        play.emit(Gave(seat, action.present, action.friend))

    def view(self, seat):
        return {"board": [["."] * 8] * 8, "hand": ["7♥", "K♠", "A♣"], "coins": [3, 4]}

    def result(self):
        return None
