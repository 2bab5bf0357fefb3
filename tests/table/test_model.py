"""The table against a model that knows only seats, acknowledged moves and whose turn it is."""

import json

import msgspec
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tavola import Refusal
from tavola.protocol import Act, Clock
from tavola.table import commands, inputs, schedule
from tavola.table.effects import Viewer
from tavola.table.inputs import Moment
from tavola.table.ledger import Ledger, snapshot_seq
from tavola.table.policy import TablePolicy
from tavola.table.records import Header, Person, Setup
from tavola.table.settings import CoreSettings
from tavola.table.table import Table, Version
from tests.support.cards import Cards, Lay

PEOPLE = [Person(name, name) for name in ("ada", "ben", "cem")]
MOVE_S, MOVES = 30, 80
LAY = {"type": "lay", "slot": 0}
people = st.sampled_from(PEOPLE)


class TableModel(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.now = 1.0
        self.seats = [None, None]
        self.moves = 0
        self.turn_began = None
        self.applied = []  # who, and the id
        self.rows, self.snapshot, self.viewers, self.heard = [], None, {}, {}
        self.header = msgspec.json.encode(
            Header(
                setup=Setup("cards", 1, {"moves": MOVES}, clock=Clock(move_s=MOVE_S)),
                seed=bytes(32),
                seats=[None, None],
                created=0,
                creator="ada",
            )
        )
        self.restart()

    @property
    def moment(self):
        return Moment(self.now, 0)

    @property
    def playing(self):
        return all(self.seats) and self.moves < MOVES

    def commit(self):
        effects = self.table.take_effects()
        assert effects.fault is None
        self.rows += effects.rows
        if effects.header_changed or effects.snapshot_changed:
            self.header = msgspec.json.encode(self.table.header_to_save())
            self.snapshot = self.table.snapshot
        for viewer, sent in effects.messages:
            frame = msgspec.json.encode(sent)
            message = json.loads(frame)
            self.heard[viewer].append(message)
            if message["type"] == "state":
                seat = self.seats.index(viewer.person) if viewer.person in self.seats else None
                assert message["seat"] == seat
                hands = self.table.match.game.hands if self.table.ledger else []
                secrets = [card for s, hand in enumerate(hands) if s != seat for card in hand]
                assert not any(card.encode() in frame for card in secrets)

    def command(self, command, allowed):
        if allowed:
            inputs.command(self.table, command, self.moment)
        else:
            with pytest.raises(Refusal):
                inputs.command(self.table, command, self.moment)

    def send(self, person, act_id):
        if person not in self.viewers:
            self.connect(person)
        viewer = self.viewers[person]
        before = len(self.heard[viewer])
        inputs.receive(self.table, viewer, Act(act_id, LAY), self.moment)
        self.commit()
        (answer,) = [
            m for m in self.heard[viewer][before:] if act_id in (m.get("ack"), m.get("id"))
        ]
        return answer

    @rule(person=people)
    def join(self, person):
        self.command(commands.Sit(person), person in self.seats or None in self.seats)
        if person not in self.seats and None in self.seats:
            self.seats[self.seats.index(None)] = person
            self.turn_began = self.now
        self.commit()

    @rule(person=people)
    def leave(self, person):
        allowed = person in self.seats and None in self.seats
        self.command(commands.Do(person, "leave"), allowed)
        if allowed:
            self.seats[self.seats.index(person)] = None
        self.commit()

    @rule(person=people)
    def connect(self, person):
        if person in self.viewers:
            inputs.disconnect(self.table, self.viewers.pop(person), self.moment)
        else:
            viewer = self.viewers[person] = Viewer(person, None)
            self.heard[viewer] = []
            inputs.connect(self.table, viewer, self.moment)
        self.commit()

    @rule(person=people)
    def act(self, person):
        allowed = self.playing and self.seats[self.moves % 2] == person
        act_id = f"id{len(self.applied)}"
        assert self.send(person, act_id)["type"] == ("state" if allowed else "error")
        if allowed:
            self.applied.append((person, act_id))
            self.moves, self.turn_began = self.moves + 1, self.now

    @precondition(lambda self: self.playing)
    @rule(count=st.sampled_from([1, 30]))
    def play_on(self, count):
        for _ in range(count):
            self.act(self.seats[self.moves % 2])

    @precondition(lambda self: self.applied)
    @rule(back=st.integers(1, 16))
    def resend(self, back):
        person, act_id = self.applied[-min(back, len(self.applied))]
        assert self.send(person, act_id)["ack"] == act_id

    @rule(seconds=st.sampled_from([1, 11, MOVE_S]))
    def wait(self, seconds):
        self.now += seconds
        inputs.tick(self.table, self.moment)
        self.commit()
        late = self.playing and self.now - self.turn_began >= MOVE_S
        bots = schedule.bots_to_move(self.table)
        stood_in = self.playing and self.table.occupant(self.moves % 2).stand_in
        assert bots == ([self.moves % 2] if late or stood_in else [])
        if bots:
            inputs.bot_acts(self.table, bots[0], Lay(0), self.moment)
            self.moves, self.turn_began = self.moves + 1, self.now
            self.commit()

    @rule()
    def restart(self):
        ledger = getattr(self, "table", None) and self.table.ledger
        header = msgspec.json.decode(self.header, type=Header)
        tail = self.rows[snapshot_seq(self.snapshot) :]
        settings = CoreSettings()
        self.table = Table(
            TablePolicy(header, settings.tables), {1: Version(Cards)}, settings, self.snapshot
        )
        if self.rows:
            rebuilt = Ledger(Cards, header, self.snapshot)
            for row in tail:
                rebuilt.redo(row)
            self.table.resume(rebuilt, self.now)
        if ledger:
            assert self.table.match.snapshot() == ledger.match.snapshot()
            assert self.table.ledger.clocks == ledger.clocks
        self.viewers = {}
        inputs.wake(self.table, self.moment, "not_yet")
        self.commit()

    @invariant()
    def agrees_with_the_model(self):
        assert [seat and seat.person for seat in self.table.header.seats] == self.seats
        assert [row.seq for row in self.rows] == list(range(1, self.table.seq + 1))
        if all(self.seats):
            assert len(self.table.match.game.laid) == self.moves
        for viewer in self.viewers.values():
            seqs = [message["seq"] for message in self.heard[viewer] if message["type"] == "state"]
            assert seqs == sorted(seqs)
            assert set(seqs) == set(range(seqs[0], self.table.seq + 1))


TestTable = pytest.mark.fuzz(TableModel.TestCase)
TestTable.settings = settings(stateful_step_count=40, max_examples=settings().max_examples // 2)
