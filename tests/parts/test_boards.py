from tavola.parts import Counter, GraphBoard, HexBoard, SquareBoard, Track
from tavola.parts.events import Placed
from tests.parts.sandbox import Sandbox, do, start


class Boards(Sandbox):
    squares: SquareBoard[str] = SquareBoard(4, 3)
    kings: SquareBoard[str] = SquareBoard(3, diagonal=True)
    rhombus: HexBoard[str] = HexBoard(3)
    hexagon: HexBoard[str] = HexBoard(3, shape="hexagon")
    towns: GraphBoard[int] = GraphBoard({"a": ["b", "c"], "c": ["d"], "island": []})
    track: Track[str] = Track(5)
    bank: Counter = Counter(5)
    purse: Counter = Counter(0, most=3)


def with_stones(**stones):
    game = start(Boards)
    do(game, lambda g: [g.squares.__setitem__(*item) for item in stones.items()])
    return game


def test_neighbours():
    game = start(Boards)
    assert sorted(game.squares.neighbours("a1")) == ["a2", "b1"]
    assert len(game.kings.neighbours("b2")) == 8
    assert sorted(game.rhombus.neighbours("b2")) == ["a2", "a3", "b1", "b3", "c1", "c2"]
    assert game.towns.neighbours("c") == ["a", "d"]


def test_a_hexagon_has_rings_round_its_centre():
    hexagon = start(Boards).hexagon
    assert [len(row) for row in hexagon.rows] == [3, 4, 5, 4, 3]
    assert sorted(hexagon.reach("c3").values()) == [0] + 6 * [1] + 12 * [2]


def test_distance_ignores_pieces_and_reach_may_go_round_them():
    board = with_stones(b1="x", b2="x").squares
    assert board.distance("a1", "c1") == 2
    assert board.reach("a1", through=lambda space: board[space] is None)["c1"] == 6
    assert board.reach("a1", steps=1) == {"a1": 0, "b1": 1, "a2": 1}


def test_lines_rays_and_groups():
    board = with_stones(a1="x", b2="x", c3="x", c2="x", d2="o").squares
    assert sorted(map(sorted, board.lines("b2"))) == [
        ["a1", "b2", "c3"],
        ["b2"],
        ["b2"],
        ["b2", "c2"],
    ]
    assert board.ray("b2", (1, 0)) == ["c2", "d2"]
    assert sorted(board.group("b2")) == ["b2", "c2", "c3"]


def test_a_move_takes_what_stood_there_and_leaves_a_copy_alone():
    game = with_stones(a1="x", b1="o")
    copy, taken = game.copy(), []
    play = do(game, lambda g: taken.append(g.squares.move("a1", "b1")))
    assert (taken, game.view(None).squares) == (["o"], {"b1": "x"})
    assert play.events(0) == [
        Placed("squares", "o", "b1", None),
        Placed("squares", "x", "a1", "b1"),
    ]
    assert copy.squares.holding("x") == ["a1"]


def test_a_track_stacks_its_pieces():
    game = start(Boards)
    do(game, lambda g: (g.track.put(1, "red", "blue"), g.track.move(1, 4, "red")))
    assert (game.track[1], game.track[2], game.track.where("red")) == (("blue",), (), 4)


def test_a_counter_stops_at_its_most():
    game = start(Boards)
    play = do(game, lambda g: g.bank.pay(4, to=g.purse))
    assert (game.view(0).bank, game.view(0).purse) == (1, 3)
    assert [event.change for event in play.events(None)] == [-4, 3]


def test_a_game_with_nothing_hidden_has_no_secrets():
    assert not Boards.secrets
