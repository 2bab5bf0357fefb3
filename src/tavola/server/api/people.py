"""Players, accounts, ratings, the queue and Web Push."""

from msgspec import Struct
from msgspec.structs import asdict

from tavola.community.paging import PageQuery
from tavola.protocol import (
    Credentials,
    Deletion,
    Leaderboard,
    Me,
    NewAccount,
    NewName,
    NewPassword,
    NewPlayer,
    QueueRequest,
    QueueStatus,
    Recovered,
    Recovery,
    SignIn,
    Tables,
)
from tavola.protocol.moderation import MyData
from tavola.protocol.push import PushKey, PushSubscription
from tavola.rules import Refusal
from tavola.server.api.endpoint import Endpoints
from tavola.server.services import Services
from tavola.store import ratings
from tavola.table.records import Person

endpoints = Endpoints()

_LEADERS = 100


class GameQuery(Struct):
    game: str


@endpoints.at("POST", "/api/players", counts="guests_per_hour")
async def create_player(services: Services, body: NewPlayer) -> Credentials:
    """Become a guest."""
    return await services.accounts.new_guest(body.name, body.bot)


@endpoints.at("GET", "/api/me")
async def who_am_i(services: Services, player: Person) -> Me:
    """Your name and ratings."""
    return await services.accounts.describe(player)


@endpoints.at("POST", "/api/me")
async def rename(services: Services, player: Person, body: NewName) -> Me:
    """Change the name that others see. Your sign-in name stays."""
    await services.accounts.rename(player, body.name)
    return await services.accounts.describe(player)


@endpoints.at("POST", "/api/accounts")
async def set_password(
    services: Services, player: Person, token: str, address: str, body: NewPassword
) -> NewAccount:
    """Set your password and, with `name`, your sign-in name. Your other devices are signed out."""
    code = await services.accounts.set_password(player, token, body, address)
    return NewAccount(**asdict(await services.accounts.describe(player)), recovery_code=code)


@endpoints.at("POST", "/api/recovery")
async def recover(services: Services, address: str, body: Recovery) -> Recovered:
    """Set a new password with a recovery code or a moderator's, and get a new token."""
    return await services.accounts.recover(body, address)


@endpoints.at("GET", "/api/me/data")
async def my_data(services: Services, player: Person) -> MyData:
    """What is stored about you."""
    return await services.own_data.gather(player)


@endpoints.at("DELETE", "/api/me")
async def delete_me(services: Services, player: Person, token: str, body: Deletion) -> None:
    """Delete your name, chat and ratings for good, and give up your unfinished games."""
    await services.accounts.confirm_deletion(player, token, body.password)
    await services.own_data.delete(player.id)


@endpoints.at("POST", "/api/sessions")
async def sign_in(services: Services, address: str, body: SignIn) -> Credentials:
    """Get a new token for an account, or for the user that the site's `jwt` names."""
    if body.jwt is not None:
        return await services.accounts.sign_in_from_site(body.jwt)
    if body.name is None or body.password is None:
        raise Refusal("Send `name` and `password`, or `jwt`.", "bad_request")
    return await services.accounts.sign_in(body.name, body.password, address)


@endpoints.at("DELETE", "/api/sessions")
async def sign_out(services: Services, player: Person, token: str) -> None:
    """Revoke this token, and close its sockets."""
    await services.accounts.sign_out(token)


@endpoints.at("GET", "/api/me/tables")
async def my_tables(services: Services, player: Person, query: PageQuery) -> Tables:
    """Your tables: those that await your move, then the unfinished, then the finished in pages."""
    return await services.lobby.tables_of(player, query.cursor)


@endpoints.at("GET", "/api/leaderboard")
async def leaderboard(services: Services, query: GameQuery) -> Leaderboard:
    """The hundred best rated players of a game, among those who have met several opponents."""
    game = services.lobby.box(query.game).name
    opponents = services.settings.players.leaderboard_opponents
    store, unix_time = services.runtime.store, services.runtime.time.moment().unix_time
    return Leaderboard(await ratings.best(store, game, opponents, _LEADERS, unix_time))


@endpoints.at("POST", "/api/queue", counts="tables_per_hour")
async def queue(services: Services, player: Person, body: QueueRequest) -> QueueStatus:
    """Look for a quick match. Ask again each second to keep your place, until `table` is set."""
    return await services.matchmaker.ask(player, body)


@endpoints.at("DELETE", "/api/queue")
async def leave_queue(services: Services, player: Person) -> None:
    """Stop looking for a quick match. One that you have not come to yet is called off."""
    await services.matchmaker.leave(player)


@endpoints.at("GET", "/api/push")
async def push_key(services: Services) -> PushKey:
    """The key with which a browser subscribes to this server's messages."""
    return PushKey(await services.push.public_key())


@endpoints.at("POST", "/api/me/push")
async def subscribe(services: Services, player: Person, token: str, body: PushSubscription) -> None:
    """Send this browser word of your turns, for as long as this token lasts."""
    await services.push.subscribe(player, token, body)


@endpoints.at("DELETE", "/api/me/push")
async def unsubscribe(services: Services, player: Person, token: str) -> None:
    """Drop the subscription that was made with this token."""
    await services.push.unsubscribe(token)
