"""Settings for accounts and quick match."""

from typing import Annotated

from msgspec import Meta

from tavola.protocol import Seconds
from tavola.runtime.settings import RuntimeSettings
from tavola.store.ratings import OPPONENTS_KEPT
from tavola.table.settings import Amount, Section


class PlayerSettings(Section, frozen=True):
    guest_expiry_days: Amount = 30
    unplayed_table_days: Amount = 7  # for guests' tables that were called off or never played
    leaderboard_opponents: Annotated[int, Meta(ge=0, le=OPPONENTS_KEPT)] = 3
    logins_per_minute: Amount = 10  # for one account
    logins_per_address_per_minute: Amount = 120


class QuickMatchSettings(Section, frozen=True):
    rating_gap: Amount = 150  # the widest at first
    gap_per_s: Amount = 25  # how fast that widens
    offer_bots_s: Amount = 15
    gone_s: Annotated[float, Meta(ge=2, le=600)] = 5  # without asking again
    move_s: Seconds = 120  # the clock of a rated quick match


class CommunitySettings(RuntimeSettings, frozen=True):
    players: PlayerSettings = PlayerSettings()
    quick_match: QuickMatchSettings = QuickMatchSettings()
