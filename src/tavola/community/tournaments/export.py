"""Standings and results as CSV, in the way that a language's spreadsheets read it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import TypeAlias

from tavola.catalog.translations import SOURCE_LANGUAGE, language_of, messages_for, own_files
from tavola.protocol import TournamentInfo

Cell: TypeAlias = str | float | None
Words: TypeAlias = Callable[[str], str]
Sheet: TypeAlias = Callable[[TournamentInfo, Words], Iterable[Sequence[Cell]]]

_STANDINGS = (  # translate
    *("Placing", "Name", "Points", "Games played", "Wins", "Points conceded"),
    *("Opponents' points", "Beaten opponents' points", "Tie broken by"),
)
_RESULTS = "Round", "Table", "Name", "Opponents", "Score", "Points", "How it ended"  # translate
_TIE_BREAKS = SimpleNamespace(  # translate
    knockout="Knockout",
    opponents="Opponents' points",
    beaten="Beaten opponents' points",
    conceded="Points conceded",
    wins="Wins",
    lot="Lot",
)
_ENDINGS = SimpleNamespace(  # translate
    played="Played", resigned="Resigned", absent="Absent", stopped="Stopped", corrected="Corrected"
)
_BYE, _PLAYING = "Bye", "Under way"  # translate
# What a spreadsheet takes for a formula, a number, a truth value or a date.
_MONTH = r"(j[aä]n|feb|m[aä]r|mrz|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
_WEEKDAY = r"(mo|di|mi|do|fr|sa|so|mon|tue|wed|thu|fri|sat|sun|mittwoch|[a-z]+(day|tag))"
_DATE = rf"({_WEEKDAY}\W+)?{_MONTH}[\W\d]*\d|{_WEEKDAY}\W+\d+\W.*"
_NOT_TEXT = re.compile(rf"[\W\d_].*|true|false|wahr|falsch|{_DATE}", re.IGNORECASE)

# A spreadsheet of another language splits a line at the other separator, even within quotes.
_FORMULA_WITHIN = re.compile(r'(?<=[,;])(?=[\s"]*[-+=@])')


def standings(info: TournamentInfo, words: Words) -> Iterator[Sequence[Cell]]:
    yield [*map(words, _STANDINGS)]
    for each in info.standings:
        why = words(getattr(_TIE_BREAKS, each.tie_break)) if each.tie_break else None
        numbers = each.points, each.games, each.wins, each.conceded, each.opponents, each.beaten
        yield each.place, each.name, *numbers, why


def results(info: TournamentInfo, words: Words) -> Iterator[Sequence[Cell]]:
    """One row for each side of each game."""
    names = {entry.id: entry.name for entry in info.entries}
    yield [*map(words, _RESULTS)]
    for number, its_round in enumerate(info.rounds, 1):
        for table, pairing in enumerate(its_round.pairings, 1):
            if len(pairing.entries) == 1:
                name = names[pairing.entries[0]]
                yield number, None, name, None, None, pairing.points[0], words(_BYE)
            for game in pairing.games:
                result = game.result
                for side, entry in enumerate(game.entries):
                    others = " / ".join(names[each] for each in game.entries if each != entry)
                    score = result.scores[side] if result and result.scores else None
                    points = result.points[side] if result else None
                    how = words(getattr(_ENDINGS, result.how) if result else _PLAYING)
                    yield number, table, names[entry], others, score, points, how


def as_csv(sheet: Sheet, info: TournamentInfo, asked_language: str) -> bytes:
    """Where numbers have a decimal comma, spreadsheets expect semicolons between the cells."""
    from babel.numbers import get_decimal_symbol

    language = re.split(r"[-_,;]", asked_language.lower())[0]
    if language not in map(language_of, own_files()):
        language = SOURCE_LANGUAGE
    messages, point = messages_for(language), get_decimal_symbol(language)

    def words(english: str) -> str:
        return str(messages.get(english, english))

    def cell(value: Cell) -> str:
        if isinstance(value, str):
            value = _FORMULA_WITHIN.sub("'", value)
            return f"'{value}" if _NOT_TEXT.fullmatch(value) else value
        return "" if value is None else f"{value:f}".rstrip("0").rstrip(".").replace(".", point)

    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if point == "," else ",", quoting=csv.QUOTE_ALL)
    writer.writerows(map(cell, row) for row in sheet(info, words))
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads umlauts.
