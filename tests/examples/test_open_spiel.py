"""The same deals and moves in an example and in OpenSpiel give the same legal moves and result."""

import os
from random import Random

import pyspiel
import pytest

from tavola import Chance, Match, Play
from tavola.catalog.loading import load_module
from tests.kit.games import EXAMPLES

pytestmark = [pytest.mark.fuzz, pytest.mark.timeout(3600)]

GAMES = 1000 if os.environ.get("HYPOTHESIS_PROFILE") == "fuzz" else 8
hearts, liars_dice, backgammon, hexgame, lanterns = (
    load_module(EXAMPLES / f"{name}.py")
    for name in ("hearts", "liars_dice", "backgammon", "hex", "lanterns")
)


def judge(name, **options):
    return pyspiel.load_game(name, options).new_initial_state()


def named(state):
    return {state.action_to_string(action): action for action in state.legal_actions()}


def apply(state, *names):
    for name in names:
        state.apply_action(named(state)[name])


def step_both(match, state, name_of, pick):
    [seat] = match.awaited()
    ours = {name_of(action): action for action in match.game.all_actions(seat)}
    assert ours.keys() == named(state).keys()
    name = pick(sorted(ours))
    apply(state, name)
    match.act(seat, ours[name])
    return seat


def card_name(card):
    return "23456789TJQKA"[card.rank - 2] + card.suit[0].upper()


def test_hearts():
    directions = {"none": "No Pass", "left": "Left", "across": "Across", "right": "Right"}
    for seed in range(GAMES):
        random, direction = Random(seed), list(directions)[seed % 4]
        match, state = Match(hearts.Hearts, 4, {"direction": direction}, seed), judge("hearts")
        game = match.game
        apply(state, directions[direction])
        apply(state, *(card_name(card) for lap in zip(*game.hands, strict=True) for card in lap))
        for seat in game.seats if direction != "none" else ():
            chosen = []
            for _ in range(3):
                cards = game.next_choice(seat, game.PassCards, chosen).values
                assert set(map(card_name, cards)) == named(state).keys()
                chosen.append(random.choice(cards))
                apply(state, card_name(chosen[-1]))
            match.act(seat, game.next_choice(seat, game.PassCards, chosen))
        while not match.result:
            assert match.awaited() == [state.current_player()]
            step_both(match, state, lambda action: card_name(action.card), random.choice)
        assert state.is_terminal()
        assert [26 - points for points in match.result.scores] == state.returns()


def test_liars_dice():
    """A game of OpenSpiel's is the first round of ours, and with one die each the whole of it."""

    def name_of(action):
        return f"{action.number}-{action.face}" if hasattr(action, "face") else "Liar"

    for seed in range(GAMES):
        random, dice = Random(seed), 1 + seed % 5
        match = Match(liars_dice.LiarsDice, 2, {"dice": dice}, seed)
        state = judge("liars_dice", numdice=dice)
        apply(state, *(f"Roll {face}" for cup in match.game.cups for face in cup))

        def modestly(names, random=random):
            """Or nearly every round would end on a hopeless bid."""
            return random.choice(names[:5] + names[-2:])

        while not state.is_terminal():
            assert match.awaited() == [state.current_player()]
            step_both(match, state, name_of, modestly)
        assert [1 if len(cup) == dice else -1 for cup in match.game.cups] == state.returns()
        assert dice > 1 or match.result.winners == [state.returns().index(1)]


def test_hex():
    for seed in range(GAMES):
        random, match, state = Random(seed), Match(hexgame.Hex), judge("hex")
        while not match.result:
            assert match.awaited() == [state.current_player()]
            step_both(match, state, lambda action: action.cell, random.choice)
        assert match.result.winners == [state.returns().index(1)]


def our_position(game):
    checkers = [0] * 48
    for space, stack in game.points.items():
        checkers[24 * stack[0] + 24 - space] = len(stack)
    return tuple(checkers), *game.off


