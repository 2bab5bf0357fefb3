import asyncio

import pytest
from typer.testing import CliRunner

from tavola.cli import app
from tests.support.playing import CARDS, party, refusal
from tests.support.site import ADMIN, MODERATED, say
from tests.tournaments.cups import cup


@pytest.fixture
async def server(local):
    return await local(MODERATED, CARDS)


@pytest.fixture
def run(server):
    async def run(*arguments, status=0, **variables):
        known = {"TAVOLA_PORT": str(server.port), "TAVOLA_ADMIN__TOKEN": ADMIN.token} | variables
        result = await asyncio.to_thread(CliRunner().invoke, app, ["admin", *arguments], env=known)
        assert result.exit_code == status, result.output
        return result.output

    return run


async def test_a_moderator_goes_from_a_report_to_a_ban_and_back(server, run):
    game = await party(server, rated=True)
    ada, ben = game.players
    await say(game.sockets[1], "[red]you fool")
    report = {"table": game.table, "line": 1, "reason": "rude\x1b[2J"}
    await server.post("/api/reports", report, ada)
    _, row = (await run("reports")).splitlines()
    assert ben.id in row and row.endswith("[red]you fool  rude [2J")
    assert "[red]you fool" in await run("chat", game.table)
    undo = (await run("ban", ben.id, "--hours", "24", "--reason", "abuse")).split()[-2:]
    assert await refusal(server.get("/api/me", ben)) == (401, "banned")
    assert (await run("players", "Player 1")).endswith("2027-01-16 08:00\n")
    await run(*undo)
    await game.reconnect(1)
    await game.finish()
    await server.events_heard()
    await server.post("/api/accounts", {"password": "long enough"}, ben)
    assert "/#reset=" in await run("password-link", ben.id)
    for command in (
        *([act, ben.id] for act in ("mute", "unmute", "ban", "unban")),
        ["rename", ben.id, "Polite"],
        ["delete-line", game.table, "1"],
        ["void", game.table],
        ["close-table", game.table],
        ["close-report", row.split()[0]],
    ):
        assert (await run(*command)).startswith("Done.")
    assert "Player 0, Polite" in await run("tables", "--status", "finished")
    await run("delete-player", ben.id, status=1)  # It asks first.
    await run("delete-player", ben.id, "--yes")
    assert len((await run("log")).splitlines()) == 1 + 13
    assert await run("reports") == "None.\n"


async def test_a_moderator_finds_a_tournament_and_closes_it(server, run):
    made = await cup(server, name="Rude")
    assert (await run("tournaments")).split()[-3:] == [made.organiser.id, "Olga", "Rude"]
    assert await run("close-tournament", made.id) == "Done.\n"
    assert (await run("tournaments", "--status", "finished")).endswith("Closed tournament\n")


async def test_a_failure_is_one_line(run):
    assert await run("ban", "nobody", status=1) == "There is no such player.\n"
    wrong = await run("log", status=1, TAVOLA_ADMIN__TOKEN="another-token")
    assert wrong == "That is not the admin token.\n"
    assert "admin.token" in await run("log", status=1, TAVOLA_ADMIN__TOKEN=None)
