"""The rules of pairing, for 2 to 130 entries, with withdrawals and latecomers."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, count

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tavola.community.tournaments import rounds
from tavola.community.tournaments.records import Score
from tests.tournaments.on_paper import Paper, lowest_wins

ENTRIES = st.one_of(st.integers(2, 12), st.integers(2, 130))
SEEDS = st.integers(0, 2**32)
SOME = settings(max_examples=settings().max_examples // 4)


def by_chance(chance):
    return lambda entries: [chance.randrange(2 * len(entries)) for _ in entries]


def tables_of(pairings):
    return [each for each in pairings if len(each) > 1]


def pairs_in(pairings):
    return [frozenset(pair) for each in pairings for pair in combinations(each, 2)]


def has_round_without_repeats(field, met, may_rest):
    """By trying them all, and so without the matching library."""

    @cache
    def can_pair(left):
        if not left:
            return True
        one, *others = left
        free = (other for other in others if frozenset((one, other)) not in met)
        return any(can_pair(tuple(each for each in others if each != other)) for other in free)

    resting = may_rest if len(field) % 2 else [None]
    return any(can_pair(tuple(each for each in field if each != bye)) for bye in resting)


def sometimes_withdraw(paper, chance, rate):
    for entry in paper.tournament.active():
        if chance.random() < rate:
            paper.withdraw(entry)


@SOME
@given(ENTRIES, st.integers(1, 9), SEEDS, st.sampled_from([0, 0.03, 0.2]))
@example(2, 1, 0, 0)
@example(129, 9, 0, 0)
@example(130, 9, 0, 0.2)
def test_swiss_rounds_avoid_repeats_spread_byes_and_balance_sides(entries, most, seed, leaving):
    paper, chance = Paper(entries, rounds=min(most, entries - 1)), random.Random(seed)
    met, byes, lead = set(), Counter(), Counter()
    while (pairings := paper.pair()) is not None:
        field = paper.tournament.active()
        assert sorted(entry for each in pairings for entry in each) == field
        assert len(tables_of(pairings)) == len(field) // 2
        may_rest = [entry for entry in field if byes[entry] == min(byes[e] for e in field)]
        assert all(each[0] in may_rest for each in pairings if len(each) == 1)
        if met.intersection(pairs_in(pairings)):
            assert len(field) <= 18 and not has_round_without_repeats(field, met, may_rest)
        for first, second in tables_of(pairings):
            assert lead[first] <= lead[second]
            lead.update({first: 1, second: -1})
        is_last = len(paper.tournament.rounds) == paper.tournament.terms.rounds
        assert max(map(abs, lead.values())) <= (2 + is_last if len(field) > 20 else 4)
        met.update(pairs_in(pairings))
        byes.update(each[0] for each in pairings if len(each) == 1)
        paper.play(by_chance(chance))
        sometimes_withdraw(paper, chance, leaving)
    assert len(paper.played) == paper.tournament.terms.rounds or len(paper.tournament.active()) < 2


@pytest.mark.parametrize("entries", range(3, 13))
def test_swiss_rounds_look_ahead_so_that_all_can_meet_all_once(entries):
    for seed in range(5):
        paper = Paper(entries, rounds=entries - 1)
        paper.play_all(by_chance(random.Random(seed)))
        pairings = [each for its_round in paper.tournament.rounds for each in its_round.pairings]
        assert len(set(map(frozenset, pairings))) == len(pairings)


@pytest.mark.parametrize(("entries", "sides", "count"), [(8, 2, 3), (27, 3, 3)])
def test_swiss_rounds_pair_equal_scores_and_so_leave_one_who_won_all(entries, sides, count):
    best, second, *_ = Paper(entries, sides).play_all(lowest_wins)
    assert (best.entry, best.points, second.points) == (1, count, count - 1)


def test_swiss_rounds_pair_across_scores_only_where_a_group_is_odd():
    paper = Paper(130, rounds=3)
    paper.pair()
    paper.play(lowest_wins)
    points = {tally.entry: tally.points for tally in paper.standings()}
    assert sum(points[one] != points[other] for one, other in paper.pair()) == 1


@SOME
@given(st.integers(3, 6), st.integers(0, 124), st.integers(1, 4), SEEDS)
def test_larger_tables_are_full_with_byes_spread_and_seats_varied(sides, more, most, seed):
    paper, chance = Paper(sides + more, sides, rounds=min(most, sides - 1)), random.Random(seed)
    met, byes, firsts = set(), Counter(), Counter()
    while (pairings := paper.pair()) is not None:
        field, resting = paper.tournament.active(), [e[0] for e in pairings if len(e) == 1]
        assert sorted(entry for each in pairings for entry in each) == field
        assert [len(each) for each in tables_of(pairings)] == [sides] * (len(field) // sides)
        playing = set(field) - set(resting)
        assert all(byes[entry] <= min(byes[e] for e in playing) for entry in resting)
        if len(field) >= 2 * sides**2:
            assert not met.intersection(pairs_in(pairings))
        met.update(pairs_in(pairings))
        byes.update(resting)
        firsts.update(each[0] for each in tables_of(pairings))
        assert max(firsts.values()) <= 2
        paper.play(by_chance(chance))
        sometimes_withdraw(paper, chance, 0.05)


@settings(max_examples=settings().max_examples // 10)
@given(st.integers(2, 30), SEEDS, st.sampled_from([0, 0.02]))
@example(130, 0, 0.001)
def test_in_a_round_robin_all_meet_once_on_alternating_sides(entries, seed, leaving):
    paper, chance, pairings = Paper(entries, format="round_robin"), random.Random(seed), []
    expected = rounds.planned(paper.tournament)
    while (new := paper.pair()) is not None:
        assert sorted(entry for each in new for entry in each) == [*range(1, entries + 1)]
        pairings += new
        paper.play(by_chance(chance))
        sometimes_withdraw(paper, chance, leaving)
    assert len(set(map(frozenset, pairings))) == len(pairings)
    if len(paper.tournament.active()) > 1:
        assert len(paper.played) == expected == entries - 1 + entries % 2
        firsts = Counter(each[0] for each in tables_of(pairings))
        assert all(abs(2 * firsts[entry + 1] - (entries - 1)) <= 1 for entry in range(entries))
        assert {tally.games for tally in paper.standings()} == {entries - 1}


@pytest.mark.parametrize(("entries", "after"), [(2, 0), (4, 1), (5, 2), (8, 3), (9, 8)])
def test_a_latecomer_to_a_round_robin_meets_everyone(entries, after):
    paper = Paper(entries, format="round_robin")
    for _ in range(after):
        paper.pair()
        paper.play(lowest_wins)
    paper.admit()
    assert [tally.points for tally in paper.play_all(lowest_wins)] == [*range(entries, -1, -1)]


@pytest.mark.parametrize(("entries", "sides"), [(3, 3), (5, 4), (7, 3), (9, 3), (11, 4), (16, 4)])
def test_in_a_round_robin_of_larger_tables_all_meet_and_play_equally_often(entries, sides):
    paper = Paper(entries, sides, format="round_robin")
    expected = rounds.planned(paper.tournament)
    assert len({tally.games for tally in paper.play_all(lowest_wins)}) == 1
    met = {pair for each in paper.tournament.rounds for pair in pairs_in(each.pairings)}
    assert len(met) == entries * (entries - 1) // 2
    assert expected <= len(paper.played) <= 2 * entries
    assert entries != sides + 1 or len(paper.played) == expected


@SOME
@given(ENTRIES, st.integers(2, 5), SEEDS, st.sampled_from([0, 0, 0.1]))
@example(130, 2, 0, 0.1)
@example(10, 3, 1, 0.1)
@example(122, 5, 0, 0.1)
def test_a_knockout_plays_down_to_one_winner(entries, sides, seed, leaving):
    paper, chance = Paper(max(entries, sides), sides, format="knockout"), random.Random(seed)
    expected, field = rounds.planned(paper.tournament), set(paper.tournament.active())
    while (pairings := paper.pair()) is not None:
        seated = [entry for each in pairings for entry in each]
        assert len(set(seated)) == len(seated) and set(seated) <= field
        assert {len(each) for each in tables_of(pairings)} <= {sides}
        if sides == 2 and paper.played and not leaving:
            assert tables_of(pairings) == pairings
        is_final = rounds.planned(paper.tournament) == len(paper.tournament.rounds)
        assert is_final == (len(pairings) == 1)
        field = set(seated)
        paper.play(by_chance(chance))
        sometimes_withdraw(paper, chance, leaving)
    if sides == 2:
        assert len(paper.played) == expected
    # Tables are full, so a field that falls short of a power of `sides` may need a second round
    # to get down to the next lower one: 25 at tables of five take two rounds, and 24 take three.
    powers = next(power for power in count(1) if sides**power >= entries)
    assert len(paper.played) <= 2 * powers - 1
    if not leaving:
        (final,) = paper.played[-1]
        assert len(paper.played) == expected
        assert final.wins[paper.standings()[0].entry] == max(final.wins.values())


def test_withdrawals_can_make_a_knockout_of_larger_tables_longer():
    paper = Paper(122, 5, format="knockout")
    assert rounds.planned(paper.tournament) == 4
    for _ in range(2):
        paper.pair()
        paper.play(lowest_wins)
    for tally in paper.standings()[24:]:
        paper.withdraw(tally.entry)
    paper.play_all(lowest_wins)
    assert [sum(map(len, each.pairings)) for each in paper.tournament.rounds] == [122, 26, 24, 8, 5]


def test_the_best_seeds_get_the_byes_and_meet_last():
    paper = Paper(6, format="knockout")
    assert [tally.entry for tally in paper.play_all(lowest_wins)[:2]] == [1, 2]
    assert [[*map(sorted, each.pairings)] for each in paper.tournament.rounds] == [
        [[1], [4, 5], [2], [3, 6]],
        [[1, 4], [2, 3]],
        [[1, 2]],
    ]


def test_a_drawn_knockout_game_is_played_again_twice_and_then_goes_by_seed():
    paper, seatings = Paper(2, format="knockout"), []
    winner, _ = paper.play_all(lambda entries: seatings.append(entries) or [0, 0])
    assert seatings == [seatings[0], seatings[0][::-1], seatings[0]]
    assert (winner.entry, winner.tie_break) == (1, "knockout")


def test_where_neither_side_comes_the_next_opponent_has_a_bye():
    paper, nobody = Paper(4, format="knockout"), Score("absent", [0, 0], None, [0, 1])
    winner, *_ = paper.play_all(lambda entries: nobody if 1 in entries else lowest_wins(entries))
    assert (paper.tournament.rounds[1].pairings, winner.entry) == ([[2]], 2)


def test_the_top_four_of_the_swiss_rounds_play_for_the_places():
    paper = Paper(9, rounds=3, top=4)
    for _ in range(3):
        paper.pair()
        paper.play(lowest_wins)
    before = paper.standings()
    top = [tally.entry for tally in before[:4]]
    after = paper.play_all(lambda entries: [-top.index(entry) for entry in entries])
    assert (paper.tournament.seeds, len(paper.played)) == (top, 5)
    assert [tally.entry for tally in after[:2]] == [top[3], top[2]]
    assert {t.entry: t.points for t in after} == {t.entry: t.points for t in before}


def test_a_latecomer_does_not_begin_with_the_bye():
    paper = Paper(4, rounds=3)
    paper.pair()
    paper.play(lowest_wins)
    assert [paper.admit()] not in paper.pair()


def test_with_many_deals_a_bye_is_worth_a_narrow_win():
    paper = Paper(3, rounds=1, deals=5, mirrored=True)
    assert [tally.points for tally in paper.play_all(lambda entries: [0, 1])] == [5.5, 5, 5]


def test_prize_points_are_the_games_own_with_a_bonus_and_ties_go_by_points_conceded():
    paper = Paper(5, rounds=1, scoring="points", win_bonus=3, walkover_points=15)
    (a, b), (c, d), (bye,) = paper.pair()
    scores = {a: 15, b: 9, c: 15, d: 4}
    paper.play(lambda entries: Score("played", [0, 1], [scores[entry] for entry in entries]))
    assert [(t.entry, t.points, t.conceded, t.tie_break) for t in paper.standings()] == [
        (bye, 18, 0, "conceded"),
        (c, 18, 4, "conceded"),
        (a, 18, 9, "conceded"),
        (b, 9, 15, None),
        (d, 4, 15, None),
    ]


def test_equal_wins_go_by_the_opponents_points_and_then_by_those_beaten():
    tallies = Paper(8, rounds=2).play_all(lowest_wins)
    assert [tally.points for tally in tallies] == [2, 2, 1, 1, 1, 1, 0, 0]
    keys = [(tally.points, tally.opponents, tally.beaten, -tally.entry) for tally in tallies]
    assert keys == sorted(keys, reverse=True)
    wins = {(1, 2), (1, 3), (4, 1), (2, 3), (2, 4), (3, 4)}
    tallies = Paper(4, format="round_robin").play_all(lambda e: [tuple(e) not in wins, 0.5])
    assert [(tally.entry, tally.beaten, tally.tie_break) for tally in tallies] == [
        (1, 3, "beaten"),
        (2, 2, "beaten"),
        (4, 2, "beaten"),
        (3, 1, "beaten"),
    ]
