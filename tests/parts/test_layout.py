import math
from itertools import combinations
from pathlib import Path

import pytest

from tavola.catalog.definition import DefinitionError
from tavola.catalog.loading import load_file
from tavola.parts import Area, GraphBoard
from tavola.parts.staging import scene_of
from tavola.parts.surfaces import surface_of

EXAMPLES = Path(__file__).parents[2] / "examples"
GAME = '''\
from tavola import Seat
from tavola.parts import Area, Deck, GraphBoard, Layout, Look, Tabletop, move


class Walk(Tabletop):
    deck: Deck[str] = Deck(["sun", "moon"])
    towns: GraphBoard[Seat] = GraphBoard({"Ford": ["Mill"]})

    layout = Layout(
        %s
    )

    def begin(self):
        self.take_turns(self.rest)

    @move
    def rest(self, seat):
        """{seat} rests."""
'''


def write(folder, settings):
    (folder / "walk.py").write_text(GAME % settings)
    return folder / "walk.py"


@pytest.mark.parametrize(
    ("settings", "line", "words"),
    [
        ('wide=["towns dekc"]', 9, "`dekc`, which is no field. Did you mean `deck`?"),
        ('narrow=["pond"]', 9, "`pond`, which is no field. It has deck, towns"),
        ('hidden=["pond"]', 9, "`pond`, which is no field"),
        ('hidden="deck"', 9, "`hidden` is a list"),
        ('wide=["deck", "deck"]', 9, "places `deck` twice"),
        ('wide=["deck"], hidden=["deck"]', 9, "places `deck` twice"),
        ('colours=["red"]', 9, "`colours` needs 2"),
        ('areas={"pond": Area()}', 10, "`pond`, which is no field"),
        ('areas={"deck": "Cards"}', 9, "needs an `Area(...)`"),
        ('areas={"deck": Area(style="points")}', 10, "does not suit `deck`"),
        ('areas={"deck": Area(image="sun.svg")}', 10, "`deck` is no board"),
        ('areas={"towns": Area(image="map.png")}', 10, "the image 'map.png' is missing"),
        ('areas={"towns": Area(centres={"Ford": (1, 1)})}', 10, "lacks the space 'Mill'"),
        ('areas={"towns": Area(centres={"Ford": (1, 1), "Mill": (1, 200)})}', 10, "outside `size`"),
        ('areas={"towns": Area(spaces={"Inn": Look()})}', 10, "has no space 'Inn'"),
        ('looks={"sun": Look(image="sun.svg")}', 10, "the image 'sun.svg' is missing"),
        ('looks={str: Look(image="sun.svg")}', 10, "the image 'sun.svg' is missing"),
        ('looks={float: Look(image="sun.svg")}', 10, "the image 'sun.svg' is missing"),
        ('looks={"sun": Look(image="walk.py")}', 10, "must be an image"),
        ('looks={"sun": Look("{rays}")}', 10, "names {rays}"),
        ('looks={"sun": Look("{")}', 10, "is no sentence"),
        ('looks={"sun": Look(shape="star")}', 10, "a shape is"),
        ('looks={"sun": "yellow"}', 9, "must be a `Look(...)`"),
    ],
)
def test_a_mistake_in_a_layout_is_named_at_load_with_its_line(tmp_path, settings, line, words):
    file = write(tmp_path, settings)
    with pytest.raises(DefinitionError) as raised:
        load_file(file)
    assert str(raised.value).startswith(f"{file}:{line}: ")
    assert words in str(raised.value)


async def test_a_layouts_images_are_served_and_none_of_their_neighbours(local, tmp_path):
    (tmp_path / "a sun.svg").write_text("<svg/>")
    (tmp_path / "secret.svg").write_text("<svg/>")
    server = await local({}, write(tmp_path, 'looks={"sun": Look(image="a sun.svg")}'))
    games = (await server.get("/api/games"))["games"]
    [[piece, face]] = next(game for game in games if game["name"] == "walk")["scene"]["faces"]
    assert piece == "sun"
    async with server.http.get(server.url + face["image"]) as reply:
        assert (reply.content_type, await reply.text()) == ("image/svg+xml", "<svg/>")
    async with server.http.get(server.url + face["image"].replace("a%20sun", "secret")) as reply:
        assert reply.status == 404


def test_a_choice_is_looked_for_only_in_the_piles_that_its_method_reads():
    moves = scene_of(load_file(EXAMPLES / "salt_road.py").rules, "/").moves
    assert [choice.reads for choice in moves["offer"].choices] == [["hands"], []]


@pytest.mark.parametrize(
    "links",
    [
        {"alone": []},
        {"a": ["b"], "c": ["d"], "e": []},
        {"hub": list("abcdefgh")},
        {name: list("abcde".replace(name, "")) for name in "abcde"},
        {str(n): [str((n + 1) % 30)] for n in range(30)},
    ],
)
def test_a_graph_with_no_picture_is_spread_so_that_no_spaces_touch(links):
    everyone = {*links, *(name for names in links.values() for name in names)}
    both_ways = {
        name: [*links.get(name, []), *(other for other in links if name in links[other])]
        for name in sorted(everyone)
    }
    surface = surface_of(GraphBoard(both_ways), Area())
    centres = [(spot.x, spot.y) for spot in surface.spots]
    assert len(centres) == len(everyone)
    assert all(math.dist(*pair) > 1.4 for pair in combinations(centres, 2))
    assert all(0 < x < surface.width < 16 and 0 < y < surface.height < 16 for x, y in centres)
