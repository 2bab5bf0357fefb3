"""Writing .po files: sorted, and with no dates or line numbers, so that they merge well."""

from collections.abc import Iterable
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import generate_po

from tavola.catalog.translations import files_in, key_of, locale_named, read_catalog
from tavola.kit.translating.sources import Text

_WIDTH = 100


def file_for(folder: Path, language: str) -> Path:
    name = str(locale_named(language, str(folder)))
    there = (file for file in files_in(folder) if file.stem.replace("-", "_") == name)
    return next(there, folder / f"{name}.po")


def entry_for(text: Text) -> Message:
    english = text.english if text.plural is None else (text.english, text.plural)
    return Message(english, context=text.context)


def entries_in(files: Iterable[Path]) -> dict[str, Message]:
    """By their keys, with the obsolete ones."""
    catalogs = [read_catalog(file) for file in files if file.is_file()]
    obsolete = [message for catalog in catalogs for message in catalog.obsolete.values()]
    current = [message for catalog in catalogs for message in catalog if message.id]
    return {key_of(message): message for message in obsolete + current}


def merged(texts: Iterable[Text], known: dict[str, Message]) -> list[Message]:
    """An entry for each text, with the translation that is known for it."""
    # Where one English text is used both alone and with a plural, the plural's entry serves both.
    in_order = sorted(texts, key=lambda text: text.plural or "")
    entries = {key_of(entry): entry for entry in map(entry_for, in_order)}
    for key, entry in entries.items():
        if (old := known.get(key)) and old.string:
            entry.user_comments, entry.string = old.user_comments, old.string
            if old.pluralizable != entry.pluralizable:
                is_one = isinstance(old.string, str)
                entry.string = (str(old.string), "") if is_one else old.string[0]
            if old.fuzzy or old.id != entry.id:
                entry.flags.add("fuzzy")
    return list(entries.values())


def write(file: Path, entries: Iterable[Message], obsolete: Iterable[Message] = ()) -> None:
    is_new = not file.is_file()
    old = Catalog(file.stem) if is_new else read_catalog(file)
    catalog = Catalog(old.locale)
    catalog.mime_headers = [("Plural-Forms", old.plural_forms)]
    for entry in entries:
        # Babel guesses formats, and by Python's rules other tools would refuse `{name:t}`.
        entry.flags &= {"fuzzy"}
        catalog[entry.id] = entry
    catalog.obsolete = {key_of(entry): entry for entry in obsolete}
    header = [
        *([] if is_new else old.header_comment.splitlines()),
        'msgid ""',
        'msgstr ""',
        f'"Language: {old.locale}\\n"',
        '"MIME-Version: 1.0\\n"',
        '"Content-Type: text/plain; charset=UTF-8\\n"',
        '"Content-Transfer-Encoding: 8bit\\n"',
        f'"Plural-Forms: {old.plural_forms}\\n"',
    ]
    body = generate_po(catalog, omit_header=True, sort_by="message", width=_WIDTH)
    text = "\n".join(filter(None, header)) + "\n\n" + "".join(body)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text.rstrip() + "\n", encoding="utf-8", newline="\n")
