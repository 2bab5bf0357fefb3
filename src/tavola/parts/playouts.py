"""Random play for a search, which needs no events, and for most moves no actions either."""

from typing import Any

from tavola.parts.entry import CURRENT, Entry
from tavola.parts.flow import FlowingGame
from tavola.parts.steps import Ask, Turns


def play_at_random(game: FlowingGame, entry: Entry, moves: int) -> int:
    token, chance = CURRENT.set(entry), entry.play.chance
    try:
        made = 0
        while made < moves and (ask := game._open_question()):
            if ask.manner == "ask" and len(ask.moves) == 1:
                made += _repeat_move(game, entry, ask, moves - made)
            else:
                seat = chance.choice(ask._awaited())
                action: Any = game.random_action(seat, chance)
                game._answer(entry, seat, ask, action)
                made += 1
            game._run_steps(entry)
        return made
    finally:
        CURRENT.reset(token)


def _repeat_move(game: FlowingGame, entry: Entry, ask: Ask, most: int) -> int:
    """Answer a question for one move, and go on while the turns ask for nothing else."""
    chance = entry.play.chance
    flow, move = game.flow, game._description.moves[ask.moves[0]]
    steps, seat, made = flow.steps, ask.seats[0], 0
    steps.pop()
    entry.last_method = move.name
    turns = steps[-1] if steps else None
    is_plain = not (ask.window or ask.facts or game._description.ends_by_hand)
    repeats = turns if is_plain and type(turns) is Turns and turns.methods == ask.moves else None
    choice = move.choices[0] if move.is_plain else None
    while True:
        known = game._known(seat, ask, move) if move.facts else {"seat": seat}
        if choice and (values := choice.values(game, known)):
            known[choice.name] = values[chance.below(len(values))]
        elif not move.draw_from(game, known, 0, chance):
            raise game._dead_end(seat, ask)
        entry.answering = seat, ask
        move.call(game, known)
        entry.answering = None
        made += 1
        if not repeats or made == most or entry.queued or flow.result or steps[-1] is not repeats:
            return made
        if not repeats._advance(flow.players, flow.out):
            repeats.stop()
            return made
        seat = flow.turn = repeats.seat
