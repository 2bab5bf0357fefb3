"""Entering, finding a partner, and leaving. Each function changes the tournament, or refuses."""

import hmac
import secrets
from collections.abc import Container, Sequence

from tavola.community.tournaments.records import Entry, Member, Tournament
from tavola.rules import Refusal
from tavola.table.records import Person


def find(tournament: Tournament, entry_id: int | str) -> Entry:
    for entry in tournament.entries:
        if str(entry.id) == str(entry_id):
            return entry
    raise Refusal("This tournament has no such entry.", "not_found")


def enter(tournament: Tournament, person: Person, partner_code: str | None) -> Entry:
    """It is safe to repeat, and brings back an entry that has withdrawn."""
    own = tournament.entry_of(person.id)
    if person.id in tournament.kept_out:
        raise Refusal("The organiser has removed you from this tournament.", "forbidden")
    if tournament.terms.mirrored and not person.bot:
        raise Refusal("This tournament repeats its deals, so it is for bots alone.", "forbidden")
    wanted = None if partner_code is None else _with_code(tournament, partner_code)
    if own is not None and wanted in (None, own):
        if own.state == "withdrawn":
            _require_unfinished(tournament)
            own.state = "in"
        return own
    _require_open(tournament)
    if wanted is None:
        return _add(tournament, [Member(person.id)], is_admitted=person.id == tournament.organiser)
    if own is not None:  # Two who each entered alone have agreed to play together.
        return join(tournament, [wanted, own])
    _require_room(tournament, [wanted], 1)
    _require_space(tournament, 1)
    wanted.members.append(Member(person.id))
    return wanted


def add_bot(tournament: Tournament, bot: str, title: str, entry_id: int | None) -> Entry:
    """A whole entry of this bot, or as many as the entry lacks."""
    _require_open(tournament)
    entry = None if entry_id is None else find(tournament, entry_id)
    count = tournament.side_size - len(entry.members if entry else ())
    taken = {member.name for each in tournament.entries for member in each.members}
    names = (f"{title} {number}" for number in range(1, len(taken) + count + 1))
    free = [name for name in names if name not in taken]
    members = [Member(bot=bot, name=name) for name in free[:count]]
    if entry is None:
        return _add(tournament, members, is_admitted=True)
    _require_room(tournament, [entry], 1)
    _require_space(tournament, count)
    entry.members += members
    return entry


def join(tournament: Tournament, entries: Sequence[Entry]) -> Entry:
    """The first takes in the members of the others."""
    if len({entry.id for entry in entries}) < max(len(entries), 2):
        raise Refusal("Name two or more different entries.", "bad_request")
    _require_room(tournament, entries, 0)
    first, *others = entries
    for other in others:
        first.members += other.members
        tournament.entries.remove(other)
    return first


def find_partners(tournament: Tournament, chosen: list[int] | None = None) -> None:
    """Join the chosen, or else fill all entries' free places by lot. Some may be left over."""
    if chosen is not None:
        join(tournament, [find(tournament, each) for each in chosen])
        return
    size = tournament.side_size
    waiting = [entry for entry in tournament.entries if len(entry.members) < size]
    secrets.SystemRandom().shuffle(waiting)
    waiting.sort(key=lambda entry: len(entry.members))
    while waiting:
        entry = waiting.pop()
        while other := next((e for e in waiting if len(e.members + entry.members) <= size), None):
            waiting.remove(other)
            join(tournament, [entry, other])


def admit(tournament: Tournament, entry_id: str) -> None:
    """A latecomer, or one that has withdrawn or been removed."""
    entry = find(tournament, entry_id)
    _require_unfinished(tournament)
    if entry.state == "applied":
        _require_open(tournament)
    if len(entry.members) < tournament.side_size:
        raise Refusal("That entry still needs a partner.", "conflict")
    entry.state = "in"
    players = {member.player for member in entry.members}
    tournament.kept_out = [each for each in tournament.kept_out if each not in players]


def leave(tournament: Tournament, entry: Entry, player: str) -> None:
    """Before it has played, a partner stays entered. After that, the entry withdraws as one."""
    _require_unfinished(tournament)
    if _has_yet_to_play(tournament, entry):
        _drop(tournament, entry, [player])
    elif entry.state == "in":
        entry.state = "withdrawn"


def remove(tournament: Tournament, entry: Entry) -> None:
    _require_unfinished(tournament)
    players = (member.player for member in entry.members)
    skipped = {"", tournament.organiser, *tournament.kept_out}
    tournament.kept_out += [each for each in players if each not in skipped]
    if _has_yet_to_play(tournament, entry):
        tournament.entries.remove(entry)
    else:
        entry.state = "removed"


def take_out(tournament: Tournament, barred: Container[str]) -> None:
    """Players who are banned or deleted get no more tables."""
    for entry in list(tournament.entries):
        for member in list(entry.members):
            if member.player in barred:
                leave(tournament, entry, member.player)


def _has_yet_to_play(tournament: Tournament, entry: Entry) -> bool:
    return tournament.status == "waiting" or entry.state == "applied"


def _drop(tournament: Tournament, entry: Entry, players: Container[str]) -> None:
    entry.members = [member for member in entry.members if member.player not in players]
    entry.code = Entry(entry.id, []).code
    if not any(member.player for member in entry.members):
        tournament.entries.remove(entry)


def _add(tournament: Tournament, members: list[Member], is_admitted: bool) -> Entry:
    _require_space(tournament, len(members))
    tournament.entered += 1
    entry = Entry(tournament.entered, members)
    if tournament.status != "waiting" and not (
        is_admitted and len(members) == tournament.side_size
    ):
        entry.state = "applied"
    tournament.entries.append(entry)
    return entry


def _with_code(tournament: Tournament, code: str) -> Entry:
    if tournament.terms.drawn_partners:
        raise Refusal("In this tournament, partners are drawn by lot.", "forbidden")
    for entry in tournament.entries:
        if hmac.compare_digest(entry.code.encode(), code.encode(errors="replace")):
            return entry
    raise Refusal("That partner's link no longer works.", "not_found")


def _require_room(tournament: Tournament, entries: Sequence[Entry], more: int) -> None:
    if sum(len(entry.members) for entry in entries) + more > tournament.side_size:
        raise Refusal("That entry has no free place.", "conflict")


def _require_space(tournament: Tournament, more: int) -> None:
    """By players, since those who enter alone will become fewer entries."""
    most = tournament.terms.most_entries
    if sum(len(entry.members) for entry in tournament.entries) + more > most * tournament.side_size:
        raise Refusal(f"This tournament is full: it takes {most} entries.", "conflict")


def _require_unfinished(tournament: Tournament) -> None:
    if tournament.status == "finished":
        raise Refusal("This tournament is over.", "conflict")


def _require_open(tournament: Tournament) -> None:
    _require_unfinished(tournament)
    terms = tournament.terms
    if tournament.seeds or (terms.format == "knockout" and tournament.status != "waiting"):
        raise Refusal("The knockout has begun, so nobody else can enter.", "conflict")
    if terms.rounds is not None and len(tournament.rounds) >= terms.rounds:
        raise Refusal("The last round has begun, so nobody else can enter.", "conflict")
