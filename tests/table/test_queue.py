"""Old clients who wait for a seat."""

from tavola.dialect.policy import Policy, legacy_part, policy_for
from tavola.table import commands, inputs
from tavola.table.effects import Viewer
from tavola.table.records import Header, Person, Setup
from tavola.table.settings import CoreSettings
from tavola.table.table import Table, Version
from tests.support.cards import Cards


def test_the_queue_does_not_seat_again_someone_who_was_removed():
    legacy, settings = legacy_part(Policy(queue_seats=2), None), CoreSettings()
    setup, moment = Setup("cards", 1, {}), inputs.Moment(1, 0)
    header = Header(created=0, creator="ada", setup=setup, legacy=legacy, seats=[None, None])
    table = Table(policy_for(header, settings.tables), {1: Version(Cards)}, settings)
    bob = Person("bob", "Bob", old_client=True)
    inputs.connect(table, Viewer(bob, None), moment)
    assert header.seat_of(bob) == 0
    inputs.command(table, commands.Remove(Person("ada", "Ada"), 0), moment)
    assert header.seat_of(bob) is None
