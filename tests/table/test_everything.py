"""Any mix of features at a table, with restarts in between. What must hold whatever happens."""

import msgspec
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from msgspec.structs import replace

from tavola import Refusal
from tavola.dialect.policy import Policy, legacy_part, policy_for
from tavola.protocol import Act, Clock, Mute, RematchTerms, Say
from tavola.store.headers import read_header
from tavola.table import commands, inputs, schedule
from tavola.table.effects import Finished, FrozenState, Viewer
from tavola.table.inputs import Moment
from tavola.table.ledger import Ledger, snapshot_seq
from tavola.table.records import Header, Person, Setup
from tavola.table.replay import make_record, verify
from tavola.table.settings import CoreSettings, TableSettings
from tavola.table.table import Table, Version
from tests.support.cards import Cards, Lay

SETTINGS = CoreSettings(TableSettings(handover_after_s=60))
SEATS = 3
someone = st.integers(0, SEATS)  # The last has no seat at first.
seats = st.integers(0, SEATS - 1)


class Everything(RuleBasedStateMachine):
    @initialize(
        kind=st.sampled_from(["friendly", "rated", "quick match", "old clients"]),
        clock=st.sampled_from([None, Clock(move_s=20), Clock(initial_s=30, increment_s=5)]),
        absence=st.sampled_from(["wait", "tell", "skip", "pause", "stand_in", "abort"]),
        realtime=st.booleans(),
    )
    def set_up(self, kind, clock, absence, realtime):
        declared = {"absence": absence, "realtime": realtime and clock is None}
        self.rules = msgspec.defstruct("Variant", [], bases=(Cards,), namespace=declared)
        is_old = kind == "old clients"
        self.people = [Person(f"p{n}", f"P{n}", old_client=is_old and n > 0) for n in range(4)]
        self.now, self.acts, self.viewers = 1.0, 0, {}
        self.stored = {}  # by table: the header, the snapshot and the rows
        self.finishes = []
        rated, options = kind in ("rated", "quick match"), {"moves": 70, "timer_s": 50}
        setup = Setup(
            "cards", 1, options, rated=rated, clock=clock, quick_match=kind == "quick match"
        )
        header = Header(created=0, creator="p0", setup=setup, seats=[None] * SEATS, seed=bytes(32))
        header.legacy = legacy_part(Policy(absence, endless=True), None) if is_old else None
        self.table = self.new_table(header, None, is_stored=False)
        for who in range(SEATS):
            self.command(commands.Sit(self.people[who]))

    def new_table(self, header, snapshot, is_stored=True):
        policy = policy_for(header, SETTINGS.tables)
        return Table(policy, {1: Version(self.rules)}, SETTINGS, snapshot, is_stored)

    @property
    def moment(self):
        return Moment(self.now, 0)

    def commit(self):
        table, effects = self.table, self.table.take_effects()
        assert effects.fault is None
        stored = self.stored.setdefault(table.header.id, {"rows": [], "snapshot": None})
        stored["rows"] += effects.rows
        if effects.header_changed or effects.snapshot_changed:
            stored["header"] = msgspec.json.encode(table.header_to_save())
            stored["snapshot"] = table.snapshot
        self.finishes += [table.header.id for event in effects.events if event == Finished()]
        for viewer, message in effects.messages:
            if isinstance(message, FrozenState) and table.ledger:
                hands = table.match.game.hands
                others = [
                    card for s, hand in enumerate(hands) if s != message.seat for card in hand
                ]
                assert not any(card.encode() in bytes(message.view) for card in others)
                assert message.seat in (None, table.header.seat_of(viewer.person))
        if table.successor is not None:
            assert not any(seat.timed_out for seat in table.successor.header.seats)
            self.table, self.viewers = table.successor, {}
            inputs.settle(self.table, self.moment)
            self.commit()

    def command(self, command):
        before = self.table.seq, msgspec.json.encode(self.table.header)
        try:
            inputs.command(self.table, command, self.moment)
        except Refusal:
            assert before == (self.table.seq, msgspec.json.encode(self.table.header))
        self.commit()

    def send(self, who, message):
        if who not in self.viewers:
            self.come_or_go(who)
        if who in self.viewers:
            table, header = self.table, msgspec.json.encode(self.table.header)
            is_plain = schedule.is_plain(table) and schedule.next_due(table) is None
            inputs.receive(table, self.viewers[who], message, self.moment)
            if is_plain and isinstance(message, Act) and table.is_playing:
                assert msgspec.json.encode(table.header) == header  # `only_moved` relies on it.
            self.commit()

    @rule(who=someone)
    def come_or_go(self, who):
        if who in self.viewers:
            inputs.disconnect(self.table, self.viewers.pop(who), self.moment)
        else:
            viewer = self.viewers[who] = Viewer(self.people[who], None)
            inputs.connect(self.table, viewer, self.moment)
        self.commit()

    @rule(count=st.sampled_from([1, 3, 35]))
    def play(self, count):
        for _ in range(count):
            for seat in self.table.awaited[:1]:
                self.acts += 1
                who = int(self.table.occupant(seat).person.id[1])
                self.send(who, Act(f"a{self.acts}", {"type": "lay", "slot": 0}))

    @rule(who=someone, what=st.sampled_from(commands.Control.__args__))
    def control(self, who, what):
        self.command(commands.Do(self.people[who], what))

    @rule(order=st.none() | st.permutations(range(SEATS)))
    def all_want_a_rematch(self, order):
        table = self.table
        for _, occupant in table.header.people():
            self.command(commands.Rematch(occupant.person, RematchTerms(seats=order)))
        if order and self.table is not table:
            seated = [occupant.person for occupant in self.table.header.seats]
            assert seated == [table.occupant(seat).person for seat in order]

    @rule(who=someone, seat=seats)
    def pass_the_role(self, who, seat):
        self.command(commands.PassRole(self.people[who], seat))

    @rule(who=someone)
    def be_renamed_by_a_moderator(self, who):
        self.people[who] = replace(self.people[who], name=f"P{who} at {self.now}")
        self.command(commands.ReplaceName(self.people[who]))

    @rule(who=someone, kind=st.sampled_from(["undo", "draw"]), agreeing=st.sets(someone))
    def wish(self, who, kind, agreeing):
        for each in (who, *agreeing):
            self.command(commands.MakeWish(self.people[each], kind))

    @rule(seat=seats)
    def stand_in(self, seat):
        self.command(commands.StandIn(self.people[0], seat))

    @rule(who=someone, seat=seats, agreeing=st.sets(someone), taker=someone)
    def hand_over(self, who, seat, agreeing, taker):
        table, owner = self.table, self.table.occupant(seat)
        self.command(commands.OfferSeat(self.people[who], seat, code := f"{self.now}{who}{seat}"))
        for voter in agreeing:
            self.command(commands.AnswerOffer(self.people[voter], seat, True))
        self.command(commands.ClaimSeat(self.people[taker], code))
        if table.occupant(seat) is not owner and owner.person.id != self.people[who].id:
            assert self.now - owner.gone_at >= 60 and not table.header.setup.rated

    @rule(who=someone, seat=seats)
    def talk(self, who, seat):
        self.send(who, Say("Hello"))
        self.send(who, Mute(seat))

    @rule(seconds=st.sampled_from([1, 21, 130]))
    def wait(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self.now = max(self.now, min(schedule.next_due(self.table) or end, end))
            inputs.tick(self.table, self.moment)
            for seat in schedule.bots_to_move(self.table)[:1]:
                inputs.bot_acts(self.table, seat, Lay(0), self.moment)
            self.commit()

    @rule(whole_log=st.booleans())
    def restart(self, whole_log):
        """Nothing was lost for want of a save, and no clock is charged while players come back."""
        old, stored = self.table, self.stored[self.table.header.id]
        header, snapshot, rows = read_header(stored["header"]), stored["snapshot"], stored["rows"]
        ledger = Ledger(self.rules, header, None if whole_log else snapshot)
        if whole_log:
            list(ledger.redo_all(rows, snapshot))
        else:
            for row in rows[snapshot_seq(snapshot) :]:
                ledger.redo(row)
        self.table, self.viewers = self.new_table(header, snapshot), {}
        self.table.resume(ledger, self.now)
        assert self.table.header_to_save() == old.header_to_save()
        assert (ledger.match.snapshot(), ledger.clocks) == (old.match.snapshot(), old.ledger.clocks)
        inputs.wake(self.table, self.moment, "outage")
        self.commit()
        awaited = [self.table.occupant(seat) for seat in self.table.awaited]
        if ledger.clocks and any(o.gone_at is None and not o.person.old_client for o in awaited):
            assert header.timing.stopped_at is not None

    @invariant()
    def an_ending_is_told_once_is_fair_and_can_be_proved(self):
        header = self.table.header
        assert self.finishes.count(header.id) == (header.status == "finished")
        if (outcome := header.outcome) is None:
            assert len(set(range(SEATS)) - set(self.table.match.resigned)) > 1
            return
        if outcome.result.reason == "draw":
            assert not outcome.result.winners
            assert all(outcome.places[seat] > 0 for seat in outcome.quitters)
        assert not set(outcome.result.winners) & set(outcome.quitters)
        if header.setup.rated and outcome.result.reason in ("timeout", "forfeit"):
            assert all(header.seats[seat].came for seat in outcome.quitters[-1:])
        verify(make_record(header, self.stored[header.id]["rows"]), [self.rules])


TestEverything = pytest.mark.fuzz(Everything.TestCase)
TestEverything.settings = settings(stateful_step_count=30)
