"""Settings for accounts, quick match, and the operator's site."""

import re
from typing import Annotated
from urllib.parse import urlsplit

from msgspec import Meta

from tavola.community.site_tokens import read_key
from tavola.protocol import Seconds
from tavola.runtime.settings import RuntimeSettings
from tavola.store.ratings import OPPONENTS_KEPT
from tavola.table.settings import Amount, Section, Whole

_WEBHOOK_SECRET = r"(whsec_)?(?=[^=]{22})([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2,3}={0,2})?"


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


class TournamentSettings(Section, frozen=True):
    entries: Annotated[int, Meta(ge=2, le=2000)] = 2000
    per_organiser: Whole = 50  # that are unfinished
    unplayed_days: Amount = 90  # for one that is not started or continued, or has no tables left


class AuthSettings(Section, frozen=True):
    jwt_secret: Annotated[str, Meta(min_length=32)] | None = None  # the least by RFC 7518
    jwt_public_key: str | None = None  # a PEM file
    jwt_issuer: str | None = None
    jwt_audience: str | None = None
    guests: bool = True

    def __post_init__(self) -> None:
        has_key = read_key(self.jwt_secret, self.jwt_public_key) is not None
        if not has_key and (self.jwt_issuer or self.jwt_audience or not self.guests):
            raise ValueError("[auth] needs jwt_secret or jwt_public_key")


class WebhookSettings(Section, frozen=True):
    url: str | None = None
    secret: str | None = None
    backlog: Annotated[int, Meta(ge=1)] = 10_000

    def __post_init__(self) -> None:
        if (self.url is None) != (self.secret is None):
            raise ValueError("[webhooks] needs both url and secret")
        parts = urlsplit(self.url or "")
        if self.url is not None and not (parts.scheme in ("http", "https") and parts.hostname):
            raise ValueError("webhooks.url is no http:// or https:// address")
        if self.secret is not None and not re.fullmatch(_WEBHOOK_SECRET, self.secret):
            raise ValueError("webhooks.secret is whsec_ and then 16 or more bytes in base64")


class PushSettings(Section, frozen=True):
    services: tuple[str, ...] = (  # the origins that pushes may be sent to
        "https://fcm.googleapis.com",
        "https://jmt17.google.com",
        "https://*.push.services.mozilla.com",
        "https://*.push.apple.com",
        "https://*.notify.windows.com",
    )


class AdminSettings(Section, frozen=True):
    token: Annotated[str, Meta(pattern=r"^[!-~]+$", min_length=8)] | None = None


class CommunitySettings(RuntimeSettings, frozen=True):
    auth: AuthSettings = AuthSettings()
    webhooks: WebhookSettings = WebhookSettings()
    push: PushSettings = PushSettings()
    admin: AdminSettings = AdminSettings()
    players: PlayerSettings = PlayerSettings()
    quick_match: QuickMatchSettings = QuickMatchSettings()
    tournaments: TournamentSettings = TournamentSettings()
