"""Players and tables as the operator's site asks for them, and as it is told of them."""

from tavola.community.accounts import Accounts
from tavola.community.lobby import Lobby
from tavola.protocol import NewTable
from tavola.protocol.moderation import SeatHolder, SiteSeat, SiteTable, SiteUser
from tavola.rules import Refusal
from tavola.store import Store, players
from tavola.table import seating
from tavola.table.commands import Sit
from tavola.table.records import Header, Occupant, Person


class Site:
    def __init__(self, accounts: Accounts, lobby: Lobby) -> None:
        self._accounts, self._lobby, self._runtime = accounts, lobby, lobby.runtime

    async def create_table(self, asked: SiteTable) -> str:
        """It has no creator, so none of its players can pause it, abort it or remove another."""
        request = NewTable(
            *(asked.game, len(asked.seats), asked.options, asked.public),
            clock=asked.clock,
            rated=asked.rated,
            presence=asked.presence,
            undo=asked.undo,
        )
        header = self._lobby.new_header(request, None)
        wanted = [(seat, self._checked(asked, who)) for seat, who in enumerate(asked.seats) if who]
        subs = [who.sub for _, who in wanted if isinstance(who, SiteUser)]
        if len(set(subs)) < len(subs):
            raise Refusal("A user can have only one seat.", "bad_request")
        policy = self._runtime.policy_for(header, self._runtime.settings.tables)
        for seat, who in wanted:
            occupant = (
                Occupant(await self._player_to_seat(who)) if isinstance(who, SiteUser) else who
            )
            if asked.rated and occupant.person.bot:
                raise Refusal("A bot cannot sit at a rated table.", "bad_request")
            header.seats[seat] = seating.named(policy, occupant)
        await self._runtime.create(header)
        return header.id

    async def seat(self, table_id: str, user: SiteUser, seat: int | None) -> None:
        await self._runtime.command(table_id, Sit(await self._player_to_seat(user), seat))

    async def _player_to_seat(self, user: SiteUser) -> Person:
        try:
            return await self._accounts.site_player(user)
        except Refusal as refusal:
            if refusal.code != "banned":
                raise
            # A 401 would say that the admin token is wrong.
            raise Refusal(f"The user {user.sub!r} is banned.", "conflict") from None

    def _checked(self, table: SiteTable, who: SiteSeat) -> SiteUser | Occupant:
        match who:
            case SiteSeat(sub=str(sub), name=str(name), bot=None):
                return SiteUser(sub, name)
            case SiteSeat(sub=None, name=None, bot=str(bot)):
                if bot not in (bots := self._lobby.box(table.game).all_bots()):
                    raise Refusal(f"This game's bots are: {', '.join(bots)}.", "bad_request")
                return seating.server_bot(bot, bots[bot].title)
        raise Refusal("A seat has `sub` and `name`, or else `bot`.", "bad_request")


async def seat_holders(store: Store, table: Header) -> list[SeatHolder | None]:
    holders: list[SeatHolder | None] = [None] * len(table.seats)
    for seat, occupant in table.people():
        if (player := await players.with_id(store, occupant.person.id)) is not None:
            holders[seat] = SeatHolder(player.id, player.site_id)
    return holders
