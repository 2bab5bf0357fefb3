"""What players can point at. Ids name places, so none tells anything of a hidden leader.

`ui/pieces.js` counts in the same way.
"""

from collections.abc import Hashable

from tavola.games.renaissance.rules.components import PILES, SLOTS
from tavola.games.renaissance.rules.market import LINES
from tavola.games.renaissance.rules.position import Position
from tavola.rules import Piece, Seat

PILE, LINE, ACTIVE_LEADER, BOARD = 0, 20, 30, 100
PER_BOARD, BASE_POWER, HAND = 10, 3, 4  # within a board, the slots come first

_SHARED = [*range(PILE, PILE + len(PILES)), *range(LINE, LINE + len(LINES))]


def pieces(game: Position, viewer: Seat | None) -> dict[Hashable, Piece]:
    face_up, face_down = list(_SHARED), list[int]()
    for seat, board in enumerate(game.boards):
        first = BOARD + PER_BOARD * seat
        face_up += [first + place for place in (*SLOTS, BASE_POWER)]
        face_up += [ACTIVE_LEADER + leader for leader in board.leaders]
        hand = range(first + HAND, first + HAND + len(game.hands[seat]))
        (face_up if seat == viewer else face_down).extend(hand)
    return {id: Piece(id, id in face_down) for id in face_up + face_down}
