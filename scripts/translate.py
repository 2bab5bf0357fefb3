"""Bring Tavola's own .po files up to date: `python scripts/translate.py [NEW_LANGUAGE]`."""

import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Message

from tavola.catalog.box import GENERAL_BOTS
from tavola.catalog.translations import OWN_FOLDER, is_done, language_of, own_files
from tavola.kit.translating import files
from tavola.kit.translating.sources import Text, texts_in

SOURCE = OWN_FOLDER.parent
SERVER = ("cluster", "community", "parts", "rules", "runtime", "server", "table")
# A text that several areas use belongs to the first.
AREAS = {
    "sdk": ["web/sdk/**/*.js", "web/element.js"],
    "shell": ["web/shell/**/*.js"],
    "server": [*(f"{package}/**/*.py" for package in SERVER), "dialect/policy.py"],
    "tournaments": [],
}
# Operators and programmers read these, and players do not.
ENGLISH = {
    *("community/moderation.py", "community/site.py", "community/upgrade.py"),
    *("server/api/admin.py", "server/configuration.py", "server/metrics.py"),
    *("server/sockets.py", "server/upgrade.py", "table/presence.py"),
}
# The client raises these in English, as the server does, and the page looks them up.
CLIENT_ERRORS = [
    "Not sent: there is no connection just now.",
    "The server cannot be reached. Try again in a moment.",
]


def texts_by_area() -> dict[str, set[Text]]:
    found: dict[str, set[Text]] = {area: set() for area in AREAS}
    found["server"] |= {Text(bot.title) for bot in GENERAL_BOTS.values()}
    found["sdk"] |= {Text(text) for text in CLIENT_ERRORS}
    for area, patterns in AREAS.items():
        for file in (file for pattern in patterns for file in SOURCE.glob(pattern)):
            if (name := file.relative_to(SOURCE).as_posix()) not in ENGLISH:
                found["tournaments" if "tournament" in name else area].update(texts_in(file))
    seen: set[Text] = set()
    for texts in found.values():
        texts -= seen
        seen |= texts
    return found


def entries_by_file(language: str) -> Iterator[tuple[Path, list[Message]]]:
    paths = {area: files.file_for(OWN_FOLDER / area, language) for area in AREAS}
    known = files.entries_in(paths.values())
    for area, texts in texts_by_area().items():
        yield paths[area], files.merged(texts, known)


if __name__ == "__main__":
    for language in sorted({*map(language_of, own_files()), *sys.argv[1:]}):
        for file, entries in entries_by_file(language):
            files.write(file, entries)
            if lacking := sum(not is_done(entry) for entry in entries):
                print(f"{file}: {lacking} to translate")
