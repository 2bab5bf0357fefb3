"""Taking a move back, and agreeing on a draw. Either needs the others' consent."""

from typing import Literal

import msgspec

from tavola.protocol import Wish
from tavola.rules import Chance, Refusal, Seat, log
from tavola.rules.match import action_type
from tavola.rules.undo import reveals_a_secret
from tavola.table.info import present_wish
from tavola.table.table import Table

Kind = Literal["undo", "draw"]

_FREE_WISHES = 2  # that come to nothing; then each waits four times as many entries as the last
_CHECKING_STREAM = 1 << 63  # Asking again must not bring another verdict.


def ask(table: Table, seat: Seat, kind: Kind, seq: int | None, now: float) -> None:
    """Make a wish, or agree to the one that stands. With `seq`, only at that position."""
    header, match = table.header, table.match
    if seq not in (None, table.seq):
        raise Refusal("The game has moved on, and the wish has expired.", "conflict")
    if any(occupant.person.old_client for _, occupant in header.people()):
        raise Refusal("An old client sits here, and could not be asked.", "conflict")
    if kind == "undo" and any(v.person and v.person.old_client for v in table.viewers):
        raise Refusal("An old client is watching, and could not follow.", "conflict")
    if kind == "draw" and header.is_set_by_server and _faces_a_bot(table, seat):
        raise Refusal("At this table, a bot does not agree to a draw.", "conflict")
    if seat in match.resigned or (kind == "draw" and not match.game.in_play(seat)):
        raise Refusal("You are out of the game.", "conflict")
    wish = present_wish(header, table.seq)
    if wish is None or wish.what != kind:
        steps, is_within_turn = _steps_back(table, seat) if kind == "undo" else (0, False)
        awaits = [] if is_within_turn else _voters(table, seat, kind)
        if awaits:
            _count_wish(table, seat, wish)
        wish = header.wish = Wish(kind, seat, table.seq, awaits, steps)
    elif seat in wish.awaits:
        wish = header.wish = msgspec.structs.replace(
            wish, awaits=[s for s in wish.awaits if s != seat]
        )
    if not wish.awaits:
        header.wish, asker = None, table.occupant(wish.by)
        asker.wishes = asker.next_wish_at = 0
        at = table.time(now)
        table.enter(log.Undo(at, wish.by, wish.steps) if wish.steps else log.Stop(at, "draw"), now)


def drop(table: Table, seat: Seat, kind: Kind) -> None:
    """Withdraw one's own wish, or decline another's."""
    wish = present_wish(table.header, table.seq)
    if wish is not None and wish.what == kind and seat in (wish.by, *_voters(table, wish.by, kind)):
        table.header.wish = None


def _voters(table: Table, asker: Seat, kind: Kind) -> list[Seat]:
    """The server's bots agree to anything. Other programs agree to an undo, but not to a draw."""
    match = table.match
    return [
        seat
        for seat, occupant in table.header.people()
        if seat != asker and seat not in match.resigned and match.game.in_play(seat)
        if kind == "draw" or not (occupant.person.bot or occupant.stand_in)
    ]


def _faces_a_bot(table: Table, seat: Seat) -> bool:
    """Where the result counts, its consent would let a player escape any loss."""
    game = table.match.game
    return any(
        table.occupant(other).server_bot and game.in_play(other)
        for other in range(table.match.players)
        if game.team(other) != game.team(seat)
    )


def _count_wish(table: Table, seat: Seat, standing: Wish | None) -> None:
    occupant = table.occupant(seat)
    if standing is not None:
        raise Refusal("Another wish must be answered first.", "conflict")
    if table.seq < occupant.next_wish_at:
        raise Refusal("You have asked often. Play on before you ask again.", "conflict")
    occupant.wishes += 1
    if occupant.wishes >= _FREE_WISHES:
        occupant.next_wish_at = table.seq + 4 ** (occupant.wishes - _FREE_WISHES)


def _steps_back(table: Table, seat: Seat) -> tuple[int, bool]:
    """How many moves go back with this seat's last, and whether its turn still goes on."""
    setup, match, rules = table.header.setup, table.match, table.version.rules
    if match.steps is None:
        why = "This game is without undo, so no move can be taken back."
        if setup.rated:
            why = "This game is rated, so no move can be taken back."
        elif rules.realtime:
            why = "This game is played in real time, so no move can be taken back."
        raise Refusal(why, "conflict")
    own = [number for number, step in enumerate(match.steps) if step.seat == seat]
    if not own:
        raise Refusal(_why_not(table, seat), "conflict")
    steps = match.steps[own[-1] :]
    chance = Chance(table.header.seed, _CHECKING_STREAM + table.seq - match.undone)
    try:
        if table.revealed_at != (table.seq, seat):
            actions = (
                msgspec.msgpack.decode(step.action, type=action_type(rules)) for step in steps
            )
            pairs = zip(steps, actions, strict=True)
            if not any(
                reveals_a_secret(rules, match.players, *pair, chance, len(steps)) for pair in pairs
            ):
                goes_on = len(steps) == 1 and seat in table.awaited and match.game.mid_turn(seat)
                return len(steps), goes_on
    except Exception as failure:
        raise table.as_refusal(failure, f"looking for secrets in seat {seat}'s move") from None
    table.revealed_at = table.seq, seat
    raise Refusal("A secret has been revealed, so that move cannot be taken back.", "conflict")


def _why_not(table: Table, seat: Seat) -> str:
    match = table.match
    assert table.ledger is not None
    if not table.ledger.applied[seat]:
        return "You have no move to take back."
    if match.steps:
        return "Another player has moved since, so your move cannot be taken back."
    if match.drew_chance:
        return "Chance has had its say, by a draw or a roll, so that move cannot be taken back."
    return "The game has moved on, so your move cannot be taken back."
