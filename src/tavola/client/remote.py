"""A bot that plays from afar, given the same `Decision` as in the server and the arena."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any

import msgspec

from tavola.bots import Bot, Decision
from tavola.client.api import Client
from tavola.client.backoff import Backoff
from tavola.client.connection import Connection
from tavola.client.errors import Refused, Unreachable
from tavola.client.messages import AnyState
from tavola.rules import Chance, Game, Result
from tavola.rules.match import typed_action, typed_options

REALTIME_PACE_S = 0.5
NO_SAMPLES = (
    "This bot searches, and so needs resampled states. At a table with people, the server gives "
    "them only for a game whose author has set `Box(safe_to_sample=True)`. Use a bot that does not "
    "search, or a table of bots alone."
)


async def play(connection: Connection[Any], bot: type[Bot], think_s: float = 1.0) -> Result | None:
    """Make the connection's moves until the game is over. Its player is a seated bot.

    Without the connection's `rules`, the bot gets plain data and cannot search.
    """
    rules = connection.rules
    if connection.state.seat is None:
        raise ValueError("a bot needs a seat; call `sit` before `connect`")
    if bot.searches and rules is None:
        raise ValueError("a bot that searches needs the game's rules; give them to `connect`")
    realtime = rules is not None and rules.realtime
    while True:
        await connection.wait_for(
            lambda: connection.my_turn or _is_over(connection) or connection.state.seat is None
        )
        if connection.state.seat is None:
            raise Refused("forbidden", "This bot has been removed from its seat.")
        if realtime:
            await asyncio.sleep(REALTIME_PACE_S if bot.reaction_s is None else bot.reaction_s)
        if _is_over(connection):
            return connection.state.result
        state = connection.state
        try:
            if not (connection.my_turn and (decision := await _decision(connection, bot, think_s))):
                continue
            # In a thread, so that the socket stays alive however long the bot thinks.
            action = await asyncio.to_thread(bot().choose, decision)
            if action is not None:
                await (connection.act(action) if realtime else _answer(connection, state, action))
            elif rules is None:  # which may be a game in real time
                await asyncio.sleep(REALTIME_PACE_S)
            elif not realtime:
                raise ValueError(f"{bot.__name__} chose nothing, which only real time allows")
        except Refused as refusal:
            overtaken = connection.state.seq != state.seq or not connection.my_turn
            if not (overtaken or refusal.code == "stale"):
                raise


async def play_tournament(
    client: Client,
    tournament: str,
    bot: type[Bot],
    rules: type[Game] | None = None,
    think_s: float = 1.0,
    on_result: Callable[[Connection[Any]], None] = lambda connection: None,
) -> None:
    """Play every table that the client's player is given. Its player is a bot that has entered."""

    async def play_table(table: str) -> None:
        backoff = Backoff(client.patience_s)
        async with AsyncExitStack() as opened:
            while True:
                try:
                    connection = await opened.enter_async_context(client.connect(table, rules))
                    break
                except Unreachable:  # The address is right, so the server is away for a moment.
                    if not await backoff.wait():
                        raise
            await play(connection, bot, think_s)
            on_result(connection)

    try:
        async with asyncio.TaskGroup() as playing:
            async for table in client.tournament_tables(tournament):
                playing.create_task(play_table(table))
    except ExceptionGroup as failures:
        first = failures.exceptions[0]
        raise first from first.__cause__


async def _answer(connection: Connection[Any], asked: AnyState, action: object) -> None:
    """Send the action unless its round has passed."""
    while _is_same_round(asked, now := connection.state):
        try:
            await connection.act(action, now.seq)
            return
        except Refused as refusal:
            if refusal.code != "stale" or connection.state is now:
                raise


def _is_same_round(asked: AnyState, now: AnyState) -> bool:
    """Whether every entry since was another seat giving its answer."""
    answered, timers = {*asked.awaited} - {*now.awaited}, asked.timers or {}
    return now.seq == asked.seq or (
        len(answered) == now.seq - asked.seq
        and {now.seat} <= {*now.awaited} <= {*asked.awaited}
        and now.legal == asked.legal
        and all(left <= timers.get(name, left) for name, left in (now.timers or {}).items())
    )


def _is_over(connection: Connection[Any]) -> bool:
    return connection.state.status == "finished"


async def _decision(connection: Connection[Any], bot: type[Bot], think_s: float) -> Decision | None:
    """None if the table moved on while the server was asked for a sample."""
    state, table, rules = connection.state, connection.table, connection.rules
    assert state.seat is not None
    legal, guess = list(state.legal), None
    if bot.searches or state.open:
        try:
            sample = await connection.sample(state=bot.searches)
        except Refused as refusal:
            seat = table.seats[state.seat]
            if refusal.code == "forbidden" and seat and seat.bot:
                raise Refused(refusal.code, NO_SAMPLES) from None
            raise
        if sample.seq != state.seq:
            return None
        legal += [typed_action(rules, a) if rules else a for a in sample.samples]
        if bot.searches and sample.state is not None:
            guess = msgspec.msgpack.decode(sample.state, type=rules)
    return Decision(
        seat=state.seat,
        players=len(table.seats),
        options=typed_options(rules, table.options) if rules else table.options,
        view=state.view,
        legal=legal,
        chance=Chance(secrets.token_bytes(32)),
        budget_s=think_s,
        guess=guess,
        timers=state.timers or {},
    )
