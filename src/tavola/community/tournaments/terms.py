"""From an organiser's request to a tournament that can be played."""

import logging
import secrets
from collections import defaultdict
from contextlib import suppress
from typing import Any

import msgspec

from tavola.community.lobby import Lobby
from tavola.community.tournaments.records import Tournament
from tavola.community.tournaments.rounds import too_many_rounds
from tavola.protocol import NewTable, NewTournament, TournamentTerms
from tavola.rules import Game, Match, Refusal
from tavola.rules.match import read_options
from tavola.table.records import Header
from tavola.table.text import checked_name

logger = logging.getLogger("tavola")

_LONGEST_NAME = 60
_LARGEST_ROUND_ROBIN = 200
_MOST_GAMES = 999  # in one pairing, which is what a table's id has room for
_SETUPS = 8  # that are tried, to see whether the teams depend on chance


def new_tournament(
    lobby: Lobby, request: NewTournament, organiser: str, most_entries: int
) -> Tournament:
    box = lobby.box(request.game)
    if request.preset is not None and request.preset not in box.tournaments:
        raise Refusal("This game has no such preset for tournaments.", "bad_request")
    preset, asked = box.tournaments.get(request.preset or "", {}), msgspec.to_builtins(request)
    chosen = {"players": box.usual_players or max(box.rules.players[0], 2), **preset, **asked}
    terms = msgspec.convert(chosen, TournamentTerms)
    if terms.format == "knockout" and "rounds" not in asked:
        terms.rounds = None
    terms.name = checked_name(terms.name.strip(), _LONGEST_NAME)
    terms.most_entries = min(terms.most_entries, most_entries)
    if terms.format == "round_robin":
        terms.most_entries = min(terms.most_entries, _LARGEST_ROUND_ROBIN)
    if 0 < terms.round_s <= terms.no_show_s:  # The time limit would give a no-show a draw.
        terms.no_show_s = terms.round_s / 2
    terms.options = {**preset.get("options", {}), **(terms.options or {})}
    terms.options = lobby.new_header(_table_request(terms, terms.options), None).setup.options
    tournament = Tournament(organiser=organiser, terms=terms, sides=_sides(box.rules, terms))
    check(tournament)
    return tournament


def new_header(lobby: Lobby, terms: TournamentTerms) -> Header:
    """As in a rematch, an option that newer rules do not take goes back to its default."""
    with suppress(Refusal):
        return lobby.new_header(_table_request(terms, terms.options), None)
    rules, taken = lobby.box(terms.game).rules, dict[str, Any]()
    for name, value in (terms.options or {}).items():
        with suppress(Refusal):
            read_options(rules, terms.players, taken | {name: value})
            taken[name] = value
    return lobby.new_header(_table_request(terms, taken), None)


def _table_request(terms: TournamentTerms, options: dict[str, Any] | None) -> NewTable:
    """The lobby does not list it. Whoever has the tournament's link can watch."""
    return NewTable(terms.game, terms.players, options, False, clock=terms.clock, undo=False)


def check(tournament: Tournament) -> None:
    terms, sides = tournament.terms, len(tournament.sides)
    if sides < 2:
        raise Refusal("A tournament needs tables of two sides or more.", "bad_request")
    if terms.format == "knockout" and terms.rounds is not None:
        raise Refusal("A knockout's rounds follow from its entries.", "bad_request")
    if terms.top and terms.format != "swiss":
        raise Refusal("Only Swiss rounds can be followed by a knockout.", "bad_request")
    if 0 < terms.top < sides:
        raise Refusal(f"The top {terms.top} would not fill a table.", "bad_request")
    if (most := terms.most_entries) < (least := max(sides, terms.top)):
        why = f"This tournament needs {least} entries or more, but takes only {most}."
        raise Refusal(why, "bad_request")
    if terms.rounds is not None and terms.rounds >= most:
        raise too_many_rounds(terms.rounds, most, "bad_request")
    if terms.deals * tournament.tables_per_deal > _MOST_GAMES:
        raise Refusal("That is too many deals for tables of this size.", "bad_request")


def _sides(rules: type[Game], terms: TournamentTerms) -> list[list[int]]:
    """Where the teams are unequal or dealt by chance, each seat plays for itself."""
    found = []
    for _ in range(_SETUPS):
        teams = defaultdict(list)
        try:
            game = Match(rules, terms.players, terms.options, secrets.token_bytes(32)).game
            for seat in range(terms.players):
                teams[game.team(seat)].append(seat)
        except Exception:
            logger.exception("%s failed while setting up for a tournament", rules.name)
            raise Refusal("The game's code failed to set up a table.", "rules_fault") from None
        found.append(list(teams.values()))
    if all(each == found[0] for each in found) and len(set(map(len, found[0]))) == 1:
        return found[0]
    return [[seat] for seat in range(terms.players)]
