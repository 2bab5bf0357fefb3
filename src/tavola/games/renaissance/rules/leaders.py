"""Activating and discarding leaders. Either one ends a production."""

from tavola.games.renaissance.rules import development, events, faith, warehouse
from tavola.games.renaissance.rules.components import LEADERS
from tavola.games.renaissance.rules.position import Position
from tavola.rules import Play


def activate(game: Position, leader: int, play: Play) -> None:
    seat, board = game.turn, game.board
    if game.phase == "producing":
        development.store_output(game, play)
    game.hands[seat].remove(leader)
    board.leaders.append(leader)
    play.emit(events.LeaderActivated(seat, leader))
    if LEADERS[leader].ability == "depot":
        resource = LEADERS[leader].resource
        for index in warehouse.open_depot(board.warehouse, resource):
            play.emit(events.WarehouseChanged(seat, index, resource, board.warehouse[index].count))


def discard(game: Position, leader: int, play: Play) -> None:
    seat = game.turn
    development.store_output(game, play)
    give_up(game, leader)
    faith.gain(game, seat, 1, play)
    play.emit(events.LeaderDiscarded(seat, leader), seat, events.LeaderDiscarded(seat, None))


def give_up(game: Position, leader: int) -> None:
    game.hands[game.turn].remove(leader)
    game.discards[game.turn].append(leader)
