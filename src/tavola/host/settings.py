"""The operator's numbers for the host."""

from typing import Annotated

from msgspec import Meta

from tavola.protocol import Seconds
from tavola.table.settings import Amount, HouseRules, Section, Whole


class BotSettings(Section, frozen=True):
    pause_s: Amount = 0.7  # so that a bot's move is easy to follow
    think_s: Amount = 1.0
    processes: Whole = 0  # 0: one fewer than the machine has cores


class PlayerSettings(Section, frozen=True):
    guest_expiry_days: Amount = 30
    logins_per_minute: Amount = 10  # for one name
    logins_per_address_per_minute: Amount = 120


class QuickMatchSettings(Section, frozen=True):
    rating_gap: Amount = 150  # the widest at first
    gap_per_s: Amount = 25  # how fast that widens
    offer_bots_s: Amount = 15
    gone_s: Annotated[float, Meta(ge=2, le=600)] = 5  # without asking again
    move_s: Seconds = 120  # the clock of a rated quick match


class HostSettings(HouseRules, frozen=True):
    bots: BotSettings = BotSettings()
    players: PlayerSettings = PlayerSettings()
    quick_match: QuickMatchSettings = QuickMatchSettings()