def their_position(state):
    borne_off = str(state).splitlines()[-1].replace(",", "").split()[2::2]
    return tuple(state.board(seat, at) for seat in (0, 1) for at in range(24)), *map(int, borne_off)


def our_outcomes(game, seat):
    """The order of the hops cannot matter, so one order of each set is tried."""
    outcomes, paths = {}, [[]]
    while paths:
        longer = {}
        for hops in paths:
            if following := game.next_hops(seat, hops):
                longer |= {tuple(sorted([*hops, hop])): [*hops, hop] for hop in following}
            else:
                after = game.copy()
                after.flow.steps.insert(-1, game.flow.steps[-1])  # spares preparing the next turn
                after.apply(seat, game.Advance(hops), Play(2, Chance(0)))
                outcomes[our_position(after)] = game.Advance(hops)
        paths = list(longer.values())
    return outcomes


def their_outcomes(state):
    """OpenSpiel plays a double as two actions of two hops each."""
    outcomes, halves = {}, {}
    for child in map(state.child, state.legal_actions()):
        unfinished = child.current_player() == state.current_player()
        (halves if unfinished else outcomes)[their_position(child)] = child
    for half in halves.values():
        outcomes |= their_outcomes(half)
    return outcomes


def roll(state, dice, starter=""):
    wanted = [f"{starter}(roll: {a}{b})" for a, b in (dice, reversed(dice))]
    apply(state, next(name for name in named(state) if name.endswith(tuple(wanted))))


def test_backgammon():
    for seed in range(GAMES if GAMES > 8 else 1):  # a turn can have hundreds of outcomes
        random, match = Random(seed), Match(backgammon.Backgammon, seed=seed)
        game, state = match.game, judge("backgammon", max_player_turns=100_000)
        roll(state, list(game.dice), f"{'XO'[game.turn]} starts, ")
        while not match.result:
            [seat] = match.awaited()
            assert seat == state.current_player()
            ours, theirs = our_outcomes(game, seat), their_outcomes(state)
            assert ours.keys() == theirs.keys(), f"seed {seed}\n{state}"
            position = random.choice(sorted(ours))
            play, state = match.act(seat, ours[position]), theirs[position]
            rolls = [event.faces for event in play.events(None) if hasattr(event, "faces")]
            for faces in rolls[:-1]:  # with these nobody could move
                roll(state, faces)
                [(unchanged, state)] = their_outcomes(state).items()
                assert unchanged == position
            if rolls:
                roll(state, rolls[-1])
        assert match.result.winners == [state.returns().index(1)]


def test_lanterns():
    for seed in range(GAMES):
        random, players = Random(seed), 2 + seed % 4
        match, state = (
            Match(lanterns.Lanterns, players, seed=seed),
            judge("hanabi", players=players),
        )
        game = match.game

        def name_of(action, game=game, players=players):
            if not isinstance(action, game.Hint):
                return (
                    f"({'Play' if isinstance(action, game.Hang) else 'Discard'} {action.position})"
                )
            is_rank = isinstance(action.trait, int)
            trait = f"rank {action.trait}" if is_rank else f"color {action.trait[0].upper()}"
            return f"(Reveal player +{(action.partner - game.turn) % players} {trait})"

        def mostly_well(names, game=game, random=random):
            """Blind play would never reach the last round."""
            hand = enumerate(game.hands[game.turn])
            good = [
                f"(Play {at})" for at, it in hand if it.number == len(game.strings[it.colour]) + 1
            ]
            safe = [name for name in names if "Play" not in name]
            return random.choice(names if random.random() < 0.1 else good or safe)

        dealt = [lantern for hand in game.hands for lantern in hand]
        while not match.result:
            apply(state, *(f"(Deal {it.colour[0].upper()}{it.number})" for it in dealt))
            assert match.awaited() == [state.current_player()]
            left = list(game.deck)
            step_both(match, state, name_of, mostly_well)
            dealt = left[len(game.deck) :]
        assert state.is_terminal()
        assert match.result.scores == state.returns()
