import asyncio

import pytest

from tavola.community import names
from tavola.rules import Refusal
from tests.community.test_accounts import PASSWORD, account, sign_in
from tests.support.playing import party, refusal

WELCOME = [
    "Zoë",
    "Müller",
    "李",
    "山田 はなこ",
    "Иван Smith",
    "김민수",
    "نیک\u200cنژ\u0627د",
    "O'Neil 🎲",
]
UNSEEN = ["Ada\u200b", "A\u200dda", "\u200eAda", "\u202eadA", "\u3164", "\u2800", "\u0301", " "]
MIXED = ["\u0410da", "B\u03bfb"]


async def test_names_in_any_alphabet_are_welcome(server):
    assert [(await server.player(name)).name for name in WELCOME] == WELCOME
    ids = [(await account(server, name)).id for name in WELCOME[:3]]
    assert [(await sign_in(server, name)).id for name in WELCOME[:3]] == ids


async def test_invisible_characters_and_mixed_alphabets_are_refused_everywhere(server):
    guest = await server.player("Guest")
    for name in UNSEEN + MIXED:
        for path in ("/api/players", "/api/me", "/api/accounts"):
            request = server.post(path, {"name": name, "password": PASSWORD}, guest)
            assert await refusal(request) == (400, "bad_request"), (path, ascii(name))


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("  Ada \u00a0 L ", "Ada L"), ("Zoe\u0308", "Zoë"), ("Ada \u2764\ufe0f", "Ada \u2764")],
)
def test_a_name_is_tidied(typed, kept):
    assert names.checked(typed) == kept


def test_a_name_that_grows_too_long_when_tidied_is_refused():
    with pytest.raises(Refusal, match="at most 40"):
        names.checked("\ufdfa" * 3)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ada", "aDA"),
        ("Ada", "Ad\u0251"),
        ("Ada", "Ada\u200b\u3164"),
        ("Alice", "AIice"),
        ("Ian", "ian"),
        ("Bob", "B0b"),
        ("Mia", "rnia"),
        ("BOB", "\u0412\u041e\u0412"),
        ("Coco", "\u0421\u043e\u0441\u043e"),
        ("\u0639\u0644\u064a", "\u0639\u0644\u06cc"),
    ],
)
def test_names_that_look_alike_share_a_skeleton(one, other):
    assert set(names.skeletons(one)) & set(names.skeletons(other))


def test_names_that_look_different_share_none():
    different = ["Zoe", "Zoë", "Muller", "Müller", "Ali", "All", "李", "季", "김", "감", "🎲", "🎯"]
    found = [skeleton for name in different for skeleton in set(names.skeletons(name))]
    assert len(found) == len(set(found))


async def test_nobody_else_takes_an_accounts_name_or_a_look_alike(server):
    await account(server, "Alice")
    guest = await server.player("Guest")
    for name in ("Alice", " alice", "AIice", "\uff21lice"):
        for path in ("/api/players", "/api/me", "/api/accounts"):
            request = server.post(path, {"name": name, "password": PASSWORD}, guest)
            assert await refusal(request) == (409, "name_taken"), (path, name)
    for name in ("AIice", "\u0410lice", "Alice\u200b", "Alice\0"):
        assert not await server.services.accounts.may_log_in(name, None, "127.0.0.1")


async def test_a_guest_who_had_the_name_first_is_marked_as_a_guest(server):
    guest, ada = await server.player("Ada"), await account(server)
    game = await party(server, players=[guest, ada])
    assert [seat["name"] for seat in (await game.info())["seats"]] == ["Ada (guest)", "Ada"]
    request = server.post("/api/accounts", {"password": PASSWORD}, guest)
    assert await refusal(request) == (409, "name_taken")


async def test_of_look_alikes_who_register_at_once_one_succeeds(server):
    guests = [await server.player(name) for name in ("Bob", "B0b", "bob")]
    requests = (server.post("/api/accounts", {"password": PASSWORD}, guest) for guest in guests)
    answers = await asyncio.gather(*requests, return_exceptions=True)
    assert sum(isinstance(answer, dict) for answer in answers) == 1
