"""What holds in every position."""

from tavola.games.renaissance.rules import components as box
from tavola.games.renaissance.rules.board import Board
from tavola.games.renaissance.rules.position import Position


def check(game: Position) -> None:
    cards = [card for pile in game.piles for card in pile]
    cards += [card.id for board in game.boards for card in board.cards()]
    cards += game.lorenzo.removed if game.lorenzo else []
    assert sorted(cards) == sorted(box.CARDS), "a card is missing or doubled"
    for index, pile in enumerate(game.piles):
        assert all(box.pile_of(card) == index for card in pile), "a card is on the wrong pile"
        assert game.deal is None or game.deal[index][: len(pile)] == pile, "an open pile changed"

    groups = [*game.hands, *game.discards, *(board.leaders for board in game.boards)]
    leaders = [leader for group in groups for leader in group]
    assert len(set(leaders)) == len(leaders) == box.LEADERS_DEALT * len(game.boards)

    marbles = [game.market.slide, *(marble for row in game.market.tray for marble in row)]
    assert sorted(marbles) == sorted(box.MARBLES), "a marble is missing or doubled"
    if game.lorenzo:
        assert sorted(game.tokens + game.lorenzo.revealed) == sorted(box.TOKENS)

    assert game.scores == [board.score() for board in game.boards], "a score is out of date"
    for board in game.boards:
        _check_board(board)
        assert not board.pending or (board is game.board and game.phase == "producing")


def _check_board(board: Board) -> None:
    assert 0 <= board.faith <= box.TRACK_END
    assert all(count > 0 for count in board.strongbox.values())
    assert all(0 <= place.count <= place.size for place in board.warehouse)
    shelves, depots = (
        board.warehouse[: len(box.SHELF_SIZES)],
        board.warehouse[len(box.SHELF_SIZES) :],
    )
    shelved = [shelf.resource for shelf in shelves if shelf.count]
    assert len(set(shelved)) == len(shelved), "two shelves hold one kind"
    assert all(depot.count == depot.size for depot in depots if depot.resource in shelved)
    for slot in board.slots:
        assert tuple(box.CARDS[card].level for card in slot) == box.LEVELS[: len(slot)]
