GAME = """
from pathlib import Path
from tavola import Box
from tests.support.cards import Cards, FirstBot

class Second(Cards):
    name, version = "cards", 2

class Third(Cards):
    name, version = "cards", 3

here = Path(__file__).parent
older = [Cards, Box(Second, bots={"first": FirstBot}, ui=here / "second")]
box = Box(Third, ui=here / "third", older=older)
"""


async def test_each_version_of_a_game_is_listed_with_its_own_bots_and_ui(local, tmp_path):
    for name in ("second", "third"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "index.js").write_text(f"// {name}")
    (file := tmp_path / "three_versions.py").write_text(GAME)
    server = await local({}, file)
    third = (await server.get("/api/games"))["games"][0]
    first, second = third["older"]
    assert [game["version"] for game in (first, second, third)] == [1, 2, 3]
    assert (first["ui"], third["ui"]) == (None, "/games/cards/index.js")
    assert [game["bots"][0]["name"] == "first" for game in (second, third)] == [True, False]
    for game, text in ((second, "// second"), (third, "// third")):
        async with server.http.get(server.url + game["ui"]) as reply:
            assert await reply.text() == text
