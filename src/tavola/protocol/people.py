"""The bodies of the requests about players, accounts, ratings and quick match."""

from msgspec import Struct

from tavola.protocol.tables import Count


class NewPlayer(Struct):
    name: str
    bot: bool = False


class Credentials(Struct):
    id: str
    name: str
    token: str


class NewName(Struct):
    name: str


class NewPassword(Struct):
    password: str
    current_password: str | None = None
    name: str | None = None  # to sign in with, and to show


class SignIn(Struct):
    """Either a name and a password, or a token that the operator's site has signed."""

    name: str | None = None
    password: str | None = None
    jwt: str | None = None


class Recovery(Struct):
    code: str  # a recovery code, or the one in a moderator's link
    password: str  # the new one


class Recovered(Credentials):
    sign_in_name: str
    recovery_code: str


class Deletion(Struct):
    password: str | None = None  # an account's


class Rating(Struct):
    game: str
    rating: float
    games: int
    opponents_needed: int = 0  # how many more different ones, to be on the leaderboard


class Me(Struct):
    id: str
    name: str
    account: bool
    ratings: list[Rating]
    bot: bool = False
    sign_in_name: str | None = None  # an account's, in lower case
    from_site: bool = False  # the operator's site keeps the name and signs the player in


class NewAccount(Me, kw_only=True):
    recovery_code: str  # shown this once


class Standing(Struct):
    id: str
    name: str
    rating: float
    games: int


class Leaderboard(Struct):
    players: list[Standing]


class QueueRequest(Struct):
    game: str
    players: Count
    bots: bool = False  # if people cannot be found at once


class QueueStatus(Struct):
    table: str | None
    waited_s: float
    waiting: int  # for this game and size, the asker included
    offer_bots: bool
