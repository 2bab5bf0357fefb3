"""Three in a row wins."""

from tavola import Action, Game, Play, Result, Seat

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
MARKS = "XO"


class Mark(Action):
    square: int


class TicTacToe(Game):
    name = "tictactoe"
    title = "Tic-tac-toe"
    actions = (Mark,)
    secrets = False

    board: str = "." * 9
    turn: Seat = 0

    def legal(self, seat: Seat) -> list[Mark]:
        if seat != self.turn:
            return []
        return [Mark(square) for square, mark in enumerate(self.board) if mark == "."]

    def apply(self, seat: Seat, action: Mark, play: Play) -> None:
        self.board = self.board[: action.square] + MARKS[seat] + self.board[action.square + 1 :]
        self.turn = 1 - seat

    def view(self, seat: Seat | None) -> dict[str, list[list[str]]]:
        return {"board": [list(self.board[start : start + 3]) for start in (0, 3, 6)]}

    def result(self) -> Result | None:
        for a, b, c in LINES:
            if self.board[a] == self.board[b] == self.board[c] != ".":
                return Result(winners=[MARKS.index(self.board[a])])
        return None if "." in self.board else Result(winners=[], reason="draw")
