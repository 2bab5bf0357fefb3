"""The faith track, its Vatican reports, and the end of the game that they may bring."""

from tavola.games.renaissance.rules import events
from tavola.games.renaissance.rules.components import SECTIONS, TRACK_END
from tavola.games.renaissance.rules.position import Ending, Lorenzo, Position
from tavola.rules import Play, Seat


def gain(game: Position, seat: Seat, spaces: int, play: Play) -> None:
    """Move one marker, stopping on a pope space for its report."""
    board = game.boards[seat]
    target = min(board.faith + spaces, TRACK_END)
    while board.faith < target:
        pope = next(section.pope for section in SECTIONS if section.pope > board.faith)
        _move(game, seat, min(target, pope), play)
        _judge(game, play)


def reward_rivals(game: Position, play: Play) -> None:
    """For a discarded resource. All markers move before a report is judged."""
    if game.lorenzo:
        advance_lorenzo(game, game.lorenzo, 1, play)
        return
    for seat in game.order:
        if seat != game.turn and game.boards[seat].faith < TRACK_END:
            _move(game, seat, game.boards[seat].faith + 1, play)
    _judge(game, play)


def advance_lorenzo(game: Position, lorenzo: Lorenzo, spaces: int, play: Play) -> None:
    if lorenzo.faith < TRACK_END:
        lorenzo.faith = min(lorenzo.faith + spaces, TRACK_END)
        play.emit(events.LorenzoMoved(lorenzo.faith))
        _judge(game, play)


def begin_ending(game: Position, ending: Ending, seat: Seat, play: Play) -> None:
    if game.ending is None:
        game.ending = ending
        if game.lorenzo is None:
            play.emit(events.LastRound(seat))


def _move(game: Position, seat: Seat, end: int, play: Play) -> None:
    board = game.boards[seat]
    play.emit(events.FaithMoved(seat, board.faith, end))
    board.faith = end


def _judge(game: Position, play: Play) -> None:
    faith = max([board.faith for board in game.boards])
    furthest = max(faith, game.lorenzo.faith if game.lorenzo else 0)
    held = len(game.board.tiles)
    if held < len(SECTIONS) and furthest >= SECTIONS[held].pope:
        for board in game.boards:
            board.tiles.append(board.faith >= SECTIONS[held].start)
        favoured = tuple(seat for seat in game.order if game.boards[seat].tiles[held])
        play.emit(events.VaticanReport(held, favoured))
    if furthest == TRACK_END:
        leading = max(game.order, key=lambda seat: game.boards[seat].faith)
        begin_ending(game, "faith" if faith == TRACK_END else "lorenzo_faith", leading, play)
    game.tally()
