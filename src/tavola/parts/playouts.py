"""Random play for a search, which needs no events, and for most moves no actions either."""

from typing import TYPE_CHECKING, Any

from tavola.parts.entry import CURRENT, Entry
from tavola.parts.steps import Ask, Turns
from tavola.rules import Play

if TYPE_CHECKING:
    from tavola.parts.tabletop import Tabletop


def play_at_random(game: "Tabletop", play: Play, moves: int) -> int:
    token = CURRENT.set(entry := Entry(game, play, heard=False))
    try:
        made = 0
        while made < moves and (ask := game._open_question()):
            if ask.manner == "ask" and len(ask.moves) == 1:
                made += _repeat_move(entry, ask, moves - made)
            else:
                seat = play.chance.choice(ask._awaited())
                action: Any = game.random_action(seat, play.chance)
                game._answer(entry, seat, ask, action)
                made += 1
            game._run_steps(entry)
        return made
    finally:
        CURRENT.reset(token)


def _repeat_move(entry: Entry, ask: Ask, most: int) -> int:
    """Answer a question for one move, and go on while the turns ask for nothing else."""
    game, chance = entry.game, entry.play.chance
    flow, move = game.flow, game._description.moves[ask.moves[0]]
    steps, seat, made = flow.steps, ask.seats[0], 0
    steps.pop()
    entry.last_method = move.name
    turns = steps[-1] if steps else None
    is_plain = not (ask.window or ask.facts or game._description.ends_by_hand)
    repeats = turns if is_plain and type(turns) is Turns and turns.methods == ask.moves else None
    while True:
        known = game._known(seat, ask, move) if move.facts else {"seat": seat}
        if not move.draw_from(game, known, 0, chance):
            raise game._dead_end(seat, ask)
        entry.answering = seat, ask
        move.call(game, known)
        entry.answering, made = None, made + 1
        if not repeats or made == most or entry.queued or flow.result or steps[-1] is not repeats:
            return made
        if not repeats._advance(flow.players, flow.out):
            repeats.stop()
            return made
        seat = flow.turn = repeats.seat
