"""Any game, with moves taken back at random and restarts in between."""

import random
from pathlib import Path

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tavola import Chance, Play, Refusal
from tavola.catalog.box import box_of, installed
from tavola.catalog.loading import load_module
from tavola.parts import Tabletop
from tavola.protocol import Act
from tavola.store.headers import read_header
from tavola.table import commands, inputs
from tavola.table.effects import FrozenState, Viewer
from tavola.table.inputs import Moment
from tavola.table.ledger import Ledger, snapshot_seq
from tavola.table.policy import TablePolicy
from tavola.table.records import Header, Person, Setup
from tavola.table.replay import make_record, verify
from tavola.table.settings import CoreSettings
from tavola.table.table import Table, Version

EXAMPLES = Path(__file__).parents[2] / "examples"
GAMES = [
    *(box.rules for box in installed().values()),
    *(box_of(load_module(file)).rules for file in sorted(EXAMPLES.glob("*.py"))),
]
# Brawl is played in real time. In the others, nearly each move rolls a die or shows a card.
NONE_OR_SELDOM = "brawl", "backgammon", "hearts", "lanterns"
LONGEST = settings().max_examples  # entries of one game
NOW, SETTINGS = Moment(1.0, 0), CoreSettings()


class Party:
    def __init__(self, rules, seed):
        self.rules, self.rows, size = rules, [], max(2, rules.players[0])
        self.people = [Person(str(seat), str(seat)) for seat in range(size)]
        setup = Setup(rules.name, rules.version, {})
        self.open(Header(created=0, setup=setup, seats=[None] * size, seed=seed.to_bytes(32)), None)
        for person in self.people:
            self.command(commands.Sit(person))

    def open(self, header, snapshot):
        versions = {self.rules.version: Version(self.rules)}
        self.table = Table(TablePolicy(header, SETTINGS.tables), versions, SETTINGS, snapshot)
        if issubclass(self.rules, Tabletop):  # whose views are kept from one move to the next
            self.table.viewers = {Viewer(person, None): None for person in (*self.people, None)}
            self.table.place_viewers()

    def commit(self):
        effects = self.table.take_effects()
        assert effects.fault is None, effects.fault
        self.rows += effects.rows
        latest = {v: state for v, state in effects.messages if isinstance(state, FrozenState)}
        for viewer, state in latest.items() if self.table.ledger else ():
            assert bytes(state.view) == msgspec.json.encode(self.table.match.game.view(viewer.seat))

    def command(self, command):
        try:
            inputs.command(self.table, command, NOW)
        finally:
            self.commit()

    def act(self, seat, action):
        viewer = Viewer(self.people[seat], None)
        viewer.seat = seat
        assert self.table.act(viewer, Act(f"a{self.table.seq}", action), NOW.now)
        self.commit()

    def restart(self):
        old = self.table
        self.open(read_header(msgspec.json.encode(old.header_to_save())), old.snapshot)
        ledger = Ledger(self.rules, self.table.header, old.snapshot)
        for row in self.rows[snapshot_seq(old.snapshot) :]:
            ledger.redo(row)
        self.table.resume(ledger, NOW.now)

    def undo(self, seat):
        """Whether the move went back, with everyone's consent."""
        seq = self.table.seq
        try:
            self.command(commands.MakeWish(self.people[seat], "undo"))
        except Refusal:
            return False
        for other in self.table.header.wish.awaits if self.table.seq == seq else ():
            self.command(commands.MakeWish(self.people[other], "undo"))
        return True


def sights(game, seats):
    return [msgspec.json.encode((game.view(seat), list(game.legal(seat)))) for seat in seats]


def shown_by(game, mover, action, seat, players, chance):
    """What the move does, as the seat sees it."""
    game, play = game.copy(), Play(players, chance)
    game.check(mover, action)
    game.apply(mover, action, play)
    return sights(game, [seat]), msgspec.json.encode(play.events(seat))


def play_with_undos(rules, seed):
    """Gives the number of moves that went back."""
    party, dice, chance = Party(rules, seed), random.Random(seed), Chance(seed)
    seats, standing, undone = range(len(party.people)), [], 0

    def perhaps_restart():
        if dice.random() < 0.08:
            party.restart()

    while party.table.awaited and party.table.seq < LONGEST:
        seat, before = dice.choice(party.table.awaited), party.table.match.game.copy()
        action = before.random_action(seat, chance)
        party.act(seat, action)
        standing.append((seat, action, before))
        perhaps_restart()
        after, asker = party.table.match.packed(), dice.choice([seat, seat, *seats])
        while party.table.is_playing and dice.random() < 0.3 and party.undo(asker):
            undone += 1
            perhaps_restart()
            mover, action, before = standing.pop()
            assert mover == asker, "another person's reply went back"
            assert party.table.match.game == before
            assert sights(party.table.match.game, seats) == sights(before, seats)
            for other in seats:
                # With other chance, in any world that this seat could imagine, it would have
                # seen the same. So it has learnt only which move was tried.
                imagined = before.resample(other, chance) if rules.secrets else before
                seen = [
                    shown_by(game, mover, action, other, len(seats), chance)
                    for game in (before, imagined)
                ]
                assert seen[0] == seen[1]
            if after is not None and dice.random() < 0.5:
                party.act(mover, action)
                assert party.table.match.packed() == after
                standing.append((mover, action, before))
                break
            after = None
    for person in party.people:
        if party.table.is_playing:
            party.command(commands.Do(person, "resign"))
    verify(make_record(party.table.header, party.rows), [rules])
    return undone


@pytest.mark.fuzz
@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.name)
def test_an_undo_restores_the_position_teaches_nothing_and_the_record_verifies(rules):
    undone = []

    @settings(max_examples=max(2, settings().max_examples // 100))
    @given(seed=st.integers(0, 2**32))
    @example(seed=195)  # In Claims, a challenge that was nearly sure to succeed
    def play(seed):
        undone.append(play_with_undos(rules, seed))

    play()
    assert any(undone) or rules.name in NONE_OR_SELDOM
    assert not (any(undone) and rules.realtime)
